"""Python code on MLIR's bindings. libcst is imported when the first file is parsed.

Whatever package holds the bindings, rules see their names under `mlir`, as in `mlir.ir.Module`.
"""

from codemods.python.calls import Call, call_of, calls_in
from codemods.python.flow import Flow, in_project
from codemods.python.imports import Spelling, imported_names, spell
from codemods.python.matchers import Calls, Files, References, Sites
from codemods.python.modules import UNKNOWN, under_unknown_roots, uses_bindings
from codemods.python.nodes import Node
from codemods.python.references import Reference
from codemods.python.strings import HOLE, STRINGS, Text, literal_of, opening_of, text_of
from codemods.python.values import classes_of, copies_of, is_instance, is_op_class, is_pure, values_of

__all__ = [
    "HOLE",
    "STRINGS",
    "UNKNOWN",
    "Call",
    "Calls",
    "Files",
    "Flow",
    "Node",
    "Reference",
    "References",
    "Sites",
    "Spelling",
    "Text",
    "call_of",
    "calls_in",
    "classes_of",
    "copies_of",
    "imported_names",
    "in_project",
    "is_instance",
    "is_op_class",
    "is_pure",
    "literal_of",
    "opening_of",
    "spell",
    "text_of",
    "under_unknown_roots",
    "uses_bindings",
    "values_of",
]
