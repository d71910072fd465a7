"""Resolves a written type to the classes that it may mean. `None` is "unknown" throughout."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from codemods.cpp.semantics.class_lookup import classes_meant
from codemods.cpp.semantics.classes import Class, Member, WrittenClass
from codemods.cpp.semantics.index import Index, classes_hosting
from codemods.cpp.semantics.namespaces import Path, opened_namespaces
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import Kind, Scope
from codemods.cpp.text.type_names import Part, alias_names, parse_type
from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.preprocessor.includes import include_graph
from codemods.upstream import Api, history_of

_IS_FOR_SEVERAL_TYPES = re.compile(r"enable_if_t<\(sizeof\.\.\.\(\w+\) > 1\)").search
_MAX_DEPTH = 24
_TABLEGEN = Language.TABLEGEN


class Type(NamedTuple):
    """The static type of an expression or a declaration."""

    name: str
    """The qualified name, without template arguments. As written if no class is known; empty if it is ambiguous."""
    instances: tuple[Instance, ...] = ()
    """The classes that the name may mean. If there are several, an answer must hold for each."""
    pointers: int = 0
    is_reference: bool = False
    is_foreign: bool = False
    """Whether no class is known, and the name is in a namespace that is not LLVM's, MLIR's or `std`."""

    @property
    def short_name(self) -> str:
        """The name without namespaces."""
        return self.name.rpartition("::")[2]

    @property
    def classes(self) -> list[Class]:
        """The classes that the name may mean."""
        return [instance.definition for instance in self.instances]

    @property
    def is_fully_known(self) -> bool:
        """Whether the class and all its bases were found."""
        return bool(self.instances) and all(instance.is_fully_known for instance in self.instances)

    @property
    def lineage(self) -> list[Class]:
        """Its classes and all their bases."""
        return [up.definition for instance in self.instances for up in instance.lineage]

    def has_upstream(self, member: str, api: Api) -> bool:
        """Whether MLIR gives it a member of this name, other than an op's accessor, in an API."""
        return any(
            each.is_upstream and each.written_members(member) and api.is_in(each.lifetime_of(member))
            for each in self.lineage
        )

    def is_a(self, *short_names: str) -> bool:
        """Whether it is, or derives from, one of these classes."""
        if not self.instances:
            return self.short_name in short_names
        return all(not instance.ancestor_names.isdisjoint(short_names) for instance in self.instances)

    def is_llvm(self, *short_names: str) -> bool:
        """Like `is_a`, for classes of LLVM, MLIR and C++ itself. A namesake from elsewhere does not count."""
        if not self.instances:
            return self.short_name in short_names and not self.is_foreign
        return all(not instance.llvm_ancestor_names.isdisjoint(short_names) for instance in self.instances)

    def derives_from(self, path: Path) -> bool | None:
        """Whether it is, or derives from, the class of this name, which may lack outer namespaces. None if unknown."""
        if not self.instances:
            is_class = self.short_name[:1].isupper() and self.short_name != path[-1]
            return None if is_class else _is_same_name(tuple(self.name.split("::")), path)
        answers = {instance.derives_from(path) for instance in self.instances}
        return answers.pop() if len(answers) == 1 else None

    def may_be_a(self, short_name: str) -> bool:
        """Like `is_a`, but also true if a base is unknown, or if only some of its possible classes fit."""
        return not self.is_fully_known or any(short_name in instance.ancestor_names for instance in self.instances)

    def argument(self, index: int) -> Type | None:
        """The template argument at `index`."""
        return either([instance.argument(index) for instance in self.instances])

    def member(self, name: str, arguments: Sequence[Type | None] = (), count: int | None = None) -> Type | None:
        """The type of a field or an alias, or the return type of a method.

        `arguments` are a method's template arguments, and `count` is the number of arguments in its call.
        """
        return either([instance.member(name, arguments, count) for instance in self.instances])

    def declarers(self, name: str) -> list[Class | None]:
        """For each class that this may be, the class or base that declares the member."""
        return [found.definition if (found := each.declarer(name)) else None for each in self.instances]

    def dereferenced(self) -> Type | None:
        """The type of `*value`."""
        if self.pointers:
            return self._replace(pointers=self.pointers - 1, is_reference=True)
        return self.member("pointee")

    def element(self) -> Type | None:
        """The type of the items of a range or an array."""
        if self.pointers:
            return self.dereferenced()
        iterator = None if self.member("element") else self.member("begin")
        return iterator.dereferenced() if iterator else self.member("element")


