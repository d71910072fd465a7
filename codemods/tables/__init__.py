"""Tables of renames and moves: their rows, and which rows apply to a run.

The modules that apply rows to C++ (`names`, `members`, `patterns`, `reachable`, `include_blocks`) and to CMake
(`libraries`) are imported by name, so that a run on other languages does not load them.
"""

from codemods.tables.reading import read_table
from codemods.tables.row import Row
from codemods.tables.selection import (
    GENERATED_IN_EVERY_DIALECT,
    built_in_rows,
    is_built_in,
    moves_of,
    obstacle,
    older_than_origin,
    rows_in,
    set_own_rows,
    skipped_row,
    surely_precedes,
    words_in,
)

__all__ = [
    "GENERATED_IN_EVERY_DIALECT",
    "Row",
    "built_in_rows",
    "is_built_in",
    "moves_of",
    "obstacle",
    "older_than_origin",
    "read_table",
    "rows_in",
    "set_own_rows",
    "skipped_row",
    "surely_precedes",
    "words_in",
]
