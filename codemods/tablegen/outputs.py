"""Which TableGen file a generated `.inc` file comes from."""

import os

from codemods.cmake import commands
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.preprocessor.includes import include_graph
from codemods.tablegen.library import records_in
from codemods.tablegen.records import Record


def generated_from(project: Project, included: str) -> list[Record]:
    """The records behind `#include "included"`."""
    includes = include_graph(project)
    sources = (each for root in roots_of(project, included) for each in includes.with_included(root))
    return [record for source in sources for record in records_in(source)]


def roots_of(project: Project, included: str) -> list[Source]:
    """The files that TableGen is run on to generate an `.inc` file: as CMake says, or else by its name."""
    return project.derived_for(_roots, included)


def _roots(project: Project, included: str) -> list[Source]:
    roots = project.derived_for(_possible_roots, os.path.basename(included))
    folder = os.path.dirname(included)
    return [root for home, root in roots if home.endswith(folder)] or [root for _, root in roots]


def _possible_roots(project: Project, output: str) -> list[tuple[str, Source]]:
    """Each with its folder."""
    names = project.derived(_inputs).get(output) or {output.partition(".")[0] + ".td"}
    return [
        (source.path.rpartition(os.sep)[0], source)
        for name in sorted(names)
        for source in include_graph(project).files_called(name)
        if source.language is Language.TABLEGEN
    ]


def _inputs(project: Project) -> dict[str, set[str]]:
    inputs: dict[str, set[str]] = {}
    for source in project.sources(Language.CMAKE):
        if not source.holds("tablegen"):
            continue
        current = ""
        for command in source.derived(commands):
            texts = [argument.text for argument in command.arguments]
            if command.name == "set" and texts[:1] == ["LLVM_TARGET_DEFINITIONS"]:
                current = os.path.basename(texts[-1])
            elif command.name.endswith("tablegen") and texts:
                inputs.setdefault(os.path.basename(texts[0]), set()).add(current)
    return inputs
