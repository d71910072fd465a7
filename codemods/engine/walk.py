"""Finds the files to edit and the files to read facts from."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import rignore

from codemods.engine.failure import Failure
from codemods.engine.source import language_of

# A folder that holds one of these is a submodule, a CMake build folder, or a copy of LLVM or MLIR.
_NOT_THE_PROJECTS_OWN = (".git", "CMakeCache.txt", "llvm/include/llvm/ADT", "include/mlir/IR/OpBase.td")


def named_files(paths: Sequence[str], excludes: Sequence[str] = ()) -> set[str]:
    """The real path of each source file under `paths`."""
    files: set[str] = set()
    for path in paths:
        real = os.path.realpath(path)
        if os.path.isdir(real):
            files.update(_walk(real))
        elif not os.path.isfile(real):
            raise Failure(f"{path}: no such file or folder")
        elif language_of(real):
            files.add(real)
        else:
            raise Failure(f"{path}: not a kind of file that migrate reads")
    return {file for file in files if not _is_excluded(file, excludes)} if excludes else files


def project_files(paths: Sequence[str]) -> Iterator[str]:
    """The source files of the git work trees around `paths`, or else those under `paths`."""
    reals = [os.path.realpath(path) for path in paths]
    for root in {_work_tree(real) or real for real in reals}:
        if os.path.isdir(root):
            yield from _walk(root)


def _work_tree(path: str) -> str | None:
    folders = (Path(path), *Path(path).parents)
    return next((str(folder) for folder in folders if (folder / ".git").exists()), None)


def _walk(root: str) -> Iterator[str]:
    def is_foreign(entry: Path) -> bool:
        folder = str(entry)
        if folder == root or not os.path.isdir(folder):
            return False
        return entry.name == ".git" or any(os.path.exists(f"{folder}/{m}") for m in _NOT_THE_PROJECTS_OWN)

    entries = rignore.walk(
        Path(root),
        ignore_hidden=False,
        read_ignore_files=False,
        require_git=_work_tree(root) is not None,
        should_exclude_entry=is_foreign,
    )
    # A link's target is met under its own name, unless it lies outside what the user named.
    for path in map(str, entries):
        if language_of(path) and not os.path.islink(path) and os.path.isfile(path):
            yield path


def _is_excluded(file: str, globs: Sequence[str]) -> bool:
    path = Path(os.path.relpath(file))
    return any(part.match(glob) for part in (path, *path.parents[:-1]) for glob in globs)
