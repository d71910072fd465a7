"""C++: matching, types and edits."""

from codemods.cpp.classes import Class, Member
from codemods.cpp.code import Code, Span
from codemods.cpp.declarations import Declaration
from codemods.cpp.editing import add_include, insert, insert_before_statement, line_break, prepend_statement
from codemods.cpp.index import generated_class
from codemods.cpp.macros import (
    invocations,
    is_in_project_macro,
    macro_around,
    substitute,
    words_from_macros,
    words_in,
)
from codemods.cpp.matchers import Calls, Include, Includes, InStrings, Match, Signatures, Words
from codemods.cpp.resolver import CASTS, Call, Resolver, call_parts, call_with_argument
from codemods.cpp.scopes import Kind, Scope, statement_end, statement_start, unbraced_statement_start
from codemods.cpp.syntax import Node, parse_expression
from codemods.cpp.types import Type
from codemods.cpp.variables import fresh_names, is_captured, may_write, uses
from codemods.cpp.visibility import is_declared_by_project, is_visible, may_inherit_unseen, project_classes_declaring

__all__ = [
    "CASTS",
    "Call",
    "Calls",
    "Class",
    "Code",
    "Declaration",
    "InStrings",
    "Include",
    "Includes",
    "Kind",
    "Match",
    "Member",
    "Node",
    "Resolver",
    "Scope",
    "Signatures",
    "Span",
    "Type",
    "Words",
    "add_include",
    "call_parts",
    "call_with_argument",
    "fresh_names",
    "generated_class",
    "insert",
    "insert_before_statement",
    "invocations",
    "is_captured",
    "is_declared_by_project",
    "is_in_project_macro",
    "is_visible",
    "line_break",
    "macro_around",
    "may_inherit_unseen",
    "may_write",
    "parse_expression",
    "prepend_statement",
    "project_classes_declaring",
    "statement_end",
    "statement_start",
    "substitute",
    "unbraced_statement_start",
    "uses",
    "words_from_macros",
    "words_in",
]
