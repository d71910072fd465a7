"""Each header's includes, and the names that it declares at namespace level."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import Kind, Scope
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.indexer.layout import Layout
from codemods.tablegen.library import Symbols
from codemods.tablegen.records import Record

_INCLUDE = re.compile(r'^[ \t]*#?[ \t]*include[ \t]*["<]([^">]+)', re.MULTILINE)
_DECLARED = re.compile(r"\b(class|struct|using)\s+([\w:]+)\s*;|\b([A-Za-z]\w*)(?=\s*[(;=])")
_ENUM = re.compile(r"\benum\s+(?:class\s+)?(?:\[\[\w+\]\]\s*)?(\w+)")
_WORD = re.compile(r"[A-Za-z]\w*")


class Name(NamedTuple):
    name: str
    namespace: str
    """`td` for TableGen."""
    kind: str
    """`class`, `forward`, `using` or `other`."""
    header: str


class Names(NamedTuple):
    includes: dict[str, tuple[str, ...]]
    names: set[Name]
    words: set[str]
    """Every identifier in the code of MLIR's headers and TableGen files."""


def read_names(layout: Layout, project: Project) -> Names:
    into = Names({}, set(), set())
    for header, path in layout.headers.items():
        source = project.files.get(str(path)) or Source(project, str(path))
        into.includes[header] = tuple(sorted(set(_headers_included(source, header))))
        if header.startswith(("mlir", "llvm/ADT/", "llvm/Support/")) and source.language is Language.CPP:
            _read_header(into, header, source, ())
        elif header.startswith("mlir/"):
            _read_tablegen(into, header, source)
    return into


def _read_tablegen(into: Names, header: str, source: Source) -> None:
    into.words.update(source.words)
    symbols = source.derived(Symbols).read()
    values = (name for name, value in symbols.values.items() if not (isinstance(value, Record) and name.endswith("Op")))
    into.names.update(Name(name, "td", "class", header) for name in (*symbols.templates, *values))


def _headers_included(source: Source, header: str) -> Iterator[str]:
    for name in _INCLUDE.findall(source.text):
        beside = Path(source.path).with_name(name).exists() if "/" not in name else False
        if beside and name.endswith(".inc"):
            yield from _headers_included(Source(source.project, str(Path(source.path).with_name(name))), header)
        elif beside:
            yield str(Path(header).with_name(name))
        elif name.startswith(("mlir", "llvm")) and ".inc" not in name:
            yield name


def _read_header(into: Names, header: str, source: Source, outer: tuple[str, ...]) -> None:
    """What a generated file declares counts as its includer's. Of LLVM only classes are kept."""
    declarations = source.derived(Declarations)
    code, outline = declarations.code, declarations.outline
    is_mlirs = header.startswith("mlir")
    into.words.update(_WORD.findall(code.text) if is_mlirs else ())
    for name, scope, kind in _declared_in(declarations):
        path = outer + scope.path
        is_wanted = is_mlirs and path[:1] == ("mlir",)
        if (is_wanted or (path == ("llvm",) and kind in ("class", "forward"))) and not {"detail", "impl"} & set(path):
            into.names.add(Name(name, "::".join(path), kind, header))
    for start, end, *_ in code.directives if is_mlirs else ():
        if (included := _INCLUDE.match(code.spelling(start, end))) and included[1].endswith(".inc"):
            folders = source.project.include_folders if "/" in included[1] else [str(Path(source.path).parent)]
            text = "".join(Source(source.project, f"{folder}/{included[1]}").text for folder in folders)
            generated = Source(source.project, "generated.inc", chosen_passes(text, source.text))
            _read_header(into, header, generated, outer + outline.at(start).path)


def chosen_passes(generated: str, includer: str) -> str:
    """Many headers include one file of passes, and each takes its own."""
    defined = set(re.findall(r"#define (GEN_PASS_\w+)", includer))

    def section(found: re.Match[str]) -> str:
        is_chosen = any(found[1] == macro or found[1].startswith(macro + "_") for macro in defined)
        return found[0] if is_chosen else ""

    return re.sub(r"#ifdef (GEN_PASS_\w+)\n.*?#endif // \1\n", section, generated, flags=re.DOTALL)


def _declared_in(declarations: Declarations) -> Iterator[tuple[str, Scope, str]]:
    code, outline = declarations.code, declarations.outline
    done = 0
    for scope in (*outline.by_start.values(), None):
        if scope and (scope.start < done or scope.is_namespace):
            continue
        for found in _DECLARED.finditer(code.text, done, scope.start if scope else len(code.text)):
            around = outline.at(found.start())
            if found[1]:
                yield found[2].rpartition("::")[2], around, "using" if found[1] == "using" else "forward"
            elif (declared := declarations.at(found.start(), found[3])) and declared.role != "parameter":
                yield found[3], around, "other"
        if scope and scope.parent:
            done = scope.end
            if scope.kind is Kind.CLASS and "::" not in scope.name:
                yield scope.name, scope.parent, "class"
            elif enum := _ENUM.search(code.text, scope.head_start, scope.start):
                yield enum[1], scope.parent, "other"
