"""Rewrites the reference of the public API at the end of `docs/writing-rules.md`."""

from collections.abc import Iterator
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/writing-rules.md"
HEADING = "## API reference\n\nMade from the code by `make docs`.\n"
PACKAGES = ("", "testing", "cpp", "tablegen", "cmake", "ir", "python")


def page_with_reference() -> str:
    root = griffe.load("codemods", search_paths=[ROOT])
    sections = (_section(root[name] if name else root) for name in PACKAGES)
    return PAGE.read_text().partition(HEADING)[0] + HEADING + "".join(sections)


def _section(package: griffe.Object | griffe.Alias) -> str:
    names = package.exports or [name for name, member in package.functions.items() if not member.is_alias]
    entries = (line for name in sorted(map(str, names)) for line in _entries(_defined(package[name])))
    return f"\n### `{package.path}`\n\n" + "".join(f"{line}\n" for line in entries)


def _defined(item: griffe.Object | griffe.Alias) -> griffe.Object:
    return item.final_target if isinstance(item, griffe.Alias) else item


def _entries(item: griffe.Object) -> Iterator[str]:
    yield f"- {_entry(item)}"
    if item.is_class:
        public = (member for name, member in item.members.items() if not name.startswith("_") and not member.is_alias)
        members = [member for member in public if member.name not in ("languages", "matches")]
        yield from (f"  - {_entry(member)}" for member in members if member.docstring)
        if others := [f"`{_signature(member)}`" for member in members if not member.docstring]:
            yield f"  - {', '.join(others)}"


def _entry(item: griffe.Object | griffe.Alias) -> str:
    summary = " ".join(item.docstring.value.partition("\n\n")[0].split()) if item.docstring else ""
    return f"`{_signature(item)}`" + (f": {summary}" if summary else "")


def _signature(item: griffe.Object | griffe.Alias) -> str:
    target = _defined(item)
    function = target.members.get("__init__") if target.is_class else target
    if not isinstance(function, griffe.Function) or any(
        each.callable_path.endswith("lazy") for each in function.decorators
    ):
        return item.name
    stars = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}
    parameters = (
        stars[each.kind] + each.name if each.kind in stars else each.name + ("=" if each.default else "")
        for each in function.parameters
        if each.name != "self"
    )
    return f"{item.name}({', '.join(parameters)})"


if __name__ == "__main__":
    PAGE.write_text(page_with_reference())
