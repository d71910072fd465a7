"""Finds a repository, and asks git about it. git is not allowed to fetch or to run a file system monitor."""

import os
from pathlib import Path

# A git hook sets these for its own repository, and they would override `-C`.
_OF_ONE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")


def work_tree(path: str) -> str | None:
    """The top folder of the repository that holds `path`."""
    folders = (Path(path), *Path(path).parents)
    return next((str(folder) for folder in folders if os.path.exists(folder / ".git")), None)


def git(folder: str, *arguments: str) -> str | None:
    """Runs git in `folder` and returns its output. None if git is missing or fails."""
    import subprocess  # Imported late, since most runs never call git.

    command = ["git", "-c", "protocol.allow=never", "-c", "core.fsmonitor=", "-C", folder, *arguments]
    variables = {name: value for name, value in os.environ.items() if name not in _OF_ONE_REPOSITORY}
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=variables, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout)
