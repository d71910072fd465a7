"""Name lookup: what an unqualified name means at an offset."""

import re
from collections.abc import Iterator

from codemods.cpp.semantics.classes import Class, WrittenClass
from codemods.cpp.semantics.index import Index
from codemods.cpp.semantics.macros import macros_named
from codemods.cpp.semantics.namespaces import Namespaces, Path
from codemods.cpp.semantics.resolver import resolver_of
from codemods.cpp.semantics.types import Type
from codemods.cpp.text.code import Code
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import Kind, Scope
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.search import Prefixed
from codemods.preprocessor.includes import include_graph, includes_in

_BEFORE_A_CALL = (" return", "=", "(", ",", ";", "{", "}", "?", "<<", "||", " &&", "+", "-")
_PLAIN_ENUM = Prefixed("enum", r"(?<!\wenum)\b(?!\s+(?:class|struct)\b)[^;{}()]*\{")
_ANY_ENUM = Prefixed("enum", r"(?<!\wenum)\b[^;{}()]*\{([^{}]*)\}")
_ANNOUNCEMENTS = (
    *(Prefixed(keyword, r"\s+(\w+)\s*;") for keyword in ("class", "struct")),
    Prefixed("friend", r"\b[^;(){}]*[\s*&](\w+)\s*\([^;{}]*\{"),
)
_USING_ENUM = Prefixed("using", r"\s+enum\b")


def may_inherit_unseen(scope: Scope, offset: int) -> bool:
    """Whether this place may be in a class that has members which are not known here."""
    context = resolver_of(scope.code.source).context(offset)
    owners, function = list(context.owners()), scope.nearest(Kind.FUNCTION)
    if scope.nearest(Kind.EMBEDDED) or not all(owner.is_fully_known for owner in owners):
        return True
    return bool(function and function.qualifier and not owners and not context.is_namespace(function.qualifier))


def is_visible(scope: Scope, offset: int, name: str, *namespaces: str) -> bool:
    """Whether a bare `name` here surely finds the one in these namespaces, with nothing hiding it."""
    source = scope.code.source
    resolver = resolver_of(source)
    if (
        resolver.declarations.local(name, offset)
        or resolver.owner_declaring(name, offset)
        or may_inherit_unseen(scope, offset)
    ):
        return False
    visible = source.derived(Namespaces).visible(scope, offset)
    index = source.project.derived(Index)
    rivals = (each for each in index.globals(name, source) if each.code.source is not index.prelude)
    if any(each.scope.path in visible.namespaces and each.scope.path not in [("llvm",), ("mlir",)] for each in rivals):
        return False
    return any((each,) in visible.namespaces or (each, name) in visible.imports(name) for each in namespaces)


def project_classes_declaring(source: Source, name: str) -> Iterator[Class]:
    """The classes in this file and its headers that declare a member template of this name."""
    for file in include_graph(source.project).with_included(source):
        yield from file.derived_for(_classes_with_member_template, name)


def _classes_with_member_template(source: Source, name: str) -> list[Class]:
    if not _may_declare_method(source, name) or not source.holds("template"):
        return []
    declarations = source.derived(Declarations)
    members = filter(None, (declarations.at(offset, name) for offset in declarations.code.words(name)))
    return [WrittenClass(each.scope) for each in members if each.scope.kind is Kind.CLASS and each.template_parameters]


def is_declared_by_project(scope: Scope, offset: int, name: str) -> bool:
    """Whether a bare `name` here may be a variable, function, class or enumerator of the project's."""
    source = scope.code.source
    resolver = resolver_of(source)
    owner = resolver.owner_declaring(name, offset)
    if resolver.declarations.local(name, offset) or (
        owner and not all(each and each.is_upstream for each in owner.declarers(name))
    ):
        return True
    if macros_named(name, source) or any(name in outer.template_parameters for outer in scope.chain):
        return True
    if _may_come_from_using_enum(scope, name):
        return True
    visible = source.derived(Namespaces).visible(scope, offset)
    paths = _homes(source, name)
    classes = {
        up.definition.path
        for owner in resolver.context(offset).owners()
        for each in owner.instances
        for up in each.lineage
    }
    is_imported = any(imported[0] not in ("llvm", "mlir") for imported in visible.imports(name))
    return is_imported or any(path in visible.namespaces or path in classes for path in paths)


def _may_come_from_using_enum(scope: Scope, name: str) -> bool:
    source = scope.code.source
    if not any(each.is_namespace or each in scope.chain for each in source.derived(_scopes_using_an_enum)):
        return False
    together = include_graph(source.project).with_included(source)
    is_listed = any(name in file.derived(_words_in_enums) for file in together)
    return is_listed or name in source.project.derived(_tablegen_strings)


