"""Edits that respect comments, macros and TableGen's quoting."""

import re

from codemods.cpp.code import Code
from codemods.cpp.scopes import Kind, Outline, Scope, statement_end, statement_start
from codemods.engine.edits import Edit
from codemods.engine.source import LINE_END, Language, Source

_COMMENT = re.compile(r"//[^\r\n]*(?:\r\n?|\n)?[ \t]*|/\*.*?\*/", re.DOTALL)


def insert(offset: int, text: str) -> Edit:
    return Edit(offset, offset, text)


def replace(code: Code, start: int, end: int, text: str) -> Edit:
    """Comments in the replaced range are kept, after the new text."""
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
    """Adds braces if the statement at `start` is a body that has none."""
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


def add_include(code: Code, header: str) -> list[Edit]:
    """`header` has its quotes or angle brackets. It goes among its like, in order."""
    source = code.source
    if source.language is not Language.CPP:
        return []
    includes = source.derived(_leading_includes)
    if any(name == header for _, name in includes):
        return []
    prefix = header[0] + header[1:].partition("/")[0] if "/" in header else header[0]
    alike = [(start, name) for start, name in includes if name.startswith(prefix)]
    line = f"#include {header}{source.newline}"
    if (later := next((start for start, name in alike if name > header), None)) is not None:
        at = source.line_start(later)
    else:
        at = source.line_end(alike[-1][0]) if alike else end_of_includes(code)
    return [Edit(at, at, line, shared=True)]


def end_of_includes(code: Code) -> int:
    """The start of the line after the includes at the top."""
    includes = code.source.derived(_leading_includes)
    return (
        code.source.line_end(includes[-1][0])
        if includes
        else code.source.line_start(min(_end_of_preamble(code), *_generated(code)))
    )


def append_member(body: Scope, member: str) -> Edit:
    """Adds a public member at the end of a class."""
    code = body.code
    labels = re.findall(r"\b(public|protected|private)\s*:", code.text[body.start : body.end])
    is_public = labels[-1] == "public" if labels else bool(code.words("struct", body.head_start, body.start))
    outer, at = code.source.indentation(body.head_start), body.end
    if not code.source.starts_line(at):
        return insert(at, f"{'' if is_public else 'public: '}{member} ")
    lines = [outer + "public:"] * (not is_public) + [f"{outer}  {member}"]
    return insert(code.source.line_start(at), "".join(line + code.source.newline for line in lines))


def _leading_includes(source: Source) -> list[tuple[int, str]]:
    """Those before any code, generated or not, and outside any `#if` but an include guard."""
    code = source.derived(Code)
    includes: list[tuple[int, str, int]] = []
    depth, first_code = 0, _end_of_preamble(code)
    for start, end, keyword in code.directives:
        depth += keyword.startswith("if") - (keyword == "endif")
        name = re.search(r'["<][^">]*[">]', code.spelling(start, end))
        if start > first_code or (keyword == "include" and name and ".inc" in name[0]):
            break
        if keyword == "include" and name:
            includes.append((start, name[0], depth))
    outermost = _depth_at(code, first_code)
    return [(start, name) for start, name, depth in includes if depth <= outermost]


def _generated(code: Code) -> list[int]:
    """Where generated code is asked for, and the end of the file."""
    starts = (each.start for each in code.directives if re.search(r"\.inc\b|GET_|GEN_", code.spelling(*each[:2])))
    return [*starts, len(code.text) - 1]


def _end_of_preamble(code: Code) -> int:
    first = re.search(r"[^\s\x01\x02]", re.sub(r"\x01[^\x02]*", lambda macro: " " * len(macro[0]), code.text))
    return first.start() if first else len(code.text) - 1


def _depth_at(code: Code, offset: int) -> int:
    keywords = [directive.keyword for directive in code.directives if directive.start < offset]
    return sum(keyword.startswith("if") for keyword in keywords) - keywords.count("endif")