def _is_same_name(one: Path, other: Path) -> bool:
    """Whether two names agree, if either may lack outer namespaces. `mlir::X` and `llvm::X` count as one class."""
    shared = min(len(one), len(other))
    are_roots = len(one) == len(other) == 2 and {one[0], other[0]} == {"mlir", "llvm"}
    return one[-shared:] == other[-shared:] or (are_roots and one[1] == other[1])


def _unread_type(project: Project, path: Path) -> Type:
    is_plain = len(path) == 1 or path[0] in ("llvm", "mlir", "std")
    may_be_llvms = is_plain or history_of(project).is_mlir_namespace(path[:1])
    return Type("::".join(path), is_foreign=not may_be_llvms)


def either(types: Iterable[Type | None]) -> Type | None:
    """A type that stands for any one of `types`. None if one is unknown, or if they cannot be merged."""
    listed = list(types)
    merged = listed[0] if listed else None
    for other in listed[1:]:
        if merged is None or other is None or merged.pointers != other.pointers:
            return None
        if merged.name != other.name and not (merged.instances and other.instances):
            return None
        instances = tuple(dict.fromkeys(merged.instances + other.instances))
        name = merged.name if merged.name == other.name else ""
        merged = Type(name, instances, merged.pointers, merged.is_reference and other.is_reference, merged.is_foreign)
    return merged


class Instance:
    """A class with its template arguments."""

    def __init__(self, definition: Class, arguments: Sequence[str] = (), given: Context | None = None) -> None:
        self.definition = definition
        self._arguments = arguments
        self._given = given
        self._resolved: dict[int, Type | None] = {}
        self._declarers: dict[str, Instance | None] = {}
        self._members: dict[object, Type | None] = {}

    def argument(self, index: int) -> Type | None:
        if index not in self._resolved and self._given and index < len(self._arguments):
            self._resolved[index] = None  # Stops the recursion on a cyclic definition.
            self._resolved[index] = self._given.resolve(self._arguments[index])
        return self._resolved.get(index)

    @lazy
    def context(self) -> Context:
        """The context in which the names in the class are resolved."""
        definition = self.definition
        # Inside its own body, a template's parameters are whatever its users give.
        parameters = () if isinstance(definition, WrittenClass) and not self._given else definition.parameters
        bindings = {name: partial(self.argument, index) for index, name in enumerate(parameters)}
        scope = definition.scope
        depth = self._given.depth + 1 if self._given else 0
        return Context(definition.project, definition.path, scope, scope.end if scope else 0, bindings, None, depth)

    @lazy
    def aliased(self) -> Type | None:
        """The type that an alias stands for."""
        self.aliased = None  # Stops the recursion on a cyclic definition.
        return self.context.resolve(self.definition.alias_of or "")

    @lazy
    def bases(self) -> list[Type | None]:
        self.bases = []  # Stops the recursion on a cyclic definition.
        return [self.context.resolve(base) for base in self.definition.bases]

    @lazy
    def lineage(self) -> list[Instance]:
        """This class and all its bases, depth first."""
        self.lineage = [self]  # Resolving a base may ask for it.
        # A template may derive from itself, and a base's name may fit many classes. So each is visited once.
        found: dict[object, Instance] = {}
        stack = [self]
        while stack:
            current = stack.pop()
            key = current.definition, *current._arguments
            if key not in found:
                found[key] = current
                stack += reversed([each for base in current.bases if base for each in base.instances])
        return list(found.values())

    @lazy
    def ancestor_names(self) -> set[str]:
        unread = (base.short_name for each in self.lineage for base in each.bases if base)
        return {self.definition.name, *unread}

    @lazy
    def llvm_ancestor_names(self) -> set[str]:
        unread = (base for each in self.lineage for base in each.bases if base and not base.instances)
        names = {base.short_name for base in unread if not base.is_foreign}
        return names | {each.definition.name for each in self.lineage if each.definition.is_upstream}

    @lazy
    def is_fully_known(self) -> bool:
        return all(base and base.instances for each in self.lineage for base in each.bases)

    def derives_from(self, path: Path) -> bool | None:
        for each in self.lineage:
            if len(each.definition.path) >= len(path) and _is_same_name(each.definition.path, path):
                return True
        unread = [(each, base) for each in self.lineage for base in each.bases if not (base and base.instances)]
        if any(base and base.derives_from(path) for _, base in unread):
            return True
        return False if all(heir.definition.is_upstream for heir, _ in unread) else None

    def declarer(self, name: str) -> Instance | None:
        """The first class of the lineage that declares the member."""
        if name not in self._declarers:
            self._declarers[name] = next((each for each in self.lineage if each.definition.members(name)), None)
        return self._declarers[name]

    def member(self, name: str, arguments: Sequence[Type | None] = (), count: int | None = None) -> Type | None:
        key = name, count, *arguments
        if key not in self._members:
            self._members[key] = None  # Stops the recursion on a cyclic definition.
            if declarer := self.declarer(name):
                context = declarer.context.copy()
                context.owner = declarer
                overloads = declarer.definition.members(name)
                fitting = [each for each in overloads if count is None or each.takes(count)]
                self._members[key] = context.result(fitting or overloads, arguments)
        return self._members[key]


