"""Classes, from three origins: the project's C++, its TableGen, and MLIR's own headers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from codemods.cpp.text.code import Code
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.scopes import Kind, Outline, Scope
from codemods.engine.memo import Derives, lazy
from codemods.engine.project import Project, Source
from codemods.preprocessor.conditions import Conditions
from codemods.tablegen.ods import OpDefinition, Slot, camel_case, traits
from codemods.tablegen.records import Record
from codemods.tablegen.values import Dag
from codemods.upstream import FOREVER
from codemods.upstream.classes import MergedClass

_ALWAYS = range(FOREVER)


class Member(NamedTuple):
    """A method, field or alias of a class, or a free function."""

    role: str
    """`function`, `variable` or `alias`."""
    type: str
    template_parameters: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    """A function's parameters, as written. A default argument is cut down to its `=`."""

    def takes(self, count: int) -> bool:
        """Whether a call may have this many arguments."""
        required = sum(not each.endswith("=") and "..." not in each for each in self.parameters)
        return required <= count and (count <= len(self.parameters) or any("..." in each for each in self.parameters))

    @staticmethod
    def of(declaration: Declaration) -> Member:
        """The member that one of the project's declarations declares."""
        code = declaration.code
        parameters = parameters_at(code, code.after(declaration.name_end)) if declaration.role == "function" else ()
        return Member(declaration.role, declaration.type, tuple(declaration.template_parameters), parameters)

    @staticmethod
    def listed(role: str, type: str, template_parameters: list[str], parameters: list[str]) -> Member:
        """A member from the index of LLVM's API."""
        return Member(role, type, tuple(template_parameters), tuple(parameters))


def parameters_at(code: Code, opening: int) -> tuple[str, ...]:
    """The parameters in the parentheses at `opening`. A default argument is cut down to its `=`."""
    written = (code.compact(*item) for item in code.items(opening))
    return tuple("".join(each.partition("=")[:2]) for each in written if each != "void")


class Class(Derives):
    """A class, or an alias at namespace level."""

    project: Project
    path: tuple[str, ...]
    parameters: tuple[str, ...] = ()
    alias_of: str | None = None
    scope: Scope | None = None
    """Where it is written, if the project writes it."""
    record: Record | None = None
    """What it is generated from, if the project generates it."""
    is_upstream = False
    is_conditional = False
    """Whether it is written under an `#if`."""
    lifetime = _ALWAYS
    """The positions of the APIs that have it."""

    @lazy
    def bases(self) -> tuple[str, ...]:
        """The base classes, as they are written."""
        return ()

    @lazy
    def slots(self) -> tuple[Slot, ...] | None:
        """The operands, attributes, results and regions of an op or its adaptor. None for any other class."""
        return None

    @property
    def takes_optionals(self) -> bool:
        """Whether one of an op's own builders has an optional parameter."""
        return False

    def lifetime_of(self, member: str) -> range:
        """The positions of the APIs that have this member, or this slot if it starts with `$`."""
        return self.lifetime

    @property
    def name(self) -> str:
        """The unqualified name."""
        return self.path[-1]

    def members(self, name: str) -> list[Member]:
        """The members of this name that the class itself declares or generates. Inherited ones are left out."""
        return self.written_members(name) or self.accessors.get(name, [])

    def written_members(self, name: str) -> list[Member]:
        """Like `members`, without the accessors that are generated for an op."""
        return []

    @lazy
    def accessors(self) -> dict[str, list[Member]]:
        """The members that are generated for an op, by name."""
        if self.slots is None:
            return {}
        return _OF_EVERY_OP | {name: [member] for name, member in _op_members(self.name, self.slots)}


class WrittenClass(Class):
    """A class in the project's C++."""

    def __init__(self, scope: Scope) -> None:
        self.project = scope.code.source.project
        self.scope = self._body = scope
        self.path = scope.path
        self.parameters = tuple(scope.template_parameters)
        self.bases = tuple(scope.bases)
        self.is_conditional = _is_conditional(scope.code, scope.start)

    def written_members(self, name: str) -> list[Member]:
        return _written_members(self._body, name)


