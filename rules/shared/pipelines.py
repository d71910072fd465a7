"""Follows the renames of passes, their options and anchors in a textual pass pipeline."""

import re
from collections.abc import Callable, Iterator, Sequence

from codemods import Edit, Finding, Fix, Language, Project

from .release_tables import obstacle, rows_in

_NAME = r"(?<![\w.%$=-])[A-Za-z][\w.-]*"
_OLD_ANCHORS = {"module": "builtin.module", "func": "func.func", "builtin.func": "func.func"}


def migrate_pipeline(project: Project, text: str) -> Iterator[Fix | Finding]:
    """Offsets are those of `text`. It adds no outer `builtin.module(...)`."""
    for name in re.finditer(_NAME, text):
        if not text[name.end() :].lstrip().startswith("("):
            yield from migrate_option(project, name[0], name.start(), ",".join)
        elif new := _OLD_ANCHORS.get(name[0]):
            new = "builtin.func" if new == "func.func" and project.target < 15 else new
            if new != name[0]:
                yield Fix(Edit(*name.span(), new))


def migrate_option(
    project: Project, name: str, start: int, join: Callable[[Sequence[str]], str]
) -> Iterator[Fix | Finding]:
    """For a pass, a flag or a tool at `start`. `join` spells several successors."""
    for row in rows_in(project, "options").get(name, ())[:1]:
        if not row.release or name not in project.derived(_own_passes):
            yield obstacle(row, project, start) or Fix(Edit(start, start + len(name), join(row.new)))


def _own_passes(project: Project) -> set[str]:
    """A project may keep a copy of a pass that MLIR dropped, under the same name."""
    declaration = re.compile(r'(?:Pass\s*<|getArgument\(\)[\w\s]*\{\s*return)\s*"([\w-]+)"')
    texts = (source.text for source in project.sources(Language.TABLEGEN, Language.CPP))
    return {name for text in texts if 'Pass<"' in text or "getArgument()" in text for name in declaration.findall(text)}
