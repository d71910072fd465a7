"""Reads the user's TOML files: the config and tables."""

import os
from typing import Any

from codemods.engine.failure import Failure


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Raises a `Failure` that names the file if it cannot be read or parsed."""
    import tomllib  # Imported late, since many runs read no TOML.

    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            return tomllib.loads(file.read())
    except UnicodeDecodeError:
        raise Failure(f"{os.path.relpath(path)}: it is not UTF-8, as TOML must be") from None
    except (OSError, ValueError) as fault:
        raise Failure(f"{os.path.relpath(path)}: {getattr(fault, 'strerror', None) or fault}") from None