class WrittenAlias(Class):
    """A namespace-level alias in the project's C++."""

    def __init__(self, declaration: Declaration) -> None:
        self.project = declaration.code.source.project
        self.scope = declaration.scope
        self.path = (*declaration.scope.path, declaration.name)
        self.parameters = tuple(declaration.template_parameters)
        self.alias_of = declaration.type
        self.is_conditional = _is_conditional(declaration.code, declaration.offset)


def _is_conditional(code: Code, offset: int) -> bool:
    return bool(code.source.derived(Conditions).needed_for(offset))


class GeneratedClass(Class):
    """A class that is generated from the project's TableGen."""

    def __init__(self, record: Record, path: tuple[str, ...]) -> None:
        self.project = record.source.project
        self.record = self._record = record
        self.path = path
        self.ancestors = record.ancestors

    @lazy
    def bases(self) -> tuple[str, ...]:
        return tuple(_generated_bases(self._record))

    @lazy
    def slots(self) -> tuple[Slot, ...] | None:
        return tuple(OpDefinition(self._record).slots) if "Op" in self.ancestors else None

    @property
    def takes_optionals(self) -> bool:
        return any("ptional<" in type for types in OpDefinition(self._record).builders for type in types)

    @lazy
    def _extra_text(self) -> str:
        return self._record.text("extraClassDeclaration") + self._record.text("extraSharedClassDeclaration")

    @lazy
    def extra_declarations(self) -> Scope:
        return self.project.derived_for(_class_body, self._extra_text)

    @lazy
    def generated_members(self) -> dict[str, list[Member]]:
        record = self._record
        returned = {method.text("name"): method.text("returnType") for method in record.records("methods")}
        for option in record.records("options"):
            returned[option.text("cppName")] = "::mlir::Pass::Option"
        if isinstance(parameters := record["parameters"], Dag):
            for type, name in parameters.arguments:
                returned["get" + camel_case(name)] = type.text("cppType") if isinstance(type, Record) else str(type)
        return {name: [Member("function", type)] for name, type in returned.items()}

    def written_members(self, name: str) -> list[Member]:
        written = _written_members(self.extra_declarations, name) if name in self._extra_text else []
        return written or self.generated_members.get(name, [])


def _class_body(project: Project, text: str) -> Scope:
    """Many records inherit the same declarations, so each text is read once."""
    return Source(project, "extra.h", f"struct _ {{{text}}};").derived(Outline).at(10)


class Adaptor(Class):
    """An op's generated adaptor class."""

    def __init__(self, op: Class) -> None:
        self.project = op.project
        self.path = (*op.path[:-1], op.name + "Adaptor")
        self.slots = tuple(slot for slot in op.slots or () if slot.role not in ("result", "successor"))
        self.is_upstream = op.is_upstream
        self.op = op

    def lifetime_of(self, member: str) -> range:
        return self.op.lifetime_of(member)

    @lazy
    def accessors(self) -> dict[str, list[Member]]:
        untyped = (slot._replace(value_type="") if slot.role == "operand" else slot for slot in self.slots or ())
        return {name: [member] for name, member in (*_slot_members(untyped), _returns("getOperands", "ValueRange"))}


class UpstreamClass(Class):
    """A class from the index of LLVM's API."""

    is_upstream = True

    def __init__(self, project: Project, listed: MergedClass) -> None:
        self.project = project
        self.path = tuple(listed.name.split("::"))
        self.parameters = listed.parameters
        self.bases = listed.bases
        self.alias_of = listed.alias_of
        self.lifetime = listed.lifetime
        self._listed = listed

    @lazy
    def slots(self) -> tuple[Slot, ...] | None:
        slots = self._listed.slots
        return None if slots is None else tuple(Slot(*slot) for slot in slots)

    def written_members(self, name: str) -> list[Member]:
        return [Member.listed(*overload) for overload in self._listed.overloads(name)]

    @property
    def takes_optionals(self) -> bool:
        return self._listed.takes_optionals

    def lifetime_of(self, member: str) -> range:
        return self._listed.lifetime_of(member)


