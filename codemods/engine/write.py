"""Replaces a file so that it is always wholly old or wholly new."""

import contextlib
import os
import stat
import zlib
from functools import cache

from codemods.engine.failure import Failure
from codemods.engine.text import BYTES, read

_DRAFT = ".migrate-"


def fingerprint_of(text: str) -> int:
    """A checksum that, unlike `hash`, is the same in every process."""
    return zlib.crc32(text.encode(BYTES))


def replace_file(path: str, text: str, fingerprint: int) -> None:
    """Writes `text`, unless the file no longer matches `fingerprint`, the checksum of the text that was read."""
    status = os.stat(path)
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise Failure("it is read-only")
    folder, name = os.path.split(path)
    prefix = f"{_DRAFT}{zlib.crc32(os.fsencode(name)):08x}"
    draft = os.path.join(folder, f"{prefix}-{os.urandom(6).hex()}.tmp")
    try:
        _write_draft(draft, text, status)
        if fingerprint_of(read(path)) != fingerprint:
            raise Failure("it changed during the run")
        os.replace(draft, path)
    except (Failure, FileNotFoundError):
        if read(path) != text:  # If it is equal, another run has made the same change.
            raise Failure("it changed during the run") from None
    finally:
        _remove(draft)
    # Any other draft of this file is now out of date. A run that was killed outright may have left one.
    for other in _drafts_in(folder):
        if other.startswith(prefix):
            _remove(os.path.join(folder, other))


def _write_draft(draft: str, text: str, like: os.stat_result) -> None:
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text.encode(BYTES))
    if hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):
            os.chown(draft, like.st_uid, like.st_gid)
    os.chmod(draft, stat.S_IMODE(like.st_mode))


@cache
def _drafts_in(folder: str) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if name.startswith(_DRAFT) and name.endswith(".tmp")]
    except OSError:
        return []


def _remove(draft: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(draft)
