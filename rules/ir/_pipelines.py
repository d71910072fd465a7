"""Follows the renames of passes, their options and anchors in a textual pass pipeline."""

import re
from collections.abc import Callable, Iterator, Sequence

from codemods import Change, Edit, Finding, Fix, Language, Project, Row, ir
from codemods.tables.selection import obstacle, rows_in

from ._forms import FUNC_DIALECT

ANCHORED_PIPELINES = Change(
    "anchored-pipelines",
    16,
    has="mlirPassManagerCreateOnOperation",
    advice="from 16 a pipeline needs an outer `builtin.module(...)`: see that this one has it",
)
SPLIT_LOWERING = Change(
    "split-lowering",
    20,
    advice="from 20 this pass leaves `arith` and `cf` ops alone: if the test is older, pass --from, or add "
    "`convert-arith-to-llvm` and `convert-cf-to-llvm`",
)

_SPLIT_OFF = ("convert-arith-to-llvm", "convert-cf-to-llvm")
MODULE_ANCHORS = ("builtin.module", "module")
MAY_BE_NESTED = (
    "before 16 this anchor meant the ops inside the top module, and now it means that module: "
    "if the pipeline is older, wrap it in `builtin.module(...)`"
)
_OLD_ANCHORS = {"module": "builtin.module", "func": "func.func", "builtin.func": "func.func"}


def migrate_pipeline(project: Project, text: str) -> Iterator[Fix | Finding]:
    """Renames passes and anchors, at offsets in `text`. It adds no outer `builtin.module(...)`."""
    for name, start, following in ir.names_in_pipeline(text):
        if following != "(":
            results = migrate_option(project, name, start, ",".join)
            # A pass's own option may be named like a pass that was renamed.
            yield from (each for each in results if following != "=" or isinstance(each, Finding))
        elif new := _OLD_ANCHORS.get(name):
            if new == "func.func" and not project.has(FUNC_DIALECT):
                new = "builtin.func"
            if new != name:
                yield Fix(Edit(start, start + len(name), new))


def split_passes_not_in(text: str) -> list[str]:
    """The passes that must follow `convert-func-to-llvm` after `SPLIT_LOWERING`, and that `text` lacks."""
    return [name for name in _SPLIT_OFF if name not in text and "convert-to-llvm" not in text]


def changed_option(project: Project, name: str) -> Row | None:
    """The table row for a pass, flag or tool, unless the project defines a pass of that name."""
    rows = rows_in(project, "options").get(name)
    return rows[0] if rows and (not rows[0].release or name not in project.derived(_own_passes)) else None


def migrate_option(
    project: Project, name: str, start: int, join: Callable[[Sequence[str]], str]
) -> Iterator[Fix | Finding]:
    """Renames or reports the pass, flag or tool at `start`. `join` spells several successors."""
    if row := changed_option(project, name):
        yield obstacle(row, project, start) or Fix(Edit(start, start + len(name), join(row.new)))


def _own_passes(project: Project) -> set[str]:
    """A project may keep a copy of a pass that MLIR dropped, under the same name."""
    declaration = re.compile(r'(?:Pass\s*<|getArgument\(\)[\w\s]*\{\s*return)\s*"([\w-]+)"')
    texts = (source.text for source in project.sources(Language.TABLEGEN, Language.CPP))
    return {name for text in texts if 'Pass<"' in text or "getArgument()" in text for name in declaration.findall(text)}
