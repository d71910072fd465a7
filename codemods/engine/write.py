"""Replaces a file so that it is always wholly old or wholly new."""

import contextlib
import os
import stat
import zlib

from codemods.engine.failure import Failure
from codemods.engine.source import BYTES, read


def replace_file(path: str, text: str, fingerprint: int) -> None:
    """`fingerprint` is the hash of the text that `text` was made from."""
    status = os.stat(path)
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise Failure("it is read-only")
    draft = os.path.join(os.path.dirname(path), f".migrate-{zlib.crc32(os.fsencode(path)):08x}.tmp")
    try:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)  # Left by a run that was killed outright.
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text.encode(BYTES))
        if hasattr(os, "chown"):
            with contextlib.suppress(PermissionError):
                os.chown(draft, status.st_uid, status.st_gid)
        os.chmod(draft, stat.S_IMODE(status.st_mode))
        if hash(read(path)) != fingerprint:
            raise Failure("it changed during the run")
        os.replace(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise
