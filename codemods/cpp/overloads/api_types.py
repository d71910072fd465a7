"""The types of one LLVM: what its names stand for, and its classes' bases and members."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from codemods.cpp.overloads.terms import ADAPTOR, GENERATED_CLASS, PACK, UNKNOWN, WRITTEN_CLASS, Term, read_term
from codemods.upstream import Api, Declaration

Bindings = Mapping[str, Term]
"""Template arguments, by the name of their parameter."""

_UNBOUND: Bindings = MappingProxyType({})
_TYPE_KINDS = ("class", "enum", "alias", "using")
_HANDLES = {"mlir::OpState", "mlir::Type", "mlir::Attribute"}


class Member(NamedTuple):
    """A declaration, with the template arguments of the class that it was found in."""

    declaration: Declaration
    bindings: Bindings = _UNBOUND
    is_written: bool = True
    """False for a constructor that the compiler declares."""


class ApiTypes:
    """Reads the types in an API's declarations."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self._read: dict[object, Term] = {}
        self._definitions: dict[str, Declaration | None] = {}
        self._lineages: dict[object, list[Term]] = {}
        self._constructors: dict[Term, list[Member]] = {}
        self._operators: dict[str, list[Declaration]] = {}

    def definition(self, name: str) -> Declaration | None:
        """The class, enum or alias of this qualified name."""
        if name not in self._definitions:
            self._definitions[name] = None  # A cycle ends here.
            owner, _, word = name.rpartition("::")
            types = (each for each in self.api.members(owner, word) if each.kind in _TYPE_KINDS)
            self._definitions[name] = next(types, None)
        return self._definitions[name]

    def read(self, text: str, scope: str = "", bindings: Bindings = _UNBOUND) -> Term:
        """The type that `text` spells in a declaration of the class or namespace `scope`."""
        key = text, scope, *bindings.items()
        if key not in self._read:
            self._read[key] = UNKNOWN  # A cycle ends here.
            self._read[key] = read_term(text, lambda name, arguments: self._meaning(name, arguments, scope, bindings))
        return self._read[key]

    def type_in(self, member: Member, text: str) -> Term:
        """A type in a member's declaration. The member's own template parameters are unknown."""
        declaration, bindings = member.declaration, member.bindings
        if declaration.template:
            bindings = {**{each.name: UNKNOWN for each in declaration.template}, **bindings}
        return self.read(text, declaration.owner, bindings)

    def _meaning(self, name: str, arguments: tuple[Term, ...], scope: str, bindings: Bindings) -> Term:
        first = name.partition("::")[0]
        if first in bindings:
            return bindings[name] if first == name else UNKNOWN
        for prefix in ("mlir::", "", "llvm::", scope + "::"):
            if self.definition(prefix + name):
                return self.named(prefix + name, _unpacked(arguments), bindings)
        is_unread_class = (first in ("std", "llvm") and not name.endswith(("_t", "type"))) or name == "std::nullopt_t"
        return Term(name, _unpacked(arguments)) if is_unread_class else UNKNOWN

    def named(self, name: str, arguments: tuple[Term, ...] = (), outer: Bindings = _UNBOUND) -> Term:
        """The type of this qualified name. An alias is expanded."""
        definition = self.definition(name)
        if definition is None:
            return UNKNOWN
        if definition.kind == "using":
            is_circular = definition.type in (name, definition.name)
            return UNKNOWN if is_circular else self._meaning(definition.type, arguments, definition.owner, _UNBOUND)
        if definition.kind != "alias":
            return Term(definition.qualified_name, arguments)
        if name == "mlir::TypedValue":  # It chooses between two classes.
            is_plain = not arguments or arguments[0].name == "mlir::Type"
            return Term("mlir::Value") if is_plain else Term("mlir::detail::TypedValue", arguments[:1])
        own = len(definition.template)
        if own and not arguments:
            return UNKNOWN
        bindings = self.bindings(Term(name, arguments))
        inherited = {each: outer[each] for each in bindings if each in outer and not bindings[each].name}
        return self.read(definition.type, definition.owner, {**bindings, **inherited})

    def bindings(self, type: Term) -> Bindings:
        """The template arguments of a class or an alias, and of the class that it is nested in."""
        definition = self.definition(type.name)
        if definition is None:
            return {}
        outer = self.definition(definition.owner)
        parameters = (*(outer.template if outer else ()), *definition.template)
        bindings = {each.name: type.argument(index) for index, each in enumerate(parameters)}
        if parameters and parameters[-1].is_pack:
            bindings[parameters[-1].name] = Term(PACK, type.arguments[len(parameters) - 1 :])
        return bindings

    def bases(self, type: Term) -> Sequence[Term]:
        """The direct public bases."""
        if type.name in (WRITTEN_CLASS, GENERATED_CLASS):
            return type.arguments
        definition = self.definition(type.name)
        if definition is None or not definition.parameters:
            return ()
        bindings = self.bindings(type)
        return _unpacked([self.read(each.type, definition.owner, bindings) for each in definition.parameters])

    def lineage(self, type: Term) -> list[Term]:
        """The class and all its bases, depth first."""
        key = type.name, type.arguments
        if key not in self._lineages:
            found = self._lineages[key] = [Term(*key)]
            found += [each for base in self.bases(type) for each in self.lineage(base) if each.name != type.name]
        return self._lineages[key]

    def as_base(self, type: Term, *names: str) -> Term | None:
        """The class itself or the base that has one of these names, with its template arguments."""
        return next((each for each in self.lineage(type) if each.name in names), None)

    def members(self, type: Term, name: str) -> list[Member]:
        """What `object.name` finds, for an object of this class."""
        if type.name in (WRITTEN_CLASS, GENERATED_CLASS):
            return next(filter(None, (self.members(base, name) for base in type.arguments)), [])
        if type.name == ADAPTOR:  # It has the getters of its op, with types of its own.
            getters = self.api.declarations(type.arguments[0].name, name)
            return [Member(each._replace(type="")) for each in getters if not each.parameters]
        found = (each for each in self.api.members(type.name, name) if each.kind != "interface method")
        return [Member(each, self._bindings_of_base(type, each.owner)) for each in found]

    def _bindings_of_base(self, type: Term, base: str) -> Bindings:
        bindings = self.bindings(Term(base))
        return self.bindings(self.as_base(type, base) or Term(base)) if bindings else bindings

    def constructors(self, type: Term) -> list[Member]:
        """Those that the class declares or inherits. The implicit ones are left out."""
        type = Term(type.name, type.arguments)
        if type not in self._constructors:
            own = self.api.declarations(type.name, type.name.rpartition("::")[2])
            found = [Member(each, self.bindings(type)) for each in own if each.kind == "constructor"]
            self._constructors[type] = found
            if (bases := self.bases(type)) and self._inherits_constructors(type, bases[0], bool(found)):
                found += self.constructors(bases[0])
        return self._constructors[type]

    def _inherits_constructors(self, type: Term, base: Term, has_own: bool) -> bool:
        if not has_own and self.as_base(type, *_HANDLES):
            return True  # The index leaves out the `using` line that each generated class has.
        names = ("Base", "RangeBaseT", base.name.rpartition("::")[2])
        return any(each.kind == "using" for name in names for each in self.api.declarations(type.name, name))

    def conversion_operators(self, type: Term) -> Iterator[Member]:
        """Those of the class and its bases."""
        for each in self.lineage(type):
            if each.name not in self._operators:
                rows = self.api.store.at(self.api.position, "declarations", f"{each.name} operator ")
                declared = (Declaration.of_row(*row) for row in rows)
                self._operators[each.name] = [one for one in declared if one.name == f"operator {one.type}"]
            yield from (Member(operator, self.bindings(each)) for operator in self._operators[each.name])


def _unpacked(terms: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(each for term in terms for each in (term.arguments if term.name == PACK else (term,)))
