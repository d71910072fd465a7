"""Fetches a real MLIR release and prints its folder: `python -m tools.mlir_sdk 22`.

Needs Debian 12 and root for the releases that Debian has, and micromamba for the others. Nobody packages 18.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

FROM_DEBIAN = (13, 14, 15, 16, 19, 22)
FROM_CONDA_FORGE = (17, 20, 21)
RELEASES = tuple(sorted(FROM_DEBIAN + FROM_CONDA_FORGE))


class Unavailable(Exception):
    pass


def cache_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "mlir-migrate")
    cache.mkdir(parents=True, exist_ok=True)
    return cache


def fetch(release: int) -> Path:
    """The folder with the release's `bin`, `include` and `lib`."""
    if release not in RELEASES:
        raise Unavailable(f"there is no package of MLIR {release}")
    cache = cache_folder()
    prefix, finished = cache / str(release), cache / f"{release}.finished"
    with FileLock(cache / "lock"):
        if not finished.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                (_unpack_debian if release in FROM_DEBIAN else _create_conda_environment)(release, prefix)
            except (OSError, subprocess.CalledProcessError) as fault:
                raise Unavailable(f"MLIR {release} could not be fetched: {fault}") from fault
            finished.touch()
    return prefix


def _run(*command: str | Path, folder: str | None = None) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=sys.__stderr__, stdin=subprocess.DEVNULL)


def _unpack_debian(release: int, prefix: Path) -> None:
    """The packages of different releases conflict, so they are unpacked and not installed."""
    _run("apt-get", "-qq", "update")
    _run("apt-get", "-qq", "install", "--no-install-recommends", f"libllvm{release}")
    patterns = ("libllvm{}", "llvm-{}", "llvm-{}-dev", "libmlir-{}", "libmlir-{}-dev", "mlir-{}-tools")
    (prefix / "bin").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as downloads:
        _run("apt-get", "-qq", "download", *(name.format(release) for name in patterns), folder=downloads)
        for package in Path(downloads).iterdir():
            _run("dpkg-deb", "--extract", package, prefix / "root")
    installed = prefix / "root/usr/lib" / f"llvm-{release}"
    for folder in ("include", "lib"):
        (prefix / folder).symlink_to(installed / folder)
    # CMake would insist on every program of LLVM's, and only these packages are here.
    for exports in (
        installed / "lib/cmake/llvm/LLVMExports.cmake",
        installed / "lib/cmake/mlir/MLIRTargets.cmake",
    ):
        exports.write_text(exports.read_text().replace("if(NOT EXISTS ", "if(FALSE AND NOT EXISTS "))
    for program in (*installed.glob("bin/mlir-*"), installed / "bin/llvm-tblgen"):
        launcher = prefix / "bin" / program.name
        launcher.write_text(f'#!/bin/sh\nLD_LIBRARY_PATH="{prefix}/lib" exec "{program}" "$@"\n')
        launcher.chmod(0o755)


def _create_conda_environment(release: int, prefix: Path) -> None:
    _run("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "-c", "conda-forge", f"mlir={release}")
    link = prefix / "lib/libMLIR.so"
    if not link.exists():
        link.symlink_to(max(prefix.glob("lib/libMLIR.so.*")))


if __name__ == "__main__":
    try:
        print(fetch(int(sys.argv[1])))
    except Unavailable as unavailable:
        sys.exit(str(unavailable))
