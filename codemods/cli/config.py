"""`migrate.toml`, or `[tool.migrate]` in `pyproject.toml`. Neither can make migrate run any code."""

import os
from pathlib import Path
from typing import Any, NamedTuple, cast

from codemods.engine.failure import Failure

# Each key, with its type and the option that overrides it.
KEYS: dict[str, tuple[type, str]] = {
    "target": (int, "to"),
    "from": (int, "origin"),
    "rules": (list, "rule"),
    "skip": (list, "skip"),
    "exclude": (list, "exclude"),
    "include-folders": (list, "include"),
    "python-roots": (list, "python_root"),
    "tables": (list, "table"),
}
_HOLD_PATHS = ("include-folders", "tables")


class Config(NamedTuple):
    folder: str
    options: dict[str, Any]
    """By the name of the option."""


def find_config(start: str) -> Config | None:
    """The nearest at or above `start`, within its git work tree."""
    path = Path(os.path.realpath(start))
    for folder in (path, *path.parents):
        for file in (folder / "migrate.toml", folder / "pyproject.toml"):
            if os.path.isfile(file) and (config := read_config(file)):
                return config
        if os.path.exists(folder / ".git"):
            break
    return None


def read_config(file: Path) -> Config | None:
    """None for a `pyproject.toml` that has no table for migrate."""
    is_shared, shown = file.name == "pyproject.toml", os.path.relpath(file)
    try:
        content = file.read_bytes()
        if is_shared and b"migrate" not in content:
            return None
        import tomllib

        table = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Failure(f"{shown}: it is not UTF-8, as TOML must be") from None
    except (OSError, ValueError) as fault:
        raise Failure(f"{shown}: {getattr(fault, 'strerror', None) or fault}") from None
    settings = table
    if is_shared:
        tools = table.get("tool")
        if not isinstance(tools, dict) or "migrate" not in tools:
            return None
        settings = tools["migrate"]
        if not isinstance(settings, dict):
            raise Failure(f"{shown}: `tool.migrate` must be a table")
    folder = str(file.resolve().parent)
    return Config(folder, dict(_option(shown, folder, key, value) for key, value in settings.items()))


def _option(file: str, folder: str, key: str, value: Any) -> tuple[str, Any]:
    if key not in KEYS:
        raise Failure(f"{file}: unknown key `{key}`; the keys are {', '.join(KEYS)}")
    kind, option = KEYS[key]
    if type(value) is not kind or (isinstance(value, list) and not all(isinstance(each, str) for each in value)):
        raise Failure(f"{file}: `{key}` must be {'a number' if kind is int else 'a list of strings'}")
    return option, [os.path.join(folder, path) for path in cast(list[str], value)] if key in _HOLD_PATHS else value
