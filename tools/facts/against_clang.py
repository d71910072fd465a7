"""Compares a release's shipped `Api` with clang's view of its headers: `python -m tools.facts.against_clang 22`."""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from codemods.indexer.cpp_api import COVERED, OP_BOILERPLATE
from codemods.indexer.layout import Layout
from codemods.upstream import Api, Declaration, History
from tools.mlir_sdk import fetch

SYSTEM_PYTHON = "/usr/bin/python3"
_HELPER_CLASS = re.compile(r"Adaptor(?:Base)?\b|InterfaceTraits\b")
_NEEDS_OTHER_LIBRARIES = re.compile(r"Bindings|ExecutionEngine/(?!ExecutionEngine|OptUtils)|TableGen/|PDLL|/Internal")
_QUALIFIERS = re.compile(r"\b(?:const|typename|struct|enum|template)\b|(?:\w*::)+|(?<=unsigned) int\b|\s")


def clang_view(include: Path, headers: Iterable[str]) -> list[dict[str, Any]]:
    command = [SYSTEM_PYTHON, str(Path(__file__).with_name("clang_view.py")), str(include), *headers]
    return [json.loads(line) for line in subprocess.check_output(command, text=True).splitlines()]


def verdicts(api: Api, view: list[dict[str, Any]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """For each of clang's declarations that the API should hold, whether it `agrees`, `differs` or is `missing`."""
    ops = {each["owner"] for each in view if each["name"] == "getOperationName" and each["kind"] == "function"}
    for theirs in view:
        owner, name = theirs["owner"], theirs["name"]
        if not COVERED.match(theirs["file"].rpartition("/include/")[2]) or _HELPER_CLASS.search(f"{owner} {name}"):
            continue
        if owner in ops:
            types = [type for type, _, _ in theirs.get("parameters", ())]
            mirrors_builder = name == "create" and any("OpBuilder &" in each for each in types[:1])
            if OP_BOILERPLATE.fullmatch(name) or mirrors_builder or any("Properties &" in each for each in types):
                continue
            if name == "build" and theirs["kind"] == "function":
                theirs = {**theirs, "kind": "builder", "type": "", "parameters": theirs["parameters"][2:]}
        ours = [each for each in api.declarations(owner, name) if each.kind == theirs["kind"]]
        if theirs["kind"] == "alias" and not ours and api.is_type(f"{owner}::{name}"):
            continue  # As in C's `typedef struct A A;`.
        if not ours:
            yield "missing", theirs
        else:
            yield "agrees" if any(_agrees(each, theirs) for each in ours) else "differs", theirs


def _agrees(ours: Declaration, theirs: dict[str, Any]) -> bool:
    """Types are compared without their namespaces and `const`."""
    own_class = ours.owner.rpartition("::")[2]

    def bare(type: str) -> str:
        # Inside a template, clang spells out the arguments of the class's own name.
        return re.sub(rf"\b{own_class}<[^<>]*>", own_class, _QUALIFIERS.sub("", type)).replace(
            "TypedValue<Type>", "Value"
        )

    is_deduced = re.search(r"\bauto\b", ours.type)
    if "type" in theirs and not is_deduced and bare(ours.type) != bare(theirs["type"]):
        return False
    if "parameters" not in theirs:
        return True
    if ours.is_deprecated != theirs["deprecated"] or ("const" in ours.specifiers) != theirs["const"]:
        return False
    if theirs["virtual"] and "virtual" not in ours.specifiers:  # clang cannot tell if the base is a dependent one.
        return False
    parameters = [(bare(each.type), each.name, bool(each.default)) for each in ours.parameters if each.type != "..."]
    return parameters == [(bare(type), name, has_default) for type, name, has_default in theirs["parameters"]]


def main() -> None:
    release = int(sys.argv[1])
    layout, api = Layout(fetch(release)), History.open().at(release)
    headers = [name for name in layout.headers if name.endswith(".h") and COVERED.match(name)]
    usable = [name for name in headers if name not in api.unread_headers and not _NEEDS_OTHER_LIBRARIES.search(name)]
    usable.sort(key=lambda name: not name.startswith("mlir/IR/"))
    counts: Counter[str] = Counter()
    for verdict, theirs in verdicts(api, clang_view(layout.include_folders[0], usable)):
        counts[verdict] += 1
        if verdict != "agrees":
            print(verdict, json.dumps(theirs))
    print(", ".join(f"{count} {verdict} ({count / counts.total():.2%})" for verdict, count in counts.most_common()))


if __name__ == "__main__":
    main()
