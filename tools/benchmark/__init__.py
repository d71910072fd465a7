"""Times whole commands beside ast-grep's, on fresh copies of a tree: `python -m tools.benchmark [TREE]`."""
