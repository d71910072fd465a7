"""Where a new `#include` goes."""

import re

from codemods.cpp.text.code import Code
from codemods.cpp.text.scopes import Outline
from codemods.engine.edits import Edit
from codemods.engine.language import Language
from codemods.engine.project import Source
from codemods.preprocessor.conditions import Branch, Conditions
from codemods.preprocessor.directives import scan
from codemods.preprocessor.includes import Include, includes_in


def add_include(code: Code, header: str, site: int | None = None) -> list[Edit]:
    """Includes `header`, given with its quotes or brackets, under the same `#if`s as the code at `site`.

    It goes among the includes from the same top folder, in order. The default site is the file's first code.
    """
    source = code.source
    if source.language is not Language.CPP:
        return []
    site = source.derived(_first_code) if site is None else site
    conditions = source.derived(Conditions)
    earlier = (each for each in source.derived(_by_quoted_name).get(header, ()) if each.start < site)
    if any(each.needs <= conditions.needed_for(site) for each in earlier):
        return []
    neighbours, unopened = _neighbours(source, conditions.at(site))
    if _tests_a_later_macro(source, unopened, neighbours[-1].start if neighbours else 0):
        opening = code.directives_in(unopened[-1].start, site)[:1]
        if opening and source.derived(Outline).at(opening[0].start).parent is None:
            at = source.line_end(opening[0].end)
            return [Edit(at, at, f"#include {header}{source.newline}", shared=True)]
        unopened = ()  # No include can stand in a namespace or a function.
    lines = [*(head for branch in unopened for head in branch.heads), f"#include {header}", *["#endif"] * len(unopened)]
    prefix = header[0] + header[1:].partition("/")[0] if "/" in header else header[0]
    alike = [] if unopened else [each for each in neighbours if each.quoted.startswith(prefix)]
    if later := next((each for each in alike if each.quoted > header), None):
        at = later.line_start
    elif alike or neighbours:
        at = (alike or neighbours)[-1].next_line_start
    else:
        at = _start_of_code(source, 0)
    return [Edit(at, at, "".join(line + source.newline for line in lines), shared=True)]


def _by_quoted_name(source: Source) -> dict[str, list[Include]]:
    by_name: dict[str, list[Include]] = {}
    for include in includes_in(source):
        by_name.setdefault(include.quoted, []).append(include)
    return by_name


def _tests_a_later_macro(source: Source, branches: tuple[Branch, ...], offset: int) -> bool:
    """Whether these `#if`s test a macro that the file sets after `offset`, so that they cannot be copied there."""
    if not branches:
        return False
    scanned = scan(source)
    tested = {word for branch in branches for head in branch.heads for word in re.findall(r"\w+", head)}
    between = source.derived(Code).directives_in(offset, branches[-1].start)
    settings = (scanned.argument(each) for each in between if each.keyword in ("define", "undef"))
    return any(re.split(r"\W", setting)[0] in tested for setting in settings)


def end_of_includes(code: Code) -> int:
    """The start of the line after the includes at the top."""
    source = code.source
    conditions = source.derived(Conditions)
    around_last_code = conditions.at(code.before(len(code.text)))
    around_all = tuple(each for each in conditions.at(source.derived(_first_code)) if each in around_last_code)
    neighbours, unopened = _neighbours(source, around_all)
    if neighbours and not unopened:
        return neighbours[-1].next_line_start
    return _start_of_code(source, len(around_all))


def _neighbours(source: Source, branches: tuple[Branch, ...]) -> tuple[list[Include], tuple[Branch, ...]]:
    """The leading includes that share the longest prefix of `branches`, and the branches after that prefix."""
    conditions = source.derived(Conditions)
    leading = source.derived(_leading_includes)
    for depth in range(len(branches), -1, -1):
        wanted = [branch.heads for branch in branches[:depth]]
        if found := [each for each in leading if [branch.heads for branch in conditions.at(each.start)] == wanted]:
            return found, branches[depth:]
    return [], branches


def _leading_includes(source: Source) -> list[Include]:
    """The includes ahead of any code, generated or not."""
    includes = includes_in(source)
    end = min([source.derived(_first_code), *(each.start for each in includes if ".inc" in each.header)])
    return [each for each in includes if each.start < end]


def _start_of_code(source: Source, depth: int) -> int:
    """The line of the first code, generated or not, or of an `#if` around it that is deeper than `depth`."""
    code = source.derived(Code)
    generated = (each.start for each in code.directives if re.search(r"\.inc\b|GET_|GEN_", code.spelling(*each[:2])))
    first = min([source.derived(_first_code), *generated])
    deeper = source.derived(Conditions).at(first)[depth:]
    return source.line_start(deeper[0].group if deeper else first)


def _first_code(source: Source) -> int:
    text = source.derived(Code).text
    first = re.search(r"[^\s\x01\x02]", re.sub(r"\x01[^\x02]*", lambda macro: " " * len(macro[0]), text))
    return first.start() if first else len(text) - 1