def _scopes_using_an_enum(source: Source) -> list[Scope]:
    outline = source.derived(Declarations).outline
    return [outline.at(found.start()) for found in _USING_ENUM.finditer(outline.code.text)]


def _words_in_enums(source: Source) -> set[str]:
    """The words inside the file's enums. A file of X-macros counts whole, since an enum may include it."""
    if source.path.endswith((".def", ".inc")):
        return set(source.words)
    return {word for found in _ANY_ENUM.finditer(source.text) for word in re.findall(r"\w+", found[1])}


def is_in_inner_namesake(scope: Scope, qualifier: str, name: str) -> bool:
    """Whether `llvm::name` finds the project's `acme::llvm::name` here, from inside `acme`."""
    if not scope.path or qualifier not in ("llvm::", "mlir::"):
        return False
    inner = [(*scope.path[:length], qualifier[:-2]) for length in range(1, len(scope.path) + 1)]
    return any(path in inner for path in _homes(scope.code.source, name))


def is_declared_in(source: Source, namespace: Path, name: str) -> bool:
    """Whether the project declares the name in this namespace, as far as the file can see, or may generate it."""
    if any((path[-len(namespace) :] if namespace else path) == namespace for path in _homes(source, name)):
        return True
    together = include_graph(source.project).with_included(source)
    return any(
        ".inc" in each.header for file in together for each in includes_in(file)
    ) and name in source.project.derived(_tablegen_strings)


def _tablegen_strings(project: Project) -> set[str]:
    return {word for source in project.sources(Language.TABLEGEN) for word in re.findall(r'"(\w+)"', source.text)}


def _homes(source: Source, name: str) -> list[Path]:
    """The namespaces and classes in which the project declares the name."""
    return source.derived_for(_find_homes, name)


def _find_homes(source: Source, name: str) -> list[Path]:
    index = source.project.derived(Index)
    paths = [each.scope.path for each in index.globals(name, source) if each.code.source is not index.prelude]
    paths += [each.path[:-1] for each in index.classes(name, source) if not each.is_upstream]
    return paths + [path for by_name in source.derived(_other_declarations) for path in by_name.get(name, ())]


def _other_declarations(source: Source) -> list[dict[str, list[Path]]]:
    files = include_graph(source.project).with_included(source)
    return [found for file in files for found in (file.derived(_enumerators), file.derived(_announced)) if found]


def _announced(source: Source) -> dict[str, list[Path]]:
    """By name, the project's namespaces that have a forward declaration or a friend function of that name."""
    paths: dict[str, list[Path]] = {}
    for pattern in _ANNOUNCEMENTS:
        if pattern.is_in(source.text):
            outline = source.derived(Declarations).outline
            for found in pattern.finditer(outline.code.text):
                scope = outline.at(found.start())
                home = scope.parent if found[0].startswith("friend") else scope
                if home and home.is_namespace and home.path[:1] not in (("mlir",), ("llvm",)):
                    paths.setdefault(found[1], []).append(home.path)
    return paths


def _enumerators(source: Source) -> dict[str, list[Path]]:
    """For each name, the namespaces and classes that a plain enum puts it into."""
    paths: dict[str, list[Path]] = {}
    if _PLAIN_ENUM.is_in(source.text):
        outline = source.derived(Declarations).outline
        for found in _PLAIN_ENUM.finditer(outline.code.text):
            for item in outline.code.items(found.end() - 1):
                paths.setdefault(outline.code.word_at(item.start), []).append(outline.at(found.start()).path)
    return paths


def is_project_method(project: Project, name: str, base: str = "") -> bool:
    """Whether any class of the project's, other than one derived from `base`, declares a method of this name."""
    return any(not owner or not owner.is_a(base) for owner in project.derived_for(_method_owners, name))


def _may_declare_method(source: Source, name: str) -> bool:
    """A quick test on the raw text: a declared name follows a type or a comment, and most calls do not."""
    mentions = Prefixed(name, rf"(?<=[\s*&]{name})\s*\(").finditer(source.text) if source.holds(name) else ()
    befores = (source.text[max(found.start() - 200, 0) : found.start()].rstrip() for found in mentions)
    return any(not before.endswith(_BEFORE_A_CALL) for before in befores)


def _method_owners(project: Project, name: str) -> list[Type | None]:
    return [
        resolver_of(source).this(offset)
        for source in project.sources_holding(name, Language.CPP, Language.TABLEGEN)
        if _may_declare_method(source, name) or source.holds(f'"{name}"')
        for offset in source.derived(Code).words(name)
        if _declares_method(source, offset, name)
    ]


def _declares_method(source: Source, offset: int, name: str) -> bool:
    found = source.derived(Declarations).at(offset, name)
    is_interface_method = source.text[offset - 1] == '"'
    return is_interface_method or (found is not None and found.role == "function" and not found.scope.is_namespace)
