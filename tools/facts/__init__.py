"""Generates `codemods/upstream/*.gz` from real MLIR releases: `python -m tools.facts`."""
