"""What the sample programs share. They are written for jaxlib 0.7.0, and run on 0.9.0 once migrated."""

import contextlib

from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.passmanager import PassManager

__all__ = ["PassManager", "ir", "session"]


@contextlib.contextmanager
def session():
    registry = ir.DialectRegistry()
    _jax_mlir_ext.register_dialects(registry)
    with ir.Context() as context, ir.Location.unknown():
        context.append_dialect_registry(registry)
        context.load_all_available_dialects()
        yield
