"""Textual IR and lit tests: the IR itself, the fragments of it in CHECK lines, and RUN lines."""

from codemods.ir.lexer import Piece, View, code_of, split_type, views
from codemods.ir.masks import PATTERN
from codemods.ir.matchers import Commands, Diagnostics, LitConfigurations, Op, Ops, Texts
from codemods.ir.pipelines import PipelineName, anchor_of, names_in_pipeline, options_in
from codemods.ir.rewrites import Report, Rewrite
from codemods.ir.run_lines import Argument, Command

__all__ = [
    "PATTERN",
    "Argument",
    "Command",
    "Commands",
    "Diagnostics",
    "LitConfigurations",
    "Op",
    "Ops",
    "Piece",
    "PipelineName",
    "Report",
    "Rewrite",
    "Texts",
    "View",
    "anchor_of",
    "code_of",
    "names_in_pipeline",
    "options_in",
    "split_type",
    "views",
]
