"""Reads an `Api` from an LLVM folder. Nothing in the folder is run or written."""

from collections.abc import Iterator
from pathlib import Path

from codemods import upstream
from codemods.engine.project import Project
from codemods.indexer.classes import class_rows, function_rows
from codemods.indexer.cpp_api import COVERED, CppApi
from codemods.indexer.layout import Layout
from codemods.indexer.names import read_names
from codemods.indexer.records import record_stubs
from codemods.indexer.tablegen_api import tablegen_declarations
from codemods.upstream import Api, Apis, Declaration, History
from codemods.upstream.store import Rows

_WRITTEN_BY_HAND = "mlir/IR/PDLPatternMatch.h.inc"


def read_api(name: str, *folders: Path) -> Api:
    """The folders are an install, a source checkout, or a source checkout and its build folder."""
    layout = Layout(*folders)
    project = project_of(layout)
    return Api.of(name, {**declaration_tables(layout, project), **resolver_tables(layout, project)})


def project_of(layout: Layout) -> Project:
    """MLIR's own files as a project, which knows no other LLVM."""
    paths = [path for name, path in layout.headers.items() if name.startswith("mlir/")]
    if extra := layout.find(_WRITTEN_BY_HAND):
        paths.append(extra.resolve())
    project = Project([str(each) for each in paths], include_folders=[str(each) for each in layout.include_folders])
    nothing = History()
    upstream.set_apis(project, Apis(nothing, nothing.at(0)))
    return project


def declaration_tables(layout: Layout, project: Project) -> dict[str, Rows]:
    cpp = CppApi(layout)
    headers = {str(path): name for name, path in layout.headers.items()}
    declarations = [*cpp.declarations, *tablegen_declarations(project, headers, cpp), *_files(layout)]
    return {"declarations": [each.as_row() for each in declarations], "unread": cpp.unread.items()}


def _files(layout: Layout) -> Iterator[Declaration]:
    yield from (Declaration("header", name, "header") for name in layout.headers if COVERED.match(name))
    yield from (Declaration("library", name, "library") for name in layout.libraries)


def resolver_tables(layout: Layout, project: Project) -> dict[str, Rows]:
    """What the readers of a user's project need: names, includes, and classes and records in their own terms."""
    names = read_names(layout, project)
    classes, members = class_rows(project)
    return {
        "classes": classes,
        "members": members,
        "functions": list(function_rows(project)),
        "records": [(name, stub) for (_, name), stub in dict(record_stubs(project)).items()],
        "headers": [(header, " ".join(includes)) for header, includes in names.includes.items()],
        "names": [(each.name, f"{each.namespace} {each.kind} {each.header}") for each in names.names],
        "libraries": [(each, "") for each in layout.libraries],
        "words": [(each, "") for each in names.words],
    }
