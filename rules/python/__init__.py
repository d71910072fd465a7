"""Rules for code that uses MLIR's Python bindings."""
