"""Edits that respect comments, macros and TableGen's quoting."""

import re

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.scopes import Kind, Outline, Scope, statement_end, statement_start
from codemods.engine.edits import Edit
from codemods.engine.language import Language
from codemods.engine.text import LINE_END

_COMMENT = re.compile(r"//[^\r\n]*(?:\r\n?|\n)?[ \t]*|/\*.*?\*/", re.DOTALL)
_ENDS_A_GROUP = re.compile(r"[ \t]*\r?\n[ \t]*(?:\r?\n|\}\])")


def insert(offset: int, text: str) -> Edit:
    """Adds text at an offset."""
    return Edit(offset, offset, text)


def replace(code: Code, start: int, end: int, text: str) -> Edit:
    """Replaces a range. Comments in it are kept, after the new text."""
    old = code.spelling(start, end)
    if "/" in old:
        for comment in _COMMENT.finditer(old):
            at = start + comment.start()
            labels_a_lost_argument = comment[0].endswith("=*/") and bool(old[comment.end() :].strip())
            if (
                code.text[at] == " "
                and not code.is_in_string(at)
                and not labels_a_lost_argument
                and comment[0].strip() not in text
            ):
                text += ("" if text.endswith((" ", "(", "\n")) else " ") + comment[0]
    return Edit(start, end, text)


def line_break(code: Code, offset: int, indentation: str) -> str:
    """What starts a new line at this place. A TableGen string has only one line."""
    embedded = code.source.derived(Outline).at(offset).nearest(Kind.EMBEDDED)
    if embedded and code.source.language is Language.CPP:
        return f" \\{code.source.newline}{indentation}"
    if embedded and '"' in code.spelling(embedded.start, embedded.start + 2):
        return " "
    return code.source.newline + indentation


def prepend_statement(block: Scope, statement: str) -> Edit:
    """Makes this the first statement of a block."""
    code, source = block.code, block.code.source
    first = code.after(block.start + 1)
    line_end = LINE_END.search(source.text, block.start, first)
    rest_of_line = source.text[block.start : line_end.start()] if line_end else ""
    if not line_end or "/*" in rest_of_line:
        return insert(block.start + 1, f" {statement}")
    line = source.indentation(first) + ("  " if first == block.end else "") + statement
    if rest_of_line.endswith("\\"):
        line = f"{line} ".ljust(line_end.start() - source.line_start(block.start) - 1) + "\\"
    return insert(line_end.end(), line + line_end[0])


def insert_before_statement(code: Code, start: int, statement: str) -> list[Edit]:
    """Adds a statement before the one at `start`, and braces if that one is a body without them."""
    source = code.source
    is_on_own_line = source.starts_line(start)
    gap = line_break(code, start, source.indentation(start)) if is_on_own_line else " "
    edits = [insert(start, statement + gap)]
    if statement_start(code, start) < start:
        header_end = code.before(start) + 1
        header = code.opening(header_end - 1) if code.text[header_end - 1] == ")" else header_end
        closing_gap = line_break(code, start, source.indentation(header)) if is_on_own_line else " "
        edits += insert(header_end, " {"), insert(statement_end(code, start), closing_gap + "}")
    return edits


def append_member(body: Scope, member: str) -> Edit:
    """Adds a public member at the end of a class."""
    code = body.code
    labels = re.findall(r"\b(public|protected|private)\s*:", code.text[body.start : body.end])
    is_public = labels[-1] == "public" if labels else bool(code.words("struct", body.head_start, body.start))
    outer, at = code.source.indentation(body.head_start), body.end
    if not code.source.starts_line(at):
        return insert(at, f"{'' if is_public else 'public: '}{member} ")
    lines = [f"{outer}  {member}"]
    if not is_public:
        lines.insert(0, f"{outer}public:")
    return insert(code.source.line_start(at), "".join(line + code.source.newline for line in lines))


def remove_statement(code: Code, statement: Span) -> Edit:
    """Deletes a statement or a declaration, and its lines if nothing else is on them."""
    return Edit(*code.source.whole_lines(*statement), "")


def remove_token(code: Code, token: Span) -> Edit:
    """Deletes a token and the space before it. A comment before it stays."""
    gap_start = code.before(token.start) + 1
    has_comment = bool(code.spelling(gap_start, token.start).strip())
    return Edit(token.start if has_comment else gap_start, token.end, "")


def remove_member(code: Code, member: Span) -> Edit:
    """Deletes a member and its `;`. The `//` lines above go too, unless they may also describe the next member."""
    source, end = code.source, member.end
    if source.text.startswith(";", end):
        end += 1
    start, lines_end = source.whole_lines(member.start, end)
    if source.starts_line(member.start) and _ENDS_A_GROUP.match(source.text, end):
        while start and source.text[source.line_start(start - 1) : start].lstrip(" \t").startswith("//"):
            start = source.line_start(start - 1)
    return Edit(start, lines_end, "")
