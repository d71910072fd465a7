"""Which files and folders a walk leaves out because git ignores them."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.engine.git import git, work_tree

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IsIgnored = Callable[[str, bool], bool]
"""Takes a path, and whether it is a folder."""


def ignored_under(root: str) -> IsIgnored:
    """Asks git, which ignores no tracked file. If git gives no answer, the `.gitignore` files decide.

    A pattern that ignores `root` itself does not count, since the user named it.
    """
    top = work_tree(root)
    listed = top and git(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    if listed is None:
        return _by_gitignore_files(root, top)
    paths = {os.path.normpath(os.path.join(root, name)) for name in listed.split("\0")}
    return lambda path, _: path in paths


def _by_gitignore_files(root: str, top: str | None) -> IsIgnored:
    @cache
    def specs_of(folder: str) -> list[tuple[str, GitIgnoreSpec]]:
        """The `.gitignore` files that apply in this folder, each with its own folder. The nearest is first."""
        parent = os.path.dirname(folder)
        inherits = folder not in (top, parent) and not (folder == root and is_ignored(root, True))
        own = [(folder, spec)] if (spec := _read_spec(Path(folder, ".gitignore"))) else []
        return own + specs_of(parent) if inherits else own

    def is_ignored(path: str, is_folder: bool) -> bool:
        for folder, spec in specs_of(os.path.dirname(path)):
            verdict = spec.check_file(path[len(folder) :].lstrip(os.sep) + ("/" if is_folder else "")).include
            if verdict is not None:
                return verdict
        return False

    return is_ignored


def _read_spec(file: Path) -> GitIgnoreSpec | None:
    try:
        lines = file.read_text("utf-8-sig", "surrogateescape").splitlines()
    except OSError:
        return None
    from pathspec import GitIgnoreSpec  # Most runs never need it.

    spec = GitIgnoreSpec.from_lines([])
    for line in lines:
        with suppress(ValueError):  # git skips a line that is not a valid pattern.
            spec += GitIgnoreSpec.from_lines([line])
    return spec
