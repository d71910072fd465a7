"""Finds the rows that could never apply, or would spoil the code that they apply to."""

import re
from collections.abc import Iterator

from codemods.tables.call_templates import Template, has_balanced_brackets
from codemods.tables.row import Row

_MOST_ARGUMENTS_SKIPPED = 3
# By section: the form of a row's key, and its description in a message.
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
# By section: the form of a new name.
_SUCCESSORS = {
    "strings": r'[^"\r\n]+',
    "headers": r'[^"<>\r\n]+',
    "fields": r"\w+",
    "keywords": r"\w+",
    "ops": r"[\w.$-]+",
    "python": r"[\w.]+",
}


def faults_of(row: Row) -> Iterator[str]:
    """A message for each thing that is wrong with the row."""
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


def check_for_cycles(rows: list[Row]) -> None:
    """Raises `ValueError` if a chain of renames leads back to its first name."""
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
