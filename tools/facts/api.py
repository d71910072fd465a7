"""What one release offers: its headers and their includes, the names in each, and its libraries."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codemods import Language, Project, Source
from codemods.cpp.declarations import Declarations
from codemods.cpp.scopes import Kind, Scope
from codemods.tablegen.library import Symbols
from codemods.tablegen.records import Record

_INCLUDE = re.compile(r'^[ \t]*#?[ \t]*include[ \t]*["<]((?:mlir|llvm)[^">]+)', re.MULTILINE)
_DECLARED = re.compile(r"\b(class|struct|using)\s+([\w:]+)\s*;|\b([A-Za-z]\w*)(?=\s*[(;=])")
_ENUM = re.compile(r"\benum\s+(?:class\s+)?(\w+)")
_WORD = re.compile(r"[A-Za-z]\w*")


class Name(NamedTuple):
    name: str
    namespace: str
    """`td` for TableGen."""
    kind: str
    """`class`, `forward` or `other`."""
    header: str


class Api(NamedTuple):
    includes: dict[str, tuple[str, ...]]
    names: set[Name]
    words: set[str]
    """Every identifier in the code of MLIR's headers and TableGen files."""
    libraries: set[str]


def read_api(prefix: Path) -> Api:
    include = (prefix / "include").resolve()
    project = Project([], include_folders=[str(include)])
    targets = (prefix / "lib/cmake/mlir/MLIRTargets.cmake").read_text()
    api = Api({}, set(), set(), set(re.findall(r"add_library\((MLIR\w*)", targets)))
    for folder in ("llvm", "llvm-c", "mlir", "mlir-c"):
        for path in (include / folder).resolve().rglob("*"):
            if path.suffix in (".h", ".td"):
                header = f"{folder}/{path.relative_to((include / folder).resolve())}"
                source = Source(project, str(path))
                api.includes[header] = tuple(
                    sorted({name for name in _INCLUDE.findall(source.text) if ".inc" not in name})
                )
                if folder.startswith("mlir") and source.language is Language.CPP:
                    _read_header(api, header, source, ())
                elif folder == "mlir":
                    _read_tablegen(api, header, source)
    return api


def _read_tablegen(api: Api, header: str, source: Source) -> None:
    api.words.update(source.words)
    symbols = source.derived(Symbols).read()
    values = (name for name, value in symbols.values.items() if not (isinstance(value, Record) and name.endswith("Op")))
    api.names.update(Name(name, "td", "class", header) for name in (*symbols.templates, *values))


def _read_header(api: Api, header: str, source: Source, outer: tuple[str, ...]) -> None:
    """What a generated file declares counts as its includer's."""
    declarations = source.derived(Declarations)
    code, outline = declarations.code, declarations.outline
    api.words.update(_WORD.findall(code.text))
    for name, scope, kind in _declared_in(declarations):
        path = outer + scope.path
        if path[:1] == ("mlir",) and not {"detail", "impl"} & set(path):
            api.names.add(Name(name, "::".join(path), kind, header))
    for start, end, _ in code.directives:
        if (included := _INCLUDE.match(code.spelling(start, end))) and included[1].endswith(".inc"):
            generated = Source(source.project, f"{source.project.include_folders[0]}/{included[1]}")
            _read_header(api, header, generated, outer + outline.at(start).path)


def _declared_in(declarations: Declarations) -> Iterator[tuple[str, Scope, str]]:
    code, outline = declarations.code, declarations.outline
    done = 0
    for scope in (*outline.by_start.values(), None):
        if scope and (scope.start < done or scope.is_namespace):
            continue
        for found in _DECLARED.finditer(code.text, done, scope.start if scope else len(code.text)):
            around = outline.at(found.start())
            if found[1]:
                yield found[2].rpartition("::")[2], around, "other" if found[1] == "using" else "forward"
            elif (declared := declarations.at(found.start(), found[3])) and declared.role != "parameter":
                yield found[3], around, "other"
        if scope and scope.parent:
            done = scope.end
            if scope.kind is Kind.CLASS and "::" not in scope.name:
                yield scope.name, scope.parent, "class"
            elif enum := _ENUM.search(code.text, scope.head_start, scope.start):
                yield enum[1], scope.parent, "other"
