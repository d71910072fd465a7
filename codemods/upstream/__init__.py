"""Facts about MLIR itself, generated from real releases by `tools/facts`."""

from codemods.upstream.api import (
    FOREVER,
    Declared,
    declarations_in,
    declarations_of,
    examined,
    header_releases,
    is_mlir_namespace,
    library_releases,
    member_alias_names,
    methods_dropped_by,
    moved_names,
    names_removed_by,
    reachable_headers,
    slot_names,
)
from codemods.upstream.signatures import Function, Overload, changed_functions, functions_changed_in

__all__ = [
    "FOREVER",
    "Declared",
    "Function",
    "Overload",
    "changed_functions",
    "declarations_in",
    "declarations_of",
    "examined",
    "functions_changed_in",
    "header_releases",
    "is_mlir_namespace",
    "library_releases",
    "member_alias_names",
    "methods_dropped_by",
    "moved_names",
    "names_removed_by",
    "reachable_headers",
    "slot_names",
]
