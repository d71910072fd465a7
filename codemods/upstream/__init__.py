"""Facts about MLIR itself, generated from real releases by `tools/facts`."""

from codemods.upstream.api import (
    FOREVER,
    Declared,
    declarations_of,
    examined,
    header_releases,
    library_releases,
    methods_dropped_by,
    moved_names,
    names_removed_by,
    reachable_headers,
    slot_names,
)

__all__ = [
    "FOREVER",
    "Declared",
    "declarations_of",
    "examined",
    "header_releases",
    "library_releases",
    "methods_dropped_by",
    "moved_names",
    "names_removed_by",
    "reachable_headers",
    "slot_names",
]