class Context:
    """A place from which names are looked up."""

    def __init__(
        self,
        project: Project,
        path: Path,
        scope: Scope | None = None,
        offset: int = 0,
        bindings: Mapping[str, Callable[[], Type | None]] = {},
        owner: Instance | None = None,
        depth: int = 0,
    ) -> None:
        self.project = project
        self.path = path
        self.scope = scope
        self.offset = offset
        self.bindings = bindings
        """The template arguments, by parameter. They are resolved lazily, since most are never needed."""
        self.owner = owner
        self.depth = depth

    @staticmethod
    def at(scope: Scope, offset: int) -> Context:
        """The context of an offset in a scope."""
        source = scope.code.source
        hosts = owners_at(scope, offset) if source.language is _TABLEGEN else ()
        return Context(source.project, hosts[0].classes[0].path if hosts else scope.path, scope, offset)

    def copy(self) -> Context:
        return Context(self.project, self.path, self.scope, self.offset, self.bindings, self.owner, self.depth)

    def result(self, overloads: Sequence[Member], arguments: Sequence[Type | None]) -> Type | None:
        """The return type that the overloads share, given a call's template arguments."""
        fitting = [each for each in overloads if bool(each.template_parameters) == bool(arguments)] or overloads
        if len(arguments) == 1 and len(fitting) > 1:
            fitting = [each for each in fitting if not _IS_FOR_SEVERAL_TYPES(each.type)]
        return either([self.binding(each.template_parameters, arguments).resolve(each.type) for each in fitting])

    def binding(self, parameters: Sequence[str], arguments: Sequence[Type | None]) -> Context:
        """This context, with template parameters bound to arguments."""
        if not parameters:
            return self
        given = dict(zip(parameters, arguments, strict=False))
        bound = self.copy()
        bound.bindings = {**self.bindings, **{name: partial(given.get, name) for name in parameters}}
        return bound

    def resolve(self, text: str) -> Type | None:
        """The type that `text` names here."""
        parts, pointers, is_reference = parse_type(text)
        if not parts or self.depth > _MAX_DEPTH or parts[0][0] in ("auto", "decltype") or "$$" in text:
            return None
        deeper = self.copy()
        deeper.depth += 1
        is_global = text.lstrip().startswith("::")
        nearby = () if is_global else deeper._nearby(parts[0][0], parts[0][1])
        type, rest = (nearby[0], parts[1:]) if nearby else deeper._qualified(parts)
        for name, arguments in rest:
            type = type and type.member(name, [deeper.resolve(argument) for argument in arguments])
        if type and (pointers or is_reference):
            return Type(type.name, type.instances, type.pointers + pointers, is_reference, type.is_foreign)
        return type

    def is_namespace(self, name: str) -> bool:
        """Whether this file, or one that it includes, opens a namespace of this name."""
        source, last = self.source, name.rpartition("::")[2]
        sources = include_graph(self.project).with_included(source) if source else ()
        return any(last in each.derived(opened_namespaces) for each in sources)

    def _nearby(self, name: str, arguments: Sequence[str]) -> tuple[Type | None] | tuple[()]:
        """Resolves a template or macro parameter, or a local or member alias. Empty for any other name."""
        if name in self.bindings:
            return (self.bindings[name](),)
        is_own_alias = False
        if scope := self.scope:
            if name in scope.placeholders:
                return (self.project.derived(template_argument_finder)(scope.placeholders[name], name),)
            source = scope.code.source
            is_own_alias = name in source.derived(alias_names)
            local = is_own_alias and source.derived(Declarations).local(name, self.offset)
            if local and local.role == "alias" and local.offset < self.offset:
                at_alias = self.copy()
                at_alias.offset = local.offset
                return (at_alias.resolve(local.type),)
        if not is_own_alias and name not in self.project.derived(Index).alias_names:
            return ()
        for owner in (self.owner,) if self.owner else [each for type in self.owners() for each in type.instances]:
            declarer = owner.declarer(name)
            if declarer and declarer.definition.members(name)[0].role == "alias":
                return (owner.member(name, [self.resolve(argument) for argument in arguments]),)
        return ()

    def owners(self) -> Sequence[Type]:
        """The enclosing classes, innermost first."""
        return owners_at(self.scope, self.offset)

    def _qualified(self, parts: Sequence[Part]) -> tuple[Type | None, Sequence[Part]]:
        """The longest prefix that names a class, and the rest."""
        names = tuple(name for name, _ in parts)
        for length in range(len(parts), 0, -1):
            if found := classes_meant(self.project, names[:length], self.path, self.scope, self.offset):
                arguments = parts[length - 1][1]
                if len(found) == 1 and not arguments and not found[0].alias_of:
                    return found[0].derived(_plain_type), parts[length:]
                instances = [self._instance(definition, arguments) for definition in found]
                meanings = [each.aliased for each in instances if each.definition.alias_of]
                if len(meanings) == len(instances):
                    return either(meanings), parts[length:]
                classes = tuple(each for each in instances if not each.definition.alias_of)
                name = "::".join(classes[0].definition.path) if len(classes) == 1 else "::".join(names[:length])
                return Type(name, classes), parts[length:]
        return _unread_type(self.project, names), ()

    @property
    def source(self) -> Source | None:
        return self.scope.code.source if self.scope else None

    def _instance(self, definition: Class, arguments: Sequence[str]) -> Instance:
        return (
            Instance(definition, arguments, self)
            if arguments and not definition.record
            else definition.derived(_plain_instance)
        )


