"""C++: matching, types and edits."""

from codemods.cpp.classes import Class
from codemods.cpp.code import Code, Span
from codemods.cpp.declarations import Declaration
from codemods.cpp.editing import add_include, insert, line_break, prepend_statement
from codemods.cpp.macros import (
    invocations,
    is_in_project_macro,
    macro_around,
    substitute,
    words_from_macros,
    words_in,
)
from codemods.cpp.matchers import Calls, Match, Signatures, Words
from codemods.cpp.resolver import CASTS, Call, Resolver, call_parts
from codemods.cpp.scopes import Kind, Scope, statement_end, statement_start
from codemods.cpp.syntax import Node, parse_expression
from codemods.cpp.types import Type
from codemods.cpp.variables import fresh_name, is_captured, may_write, uses

__all__ = [
    "CASTS",
    "Call",
    "Calls",
    "Class",
    "Code",
    "Declaration",
    "Kind",
    "Match",
    "Node",
    "Resolver",
    "Scope",
    "Signatures",
    "Span",
    "Type",
    "Words",
    "add_include",
    "call_parts",
    "fresh_name",
    "insert",
    "invocations",
    "is_captured",
    "is_in_project_macro",
    "line_break",
    "macro_around",
    "may_write",
    "parse_expression",
    "prepend_statement",
    "statement_end",
    "statement_start",
    "substitute",
    "uses",
    "words_from_macros",
    "words_in",
]
