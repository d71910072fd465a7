"""Reads tables of renames and moves, in TOML. `docs/writing-rules.md` describes the format."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from codemods.engine.failure import Failure
from codemods.engine.toml import read_toml
from codemods.tables.checks import check_for_cycles, faults_of
from codemods.tables.row import SECTIONS, Row

_TAKE_LISTS = ("headers", "libraries", "namespaces", "options", "overrides")
_CHOICES = {"unknown": ("rewrite", "warn", "ignore"), "severity": ("error", "warning")}
_TYPES = {"new": list, "arguments": list, "crossing": bool}


def read_table(path: str, release: int = 0) -> list[Row]:
    """Reads and checks a table. `release` applies unless the table states its own."""
    try:
        rows = [_checked(row) for row in read_rows(path, release)]
        check_for_cycles(rows)
    except ValueError as fault:
        raise Failure(f"{os.path.relpath(path)}: {fault}") from None
    return rows


def read_rows(path: str, release: int) -> Iterator[Row]:
    """Like `read_table`, without the slow checks of what the rows say. The tests run those on the shipped tables."""
    return _rows(read_toml(path), release)


def _checked(row: Row) -> Row:
    if row.section != "patterns" and (fault := next(faults_of(row), None)):
        raise ValueError(f"[{row.section}] {row.old}: {fault}")
    return row


def _rows(table: dict[str, Any], release: int) -> Iterator[Row]:
    release = table.pop("release", release)
    if type(release) is not int:
        raise ValueError("`release` must be a number")
    patterns = table.pop("patterns", [])
    if not isinstance(patterns, list) or not all(isinstance(each, dict) for each in patterns):
        raise ValueError("each pattern must start with `[[patterns]]`")
    yield from (_pattern_row(number, options, release) for number, options in enumerate(patterns, 1))
    for section, entries in table.items():
        if section not in SECTIONS or not isinstance(entries, dict):
            raise ValueError(f"there is no section [{section}]; there are {', '.join(SECTIONS)}")
        for old, value in entries.items():
            are_several = isinstance(value, list) and value and all(isinstance(each, dict) for each in value)
            for one in value if are_several else [value]:
                options = dict(one) if isinstance(one, dict) else {"new": one}
                if isinstance(options.get("new"), str):
                    options["new"] = [options["new"]]
                _check_keys(f"[{section}] {old}", options)
                if len(options.get("new", "x")) != 1 and section not in _TAKE_LISTS:
                    raise ValueError(f"[{section}] {old}: `new` must be exactly one name")
                yield Row(section, old, release, **options)


def _pattern_row(number: int, options: dict[str, Any], release: int) -> Row:
    from codemods.cpp import Pattern, Rewrite  # Imported late, since a run on other languages needs no C++ parser.

    where, types = f"[[patterns]] number {number}", options.pop("types", {})
    if unknown := options.keys() - {"match", "replace", "advice", "severity"}:
        raise ValueError(f"{where}: unknown key `{min(unknown)}`; the keys are match, replace, types, advice, severity")
    if not isinstance(types, dict) or not all(isinstance(each, str) for each in (*options.values(), *types.values())):
        raise ValueError(f"{where}: `types` must be a table of strings, and each other key a string")
    if "match" not in options or ("replace" in options) == ("advice" in options):
        raise ValueError(f"{where}: a pattern needs `match`, and either `replace` or `advice`")
    old, call = options.pop("match"), options.pop("replace", "")
    try:
        if options:
            _check_keys(where, {"call": call, **options})
        (Pattern(old, types) if "advice" in options else Rewrite(old, call, types)).check()
    except ValueError as fault:
        raise ValueError(f"{where}, `{old}`: {fault}") from None
    return Row("patterns", old, release, call=call, types=types, **options)


def _check_keys(where: str, options: Mapping[str, Any]) -> None:
    for key, value in options.items():
        if key not in Row._fields[3:-2]:
            raise ValueError(f"{where}: unknown key `{key}` (a name with a dot needs quotes)")
        texts = value if isinstance(value, list) else ()
        if not isinstance(value, _TYPES.get(key, str)) or not all(isinstance(each, str) for each in texts):
            raise ValueError(f"{where}: `{key}` has the wrong type")
        if value not in _CHOICES.get(key, [value]):
            raise ValueError(f"{where}: `{key}` must be one of {', '.join(_CHOICES[key])}")
    if "new" not in options and not options.get("call") and not options.get("advice"):
        raise ValueError(f"{where}: a row needs `new`, `call` or `advice`")
