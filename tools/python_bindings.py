"""Fetches real Python bindings of MLIR and prints their folder: `python -m tools.python_bindings 0.9.0`.

They come in jaxlib, under `jaxlib.mlir`. Put the folder on `PYTHONPATH`, in a process of its own.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from tools.mlir_sdk import Unavailable, cache_folder

OLD, NEW = "0.7.0", "0.9.0"
"""Built from LLVM at about releases 21 and 22."""


def fetch(version: str) -> Path:
    cache = cache_folder()
    folder = cache / f"jaxlib-{version}-{sys.implementation.cache_tag}"
    with FileLock(cache / "jaxlib.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                _install(version, Path(scratch, "packages"))
                Path(scratch, "packages").rename(folder)
    return folder


def _install(version: str, folder: Path) -> None:
    options = ("--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", f"--target={folder}")
    command = (sys.executable, "-m", "pip", "install", *options, f"jaxlib=={version}", "numpy")
    try:
        subprocess.run(command, check=True, stdout=sys.__stderr__, stdin=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as fault:
        raise Unavailable(f"jaxlib {version} could not be fetched: {fault}") from fault


if __name__ == "__main__":
    try:
        print(fetch(sys.argv[1]))
    except Unavailable as unavailable:
        sys.exit(str(unavailable))
