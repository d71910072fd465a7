"""Follows the renames of passes, their options and anchors in a textual pass pipeline."""

import re
from collections.abc import Callable, Iterator, Sequence

from codemods import Edit, Finding, Fix, Language, Project, Row
from codemods.tables.selection import obstacle, rows_in

MODULE_ANCHORS = ("builtin.module", "module")
MAY_BE_NESTED = (
    "before 16 this anchor meant the ops inside the top module, and now it means that module: "
    "if the pipeline is older, wrap it in `builtin.module(...)`"
)
_NAME = r"(?<![\w.%$=-])[A-Za-z][\w.-]*"
_OLD_ANCHORS = {"module": "builtin.module", "func": "func.func", "builtin.func": "func.func"}


def migrate_pipeline(project: Project, text: str) -> Iterator[Fix | Finding]:
    """Offsets are those of `text`. It adds no outer `builtin.module(...)`."""
    for name in re.finditer(_NAME, text):
        following = text[name.end() :].lstrip()[:1]
        if following != "(":
            results = migrate_option(project, name[0], name.start(), ",".join)
            # A pass's own option may be named like a pass that was renamed.
            yield from (each for each in results if following != "=" or isinstance(each, Finding))
        elif new := _OLD_ANCHORS.get(name[0]):
            new = "builtin.func" if new == "func.func" and project.target < 15 else new
            if new != name[0]:
                yield Fix(Edit(*name.span(), new))


def anchor_of(pipeline: str, hole: str = "%") -> str | None:
    """The op that the whole pipeline is nested under: `a` for `a(b,c)`, and empty for `a(b),c`.

    None if it cannot be told. `hole` marks text that is filled in later.
    """
    count = 1
    while count:
        pipeline, count = re.subn(r"\{[^{}]*\}", "", pipeline)
    depth, outside = 0, ""
    for character in pipeline:
        depth -= character == ")"
        outside += "" if depth else character
        depth += character == "("
    anchor = re.match(r"\s*([\w.]+)\s*\(", outside)
    if depth:
        return None
    if "," in outside:
        return ""
    if anchor:
        return None if hole in outside and anchor[1] != "builtin.module" else anchor[1]
    return None if outside.strip().startswith(hole) else ""


def changed_option(project: Project, name: str) -> Row | None:
    rows = rows_in(project, "options").get(name)
    return rows[0] if rows and (not rows[0].release or name not in project.derived(_own_passes)) else None


def migrate_option(
    project: Project, name: str, start: int, join: Callable[[Sequence[str]], str]
) -> Iterator[Fix | Finding]:
    """For a pass, a flag or a tool at `start`. `join` spells several successors."""
    if row := changed_option(project, name):
        yield obstacle(row, project, start) or Fix(Edit(start, start + len(name), join(row.new)))


def _own_passes(project: Project) -> set[str]:
    """A project may keep a copy of a pass that MLIR dropped, under the same name."""
    declaration = re.compile(r'(?:Pass\s*<|getArgument\(\)[\w\s]*\{\s*return)\s*"([\w-]+)"')
    texts = (source.text for source in project.sources(Language.TABLEGEN, Language.CPP))
    return {name for text in texts if 'Pass<"' in text or "getArgument()" in text for name in declaration.findall(text)}
