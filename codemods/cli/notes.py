"""The lines of the summary that say what a run has left out, or left to other tools."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from codemods.engine.git import work_tree
from codemods.engine.language import Language, language_of
from codemods.engine.run import Run
from codemods.report.terminal import count, display_path

_STYLE_FILES = ".clang-format", "_clang-format"


def with_age_shown(run: Run) -> Run:
    """Leaves out the warnings about code that is older than this code shows itself to be, and says so."""
    if not any(each.if_before for each in run.findings):
        return run
    from codemods.tables.code_age import without_settled_doubts  # Imported late, since it loads all of `cpp`.

    run, proof, left_out = without_settled_doubts(run)
    if not proof or not left_out:
        return run
    return run._replace(
        origin_note=f"Origin: later than MLIR {proof.release}, since {display_path(proof.path)} uses `{proof.name}`. "
        f"{count(left_out, 'warning')} about older code left out; with --from N they are listed, and more is rewritten."
    )


def bazel_note(run: Run, files: Collection[str]) -> Iterator[str]:
    """Only a run that updates CMake files would have had work to do in Bazel's."""
    if files and any(Language.CMAKE in rule.languages for rule in run.project.rules):
        yield f"Passed over {count(len(files), 'Bazel file')}: update the dependencies there by hand."


def formatting_note(run: Run, since: str = "") -> Iterator[str]:
    """How to format the changed C++, if it has a style file. `since` is the commit before those of the run."""
    folders = {Path(path).parent for path in run.changed if language_of(path) is Language.CPP}
    around = {each for folder in folders for each in (folder, *folder.parents)}
    if not any(os.path.isfile(folder / name) for folder in around for name in _STYLE_FILES):
        return
    if not run.written:
        yield "To format the changed lines too, add --format."
        return
    from codemods.cli.formatting import find_program

    if all(work_tree(str(folder)) for folder in folders):
        command = os.path.basename(find_program("git-clang-format") or "git-clang-format").removeprefix("git-")
        yield f"To format the changed lines, run: git {command} --force {since[:12]}".rstrip()
    else:
        command = os.path.basename(find_program("clang-format") or "clang-format")
        yield f"The changed lines are not formatted: run {command} -i on the changed files, or next time add --format."
