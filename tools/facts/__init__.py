"""Writes `codemods/upstream/data` anew from real MLIR releases: `python -m tools.facts`."""
