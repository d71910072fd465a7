"""Finds the release that the project builds on now, from the commit of LLVM that its git history records."""

import os
import re

from codemods.engine.git import git

_VERSION_FILES = ("cmake/Modules/LLVMVersion.cmake", "llvm/CMakeLists.txt")
_VERSION = re.compile(r"set\(LLVM_VERSION_MAJOR (\d+)\).*?set\(LLVM_VERSION_MINOR (\d+)\)", re.DOTALL)


def submodule_origin(work_tree: str, target: int) -> int | None:
    """The release of the LLVM commit that `HEAD` records. The checked-out commit may be bumped already."""
    listed = git(work_tree, "config", "--null", "--file", ".gitmodules", "--get-regexp", r"\.path$") or ""
    paths = [entry.partition("\n")[2] for entry in listed.split("\0") if entry]
    origins = {_recorded_origin(work_tree, path, target) for path in paths if _is_llvm(os.path.join(work_tree, path))}
    return origins.pop() if len(origins) == 1 else None


def _is_llvm(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "llvm", "CMakeLists.txt"))


def _recorded_origin(work_tree: str, submodule: str, target: int) -> int | None:
    commit = git(work_tree, "rev-parse", "--verify", "--quiet", f"HEAD:{submodule}")
    if not commit:
        return None
    for file in _VERSION_FILES:
        text = git(os.path.join(work_tree, submodule), "cat-file", "blob", f"{commit.strip()}:{file}") or ""
        if version := _VERSION.search(text):
            major = int(version[1])
            if major >= target:
                return None  # The bump is committed already, so the submodule says nothing about the code.
            # On the main branch, `17.0.0git` has all of 16's changes and only some of 17's.
            is_main_branch = version[2] == "0" and "set(LLVM_VERSION_SUFFIX git)" in text
            return major - 1 if is_main_branch else major
    return None
