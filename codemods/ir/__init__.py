"""Textual IR and lit tests: the IR itself, the fragments of it in CHECK lines, and RUN lines."""

from codemods.ir.lexer import Piece, View, views
from codemods.ir.masks import PATTERN
from codemods.ir.matchers import Commands, Diagnostics, Op, Ops, Texts
from codemods.ir.run_lines import Argument, Command

__all__ = [
    "PATTERN",
    "Argument",
    "Command",
    "Commands",
    "Diagnostics",
    "Op",
    "Ops",
    "Piece",
    "Texts",
    "View",
    "views",
]