def template_argument_finder(project: Project) -> Callable[[Scope, str], Type | None]:
    """Finds the type that a template parameter stands for. That needs expression types, so `Resolver` provides it."""
    return lambda template, parameter: None


def _plain_type(definition: Class) -> Type:
    return Type("::".join(definition.path), (definition.derived(_plain_instance),))


def _plain_instance(definition: Class) -> Instance:
    return Instance(definition)


def owners_at(scope: Scope | None, offset: int) -> Sequence[Type]:
    """The classes that enclose an offset, innermost first."""
    while scope and not scope.start < offset < max(scope.end, scope.start + 2):  # An empty body has one place too.
        scope = scope.parent
    return scope.derived(owners_inside) if scope else ()


def owners_inside(scope: Scope) -> Sequence[Type]:
    """The classes that enclose a scope's contents, innermost first."""
    outer = owners_at(scope.parent, scope.start)
    return (own, *outer) if (own := _enclosing_class(scope)) else outer


def _enclosing_class(scope: Scope) -> Type | None:
    """The class whose body, or whose out-of-line method, is exactly this scope."""
    classes: Sequence[Class] = ()
    if scope.kind is Kind.CLASS:
        classes = [WrittenClass(scope)]
    elif scope.kind is Kind.EMBEDDED and scope.code.source.language is Language.TABLEGEN:
        classes = classes_hosting(scope.code.source, scope.start)
    elif scope.kind is Kind.FUNCTION and scope.qualifier and scope.parent:
        found = Context.at(scope.parent, scope.head_start).resolve(scope.qualifier)
        return found if found and found.instances else None
    instances = tuple(each.derived(_plain_instance) for each in classes)
    return Type("::".join(classes[0].path), instances) if classes else None