class PreludeClass(WrittenClass):
    """A class of the standard library, LLVM or MLIR, as `prelude.h` describes or amends it."""

    is_upstream = True

    def __init__(self, scope: Scope, listed: Iterable[Class]) -> None:
        super().__init__(scope)
        self._listed = next((each for each in listed if each.path == self.path and not each.alias_of), None)
        if self._listed:
            self.bases = self.bases or self._listed.bases
            self.slots = self._listed.slots

    def written_members(self, name: str) -> list[Member]:
        return super().written_members(name) or (self._listed.written_members(name) if self._listed else [])


def _written_members(body: Scope, name: str) -> list[Member]:
    if not (mentions := body.code.words(name, body.start, body.end)):
        return []
    code, declarations = body.code, body.code.source.derived(Declarations)
    if found := declarations.members(name, body):
        return [Member.of(each) for each in found]
    # A return type such as `enable_if_t<a || b, T>` cannot be told from a comparison, but only methods stand here.
    methods = (at for at in mentions if declarations.outline.at(at) is body)
    parentheses = (
        code.after(at + len(name)) for at in methods if code.preceded_by(at, ">") and not code.preceded_by(at, "->")
    )
    return [Member("function", "", (), parameters_at(code, at)) for at in parentheses if code.text[at] == "("]


def classes_written_in(source: Source, name: str, offsets: Iterable[int]) -> Iterator[Class]:
    """The classes and aliases that are defined at these occurrences of a name."""
    declarations = source.derived(Declarations)
    code, outline = declarations.code, declarations.outline
    for offset in offsets:
        if not code.text.startswith(name, offset):
            continue
        body = outline.by_start.get(code.text.find("{", offset))
        if body and body.head_start <= offset and body.kind is Kind.CLASS and body.path[-1] == name:
            yield WrittenClass(body)
        elif (found := declarations.at(offset, name)) and found.role == "alias" and found.scope.is_namespace:
            yield WrittenAlias(found)


def _generated_bases(record: Record) -> Iterator[str]:
    kinds = record.ancestors
    if kinds & {"Op", "OpInterface"}:
        yield "::mlir::OpState"
    elif "Dialect" in kinds:
        yield "::mlir::Dialect"
    elif "PassBase" in kinds:
        yield record.text("baseClass")
    else:
        yield record.text("cppBaseClassName") or ("::mlir::Attribute" if "Attr" in kinds else "::mlir::Type")
    for trait in traits(record):
        if name := trait.text("cppInterfaceName", "trait"):
            yield f"{trait.text('cppNamespace')}::{name}"


@cache
def _returns(name: str, mlir_type: str) -> tuple[str, Member]:
    return name, Member("function", "::mlir::" + mlir_type)


_OF_EVERY_OP = {
    name: [member]
    for name, member in (
        ("FoldAdaptor", Member("alias", "::mlir::FoldAdaptor")),
        *(_returns("getOperand", "Value"), _returns("getOperands", "OperandRange")),
        *(_returns("getResult", "Value"), _returns("getResults", "ResultRange")),
        *(_returns("getOperandTypes", "TypeRange"), _returns("getResultTypes", "TypeRange")),
    )
}


def _op_members(class_name: str, slots: tuple[Slot, ...]) -> Iterator[tuple[str, Member]]:
    yield "Adaptor", Member("alias", class_name + "Adaptor")
    yield "create", Member("function", class_name)
    results = [slot for slot in slots if slot.role == "result"]
    if len(results) == 1 and results[0].arity == "one":
        yield "getType", Member("function", results[0].value_type or "::mlir::Type")
    yield from _slot_members(slots)


def _slot_members(slots: Iterable[Slot]) -> Iterator[tuple[str, Member]]:
    """The accessors with the `get` prefix and without it: code may be on either side of that change."""
    for slot in slots:
        if slot.arity == "variadic":
            type = "::mlir::OperandRange" if slot.role in ("operand", "result") else ""
        elif slot.role in ("operand", "result"):
            type = f"::mlir::TypedValue<{slot.value_type or '::mlir::Type'}>"
        else:
            type = {"region": "::mlir::Region &", "successor": "::mlir::Block *"}.get(slot.role, slot.value_type)
        if not slot.name.isidentifier():
            continue
        for getter in (slot.name, slot.getter):
            yield getter, Member("function", type)
            if slot.role == "attribute":
                yield getter + "Attr", Member("function", slot.storage_type)
                yield _returns(getter + "AttrName", "StringAttr")
