"""Tables of renames and moves, in TOML. `docs/writing-rules.md` describes the format."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from codemods.engine.failure import Failure
from codemods.engine.findings import Finding, Severity

SECTIONS = (
    "names namespaces members overrides strings headers tablegen fields libraries ops options python keywords"
).split()


class Row(NamedTuple):
    section: str
    old: str
    release: int
    """The first that needs the change. 0 in a table for every target."""
    new: Sequence[str] = ()
    call: str = ""
    """Replaces the whole call. `{this}` is the receiver, `{0}` an argument, and `{1...}` the rest.

    In parentheses, it replaces only the arguments.
    """
    arguments: Sequence[str] | None = None
    """The row is only for calls with these arguments: each is classes, `=text`, `~part`, `_` or `...`."""
    unknown: str = "warn"
    """What to do when a type is not known: `rewrite`, `warn` or `ignore`."""
    returns: str = ""
    """Of an override: the row is only for this return type."""
    crossing: bool = False
    """The old name lives on with another meaning, so the row needs `--from`."""
    advice: str = ""
    """The row is reported with this, and not rewritten."""
    before: str = ""
    after: str = ""
    severity: Severity = "error"

    @property
    def word(self) -> str:
        """The last part of the old name."""
        return self.old.rpartition("::")[2]

    def report(self, offset: int, doubt: str = "") -> Finding:
        """`doubt` says why a row that has a rewrite is only reported."""
        when = {0: "", 19: " in 18 or 19"}.get(self.release, f" in {self.release}")
        cure = self.advice or f"write `{self.call or '`, `'.join(self.new)}`"
        example = f"`{self.before}` becomes `{self.after}`" if self.before else ""
        cause = f"`{self.old}` changed{when}: {doubt + ' ' if doubt else ''}{cure}"
        return Finding("warning" if doubt else self.severity, offset, f"{cause}; {example}" if example else cause)


_TAKE_LISTS = ("headers", "libraries", "namespaces", "options", "overrides")
_CHOICES = {"unknown": ("rewrite", "warn", "ignore"), "severity": ("error", "warning")}
_TYPES = {"new": list, "arguments": list, "crossing": bool}


def read_table(path: str, release: int = 0) -> list[Row]:
    import tomllib

    try:
        with open(path, "rb") as file:
            return list(_rows(tomllib.loads(file.read().decode("utf-8-sig")), release))
    except (OSError, ValueError) as fault:
        raise Failure(f"{os.path.relpath(path)}: {getattr(fault, 'strerror', None) or fault}") from None


def _rows(table: dict[str, Any], release: int) -> Iterator[Row]:
    release = table.pop("release", release)
    if type(release) is not int:
        raise ValueError("`release` must be a number")
    for section, entries in table.items():
        if section not in SECTIONS or not isinstance(entries, dict):
            raise ValueError(f"there is no section [{section}]; there are {', '.join(SECTIONS)}")
        for old, value in entries.items():
            are_several = isinstance(value, list) and value and all(isinstance(each, dict) for each in value)
            for one in value if are_several else [value]:
                options = dict(one) if isinstance(one, dict) else {"new": one}
                if isinstance(options.get("new"), str):
                    options["new"] = [options["new"]]
                _check(f"[{section}] {old}", options)
                if len(options.get("new", "x")) != 1 and section not in _TAKE_LISTS:
                    raise ValueError(f"[{section}] {old}: `new` must be exactly one name")
                yield Row(section, old, release, **options)


def _check(where: str, options: Mapping[str, Any]) -> None:
    for key, value in options.items():
        if key not in Row._fields[3:]:
            raise ValueError(f"{where}: unknown key `{key}` (a name with a dot needs quotes)")
        texts = value if isinstance(value, list) else ()
        if not isinstance(value, _TYPES.get(key, str)) or not all(isinstance(each, str) for each in texts):
            raise ValueError(f"{where}: `{key}` has the wrong type")
        if value not in _CHOICES.get(key, [value]):
            raise ValueError(f"{where}: `{key}` must be one of {', '.join(_CHOICES[key])}")
    if not options.keys() & {"new", "call", "advice"}:
        raise ValueError(f"{where}: a row needs `new`, `call` or `advice`")
