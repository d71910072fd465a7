"""Finds the release that the project builds on now, from the commit of LLVM that its git history records."""

import re
import subprocess
from pathlib import Path

_VERSION_FILES = ("cmake/Modules/LLVMVersion.cmake", "llvm/CMakeLists.txt")
_VERSION = re.compile(r"set\(LLVM_VERSION_MAJOR (\d+)\).*?set\(LLVM_VERSION_MINOR (\d+)\)", re.DOTALL)
_SUFFIX = re.compile(r"set\(LLVM_VERSION_SUFFIX git\)")


def submodule_release(work_tree: Path) -> int | None:
    """The commit in `HEAD` counts, not the one checked out, since the user may have bumped that already."""
    listed = _git(work_tree, "config", "--null", "--file", ".gitmodules", "--get-regexp", r"\.path$")
    paths = [entry.partition("\n")[2] for entry in listed.split("\0") if entry]
    releases = {_recorded_release(work_tree, path) for path in paths if (work_tree / path / "mlir").is_dir()}
    return releases.pop() if len(releases) == 1 else None


def _recorded_release(work_tree: Path, submodule: str) -> int | None:
    commit = _git(work_tree, "rev-parse", "--verify", "--quiet", f"HEAD:{submodule}").strip()
    if not commit:
        return None
    for file in _VERSION_FILES:
        text = _git(work_tree / submodule, "cat-file", "blob", f"{commit}:{file}")
        if version := _VERSION.search(text):
            # On the main branch, `17.0.0git` has all of 16's changes and only some of 17's.
            is_main_branch = version[2] == "0" and _SUFFIX.search(text) is not None
            return int(version[1]) - 1 if is_main_branch else int(version[1])
    return None


def _git(folder: Path, *arguments: str) -> str:
    """Empty if git is missing or has no answer. It may not fetch, as it would in a partial clone."""
    command = ["git", "-c", "protocol.allow=never", "-C", str(folder), *arguments]
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="surrogateescape"
        ).stdout
    except OSError:
        return ""
