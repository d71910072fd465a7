"""Tables of renames and moves, in TOML. `docs/writing-rules.md` describes the format."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from codemods.engine.failure import Failure
from codemods.engine.findings import Finding, Severity
from codemods.tables.call_templates import Template, has_balanced_brackets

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
    result: str = ""
    """The old call's type, if the new one has another. The call is converted to it wherever that can matter."""
    types: Mapping[str, str] = {}
    """Of a pattern: the type that each hole must have. Its `match` is in `old`, and its `replace` in `call`."""

    @property
    def word(self) -> str:
        """The last part of the old name."""
        return self.old.rpartition("::")[2]

    def report(self, offset: int, doubt: str = "") -> Finding:
        """`doubt` says why a row that has a rewrite is only reported."""
        when = {0: "", 19: " in 18 or 19"}.get(self.release, f" in {self.release}")
        successor = self.call or "`, `".join(self.new)
        cure = self.advice or (f"write `{successor}`" if successor else "remove it, since it has no successor")
        example = f"`{self.before}` becomes `{self.after}`" if self.before else ""
        cause = f"`{self.old}` changed{when}: {doubt + ' ' if doubt else ''}{cure}"
        return Finding("warning" if doubt else self.severity, offset, f"{cause}; {example}" if example else cause)


_MOST_ARGUMENTS_SKIPPED = 3
_TAKE_LISTS = ("headers", "libraries", "namespaces", "options", "overrides")
_CHOICES = {"unknown": ("rewrite", "warn", "ignore"), "severity": ("error", "warning")}
_TYPES = {"new": list, "arguments": list, "crossing": bool}
_KEYS = {
    "names": (r"\w+(::\w+)*", "a C++ name, such as `acme::WireOp`"),
    "namespaces": (r"\w+(::\w+)*", "a namespace, such as `mlir::tensor`"),
    "members": (r"\w+(::\w+)+", "`Class::member`"),
    "overrides": (r"\w+(::\w+)+", "`Class::method`"),
    "fields": (r"\w+::\w+", "`Class::field`"),
    "strings": (r"\w+", "one word"),
    "tablegen": (r"\w+", "one word"),
    "keywords": (r"[\w.]+\(\w+\)", "`module.function(keyword)`"),
}
_SUCCESSORS = {
    "strings": r'[^"\r\n]+',
    "headers": r'[^"<>\r\n]+',
    "fields": r"\w+",
    "keywords": r"\w+",
    "ops": r"[\w.$-]+",
    "python": r"[\w.]+",
}


def read_table(path: str, release: int = 0) -> list[Row]:
    import tomllib

    try:
        with open(path, "rb") as file:
            rows = list(_rows(tomllib.loads(file.read().decode("utf-8-sig")), release))
        _check_for_cycles(rows)
        return rows
    except (OSError, ValueError) as fault:
        raise Failure(f"{os.path.relpath(path)}: {getattr(fault, 'strerror', None) or fault}") from None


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
                _check(f"[{section}] {old}", options)
                if len(options.get("new", "x")) != 1 and section not in _TAKE_LISTS:
                    raise ValueError(f"[{section}] {old}: `new` must be exactly one name")
                row = Row(section, old, release, **options)
                if fault := next(_faults(row), None):
                    raise ValueError(f"[{section}] {old}: {fault}")
                yield row


def _pattern_row(number: int, options: dict[str, Any], release: int) -> Row:
    from codemods.cpp import Pattern, Rewrite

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
            _check(where, {"call": call, **options})
        (Pattern(old, types) if "advice" in options else Rewrite(old, call, types)).check()
    except ValueError as fault:
        raise ValueError(f"{where}, `{old}`: {fault}") from None
    return Row("patterns", old, release, call=call, types=types, **options)


def _check(where: str, options: Mapping[str, Any]) -> None:
    for key, value in options.items():
        if key not in Row._fields[3:-1]:
            raise ValueError(f"{where}: unknown key `{key}` (a name with a dot needs quotes)")
        texts = value if isinstance(value, list) else ()
        if not isinstance(value, _TYPES.get(key, str)) or not all(isinstance(each, str) for each in texts):
            raise ValueError(f"{where}: `{key}` has the wrong type")
        if value not in _CHOICES.get(key, [value]):
            raise ValueError(f"{where}: `{key}` must be one of {', '.join(_CHOICES[key])}")
    if "new" not in options and not options.get("call") and not options.get("advice"):
        raise ValueError(f"{where}: a row needs `new`, `call` or `advice`")


def _faults(row: Row) -> Iterator[str]:
    """Why the row could never apply, or would spoil the code that it applies to."""
    pattern, form = _KEYS.get(row.section, (r".+", "a name"))
    if not re.fullmatch(pattern, row.old):
        yield f"the key must be {form}"
    for new in row.new:
        is_name = re.fullmatch(_SUCCESSORS.get(row.section, r" *\S.*"), new) and has_balanced_brackets(new)
        if not is_name or Template(new).holes:
            yield f"`new` must be a name, and `{new}` is not"
    arguments = row.arguments or ()
    if "..." in arguments[:-1] or not all(each.strip() for each in arguments):
        yield "`arguments` may have no empty entry, and `...` only at its end"
    if row.section == "overrides" and len(row.new) > len(arguments):
        yield "each entry of `new` replaces one of `arguments`, and there are too few of those"
    if row.call and row.section in ("names", "members"):
        yield from _call_faults(row, Template(row.call))
    elif row.call and not row.new and not row.advice:
        yield "`call` is only for [names] and [members]"
    if not has_balanced_brackets(row.result):
        yield "`result` must be a type"


def _call_faults(row: Row, template: Template) -> Iterator[str]:
    yield from (f"`call` has {fault}" for fault in template.faults())
    if template.has_receiver and (row.section == "names" or template.is_argument_list):
        yield "`{this}` is only for a `call` in [members] that replaces the whole call"
    listed = [each for each in row.arguments or () if each != "..."]
    is_open = row.arguments is None or "..." in row.arguments
    if not is_open and template.needs > len(listed):
        yield f"`call` has `{{{template.needs - 1}}}`, and `arguments` lists only {len(listed)}"
    kept = len(template.positions(template.needs))
    if row.arguments is None and template.needs - kept > _MOST_ARGUMENTS_SKIPPED:
        yield f"`call` has `{{{template.needs - 1}}}`, and drops most arguments before it: list them in `arguments`"
    if template.keeps(row.old) and set(listed) <= {"_"} and not row.advice:
        count = template.needs if row.arguments is None else len(listed)
        given = template.gives(count)
        takes_more = template.takes_rest if row.arguments is None else is_open
        if given == count or (given > count and takes_more):
            yield "`call` would match its own result: tell the old calls apart in `arguments`"


def _check_for_cycles(rows: list[Row]) -> None:
    plain = (row for row in rows if len(row.new) == 1 and row.arguments is None and not row.advice and not row.call)
    successors = {}
    for row in plain:
        owner = row.old.removesuffix(row.word) if row.section in ("members", "fields") else ""
        successors[row.section, row.old] = row.section, owner + row.new[0]
    for key in successors:
        seen, name = set(), key
        while name in successors and name not in seen:
            seen.add(name)
            name = successors[name]
        if name == key:
            raise ValueError(f"[{key[0]}] {key[1]}: the renames lead back to this name")
