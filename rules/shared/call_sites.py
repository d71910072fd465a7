"""What is done with an expression where it stands, and whether it may have effects."""

import re

from codemods import cpp
from codemods.cpp import Match, Span
from codemods.cpp.call_templates import is_macro_parameter

from .purity import is_pure

_ASSIGNS = re.compile(r"[\s)]*(?:(?:[-+*/%|&^]|<<|>>)?=(?!=)|\+\+|--)")
_BINDS_A_REFERENCE = re.compile(r"(?<!&)&\s*\w+\s*[=({]\s*$")
_WRITES_ITS_ARGUMENTS = re.compile(r"swap|tie|exchange|ref|parse\w*")
_CONSTANTS = "string_literal concatenated_string char_literal true false null qualified_identifier".split()
_OPERATORS = ("binary_expression", "unary_expression", "conditional_expression")


def may_have_effects(match: Match, span: Span) -> bool:
    return _may_have_effects(match, cpp.parse_expression(match.code, *span))


def _may_have_effects(match: Match, node: cpp.Node | None) -> bool:
    if node is None or is_macro_parameter(match.code, node.span):
        return True
    if node.kind in _OPERATORS:
        return any(_may_have_effects(match, child) for child in node.children)
    is_inert = node.kind in _CONSTANTS or node.kind == "lambda_expression" or node.text == "{}"
    return not is_inert and not is_pure(match, node)


def is_only_passed_or_compared(match: Match, span: Span) -> bool:
    """If it initializes a local, that is asked of each use of the local."""
    code = match.code
    sign = code.before(span.start)
    name = code.word_before(sign) if code.text[sign] == "=" and code.followed_by(span.end, ";") else ""
    local = match.resolver.declarations.local(name, span.start) if name else None
    if local and local.initializer == span:
        return all(_is_passed_or_compared(code, Span(use, use + len(name))) for use in cpp.uses(local))
    return _is_passed_or_compared(code, span)


def _is_passed_or_compared(code: cpp.Code, span: Span) -> bool:
    if code.followed_by(span.end, "==", "!="):
        return True
    if code.preceded_by(span.start, "==", "!="):
        return not code.followed_by(span.end, ".")
    is_grouped = code.preceded_by(span.start, "(") and code.preceded_by(code.before(span.start), *"(=?:,", "return")
    return code.preceded_by(span.start, *"(,{") and code.followed_by(span.end, *"),}") and not is_grouped


def stands_alone(match: Match, span: Span) -> bool:
    """Whether no operator but an assignment applies to it."""
    code = match.code
    is_assigned = code.preceded_by(span.start, "=") and not code.preceded_by(span.start, "==", "!=", "<=", ">=")
    starts = is_assigned or code.preceded_by(span.start, *"([{},;") or code.word_before(span.start) == "return"
    return starts and code.followed_by(span.end, *")]},;")


def takes_declared_type(match: Match, span: Span) -> bool:
    """Whether it is converted at once to a type that is written out."""
    return match.code.followed_by(span.end, ";") and match.resolver.destination(span.start) is not None


def is_written(match: Match, span: Span) -> bool:
    """Whether it is assigned to, or handed on so that something else may assign to it."""
    code = match.code
    if _ASSIGNS.match(code.text, span.end):
        return True
    if code.followed_by(span.end, ".", "[", "->"):
        return False
    if code.preceded_by(span.start, "&", "++", "--") and not code.preceded_by(span.start, "&&"):
        return True
    head = code.text[max(code.text.rfind(";", 0, span.start), span.start - 200, 0) : span.start]
    if _BINDS_A_REFERENCE.search(head):
        return not re.search(r"\bconst\b", head)
    found = cpp.call_with_argument(code, span.start)
    if not found:
        return False
    call, position = found
    overloads = match.resolver.overloads(call)
    parameters = (each.parameters[position] for each in overloads if position < len(each.parameters))
    is_reference = any(each.count("&") == 1 and not re.search(r"\bconst\b", each) for each in parameters)
    return is_reference or bool(_WRITES_ITS_ARGUMENTS.fullmatch(call.name))
