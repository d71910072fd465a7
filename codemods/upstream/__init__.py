"""Facts about MLIR itself, generated from real releases by `tools/upstream_facts.py`."""
