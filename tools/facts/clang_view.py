"""Prints what clang finds declared in some headers, as one JSON object for each line.

    /usr/bin/python3 tools/facts/clang_view.py INCLUDE_FOLDER HEADER...

It runs outside the project's environment, since it needs Debian's clang-22, libclang-22-dev and python3-clang-22.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from clang.cindex import AccessSpecifier, CursorKind, Index, TranslationUnit

_KINDS = {
    "class": "CLASS_DECL STRUCT_DECL UNION_DECL CLASS_TEMPLATE",
    "function": "CXX_METHOD FUNCTION_DECL FUNCTION_TEMPLATE",
    "constructor": "CONSTRUCTOR",
    "variable": "FIELD_DECL VAR_DECL",
    "alias": "TYPE_ALIAS_DECL TYPEDEF_DECL TYPE_ALIAS_TEMPLATE_DECL",
    "enum": "ENUM_DECL",
    "enumerator": "ENUM_CONSTANT_DECL",
}
_KIND_OF = {getattr(CursorKind, name): kind for kind, names in _KINDS.items() for name in names.split()}


def _has_default(parameter: Any) -> bool:
    return any(token.spelling == "=" for token in parameter.get_tokens())


def _described(cursor: Any, owner: str, name: str, kind: str) -> dict[str, object]:
    facts = {"owner": owner, "name": name, "kind": kind, "file": cursor.location.file.name}
    facts["deprecated"] = cursor.availability.name == "DEPRECATED"
    if kind in ("function", "constructor"):
        parameters = [each for each in cursor.get_children() if each.kind == CursorKind.PARM_DECL]
        facts["parameters"] = [(each.type.spelling, each.spelling, _has_default(each)) for each in parameters]
        facts["type"] = cursor.result_type.spelling if kind == "function" else ""
        facts["const"], facts["virtual"] = cursor.is_const_method(), cursor.is_virtual_method()
    elif kind == "variable":
        facts["type"] = cursor.type.spelling
    return facts


def _declared(parent: Any, owner: str) -> Iterator[dict[str, object]]:
    for cursor in parent.get_children():
        name, kind = cursor.spelling, _KIND_OF.get(cursor.kind)
        is_operator = bool(re.match(r"operator[^\w ]", name))
        if not is_operator:
            name = name.partition("<")[0]
        inner = f"{owner}::{name}" if owner else name
        if cursor.kind == CursorKind.LINKAGE_SPEC:
            yield from _declared(cursor, owner)
        elif cursor.kind == CursorKind.NAMESPACE and (owner or name in ("mlir", "llvm")):
            yield from _declared(cursor, inner)
        elif kind and (name.isidentifier() or is_operator) and (owner or name.lower().startswith("mlir")):
            is_type = kind in ("class", "enum")
            is_out_of_line = cursor.semantic_parent != cursor.lexical_parent
            is_specialization = cursor.get_num_template_arguments() > 0
            if cursor.access_specifier == AccessSpecifier.PRIVATE or is_specialization:
                continue
            if is_out_of_line or (is_type and not cursor.is_definition()):
                continue
            if kind == "function" and owner.rpartition("::")[2] == name:
                kind = "constructor"
            yield _described(cursor, owner, name, kind)
            if is_type:
                yield from _declared(cursor, inner)


def main() -> None:
    include, *headers = sys.argv[1:]
    resources = subprocess.check_output(["clang++-22", "-print-resource-dir"], text=True).strip()
    arguments = ["-std=c++17", "-w", "-ferror-limit=0", f"-resource-dir={resources}", f"-I{include}"]
    text = "".join(f'#include "{header}"\n' for header in headers)
    unit = Index.create().parse("all.cpp", arguments, [("all.cpp", text)], TranslationUnit.PARSE_SKIP_FUNCTION_BODIES)
    for facts in _declared(unit.cursor, ""):
        print(json.dumps(facts))


if __name__ == "__main__":
    main()
