"""Finds the files to edit and the files to read facts from."""

import os
import stat
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from threading import Thread

import rignore

from codemods.engine.failure import Failure
from codemods.engine.source import language_of

# A folder that holds one of these is a submodule, a CMake build folder, or a copy of LLVM or MLIR.
_NOT_THE_PROJECTS_OWN = (".git", "CMakeCache.txt", "llvm/include/llvm/ADT", "include/mlir/IR/OpBase.td")


def named_files(paths: Sequence[str], excludes: Sequence[str] = (), base: str = ".", on_disk: bool = True) -> set[str]:
    """The real path of each source file under `paths`. `excludes` are relative to `base`."""
    files: set[str] = set()
    for path in paths:
        real = os.path.realpath(path)
        if os.path.isdir(real):
            files.update(_walk(real))
        elif on_disk and not os.path.isfile(real):
            raise Failure(f"{path}: no such file or folder")
        elif language_of(real):
            files.add(real)
        else:
            raise Failure(f"{path}: not a kind of file that migrate reads")
    return {file for file in files if not _is_excluded(os.path.relpath(file, base), excludes)} if excludes else files


def other_files(paths: Sequence[str], excludes: Sequence[str], config_folder: str | None) -> Iterator[str]:
    """The rest of the project: of the git work trees around `paths`, or the config file's folder, or else `paths`."""
    reals = [os.path.realpath(path) for path in paths]
    for root in {work_tree(real) or config_folder or real for real in reals}:
        if os.path.isdir(root) and (excludes or root not in reals):
            yield from _walk(root)


def work_tree(path: str) -> str | None:
    folders = (Path(path), *Path(path).parents)
    return next((str(folder) for folder in folders if (folder / ".git").exists()), None)


def _walk(root: str) -> list[str]:
    """rignore drops an entry whose filter raises, and goes on. So errors are kept, and Ctrl-C finds another thread."""
    files: list[str] = []
    faults: list[Exception] = []

    def is_left_out(entry: Path) -> bool:
        """Files are noted here, as making each one's `Path` again would double the time."""
        try:
            mode = os.lstat(path := str(entry)).st_mode
        except OSError as fault:
            faults.extend([fault] if language_of(path) else [])
            return False
        if stat.S_ISDIR(mode):
            return entry.name == ".git" or any(os.access(f"{path}/{mark}", os.F_OK) for mark in _NOT_THE_PROJECTS_OWN)
        # A link's target is met under its own name, unless it lies outside what the user named.
        if stat.S_ISREG(mode) and language_of(path):
            files.append(path)
        return True

    def visit_all() -> None:
        try:
            folders = rignore.walk(
                Path(root),
                ignore_hidden=False,
                read_ignore_files=False,
                require_git=work_tree(root) is not None,
                should_exclude_entry=is_left_out,
            )
            list(folders)
        except Exception as fault:
            faults.append(fault)

    walker = Thread(target=visit_all, daemon=True)
    walker.start()
    walker.join()
    if faults:
        raise faults[0]
    return files


def _is_excluded(file: str, globs: Sequence[str]) -> bool:
    """A glob with a slash matches from the base, where `*` crosses folders. Any other matches one name."""
    parts = file.split(os.sep)
    prefixes = ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]
    patterns = (glob.removeprefix("./").strip("/") for glob in globs)
    variants = (each for pattern in patterns for each in (pattern, pattern.replace("**/", "")))
    return any(fnmatchcase(name, glob) for glob in variants for name in (prefixes if "/" in glob else parts))
