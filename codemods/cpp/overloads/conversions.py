"""Whether a value of one type converts to another, and which overload a list of arguments chooses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from codemods.cpp.overloads.api_types import ApiTypes, Member
from codemods.cpp.overloads.terms import (
    BRACES,
    FUNCTION,
    GENERATED_CLASS,
    NUMBERS,
    UNKNOWN,
    ZERO,
    Term,
    parse_term,
)
from codemods.engine.memo import lazy
from codemods.upstream import Declaration
from codemods.upstream.brackets import flattened, split_list

_NULL, _NO_VALUE = "std::nullptr_t", "std::nullopt_t"
_CALLABLES = ("std::function", "llvm::function_ref", "llvm::unique_function")
_OPTIONALS = ("std::optional", "llvm::Optional")
_POINTERS = ("std::unique_ptr", "std::shared_ptr")
_TUPLES = ("std::pair", "std::tuple")
_VIEWS = ("llvm::ArrayRef", "llvm::MutableArrayRef")
_ARRAYS = ("llvm::ArrayRef", "llvm::SmallVectorImpl", "std::vector", "std::array", "std::initializer_list")
_KNOWN_WITHOUT_INDEX = NUMBERS.union(
    (FUNCTION, GENERATED_CLASS, ZERO, _NULL, _NO_VALUE, "void", "std::string", "std::string_view"),
    *(_CALLABLES, _OPTIONALS, _POINTERS, _TUPLES, _ARRAYS),
)
_CONDITION = re.compile(r"enable_if(?:_t)?<(.*)>")
_TRAIT = re.compile(r"(!?)std::is_(constructible|convertible|base_of|same)(?:_v)?<(.*)>(?:::value)?")


class Fit(IntEnum):
    """How well a value fits a type. From `CONVERTED` up, it surely does."""

    NEVER = 0
    MAYBE = 1
    CONVERTED = 2
    """Through a constructor or a conversion operator."""
    STANDARD = 3
    """As a base class, or as another kind of number or pointer."""
    EXACT = 4

    @property
    def is_sure(self) -> bool:
        """Whether the compiler is known to accept it."""
        return self > Fit.MAYBE


class Overload(NamedTuple):
    """A function that may take a call's arguments."""

    member: Member
    fits: tuple[Fit, ...]
    """One for each argument."""

    @property
    def declaration(self) -> Declaration:
        """As the index has it."""
        return self.member.declaration

    @property
    def fit(self) -> Fit:
        """That of the argument that fits worst."""
        return min(self.fits, default=Fit.EXACT)


class Conversions(ApiTypes):
    """The implicit conversions of one LLVM. Those of the standard library's classes are described here."""

    def overloads(self, members: Iterable[Member], arguments: Sequence[Term]) -> list[Overload]:
        """Those that may take the arguments, best first."""
        viable = []
        for member in members:
            if member.declaration.takes(len(arguments)) and "deleted" not in member.declaration.specifiers:
                fits = []
                for argument, parameter in zip(arguments, self.parameter_types(member, len(arguments)), strict=True):
                    fits.append(self.fit(argument, parameter))
                    if not fits[-1]:
                        break
                else:
                    viable.append(Overload(member, tuple(fits)))
        return sorted(viable, key=lambda each: (each.fit.is_sure, sum(each.fits)), reverse=True)

    def parameter_types(self, member: Member, count: int) -> list[Term]:
        """The types of the first `count` parameters. Those of a pack are unknown."""
        fixed = [each for each in member.declaration.parameters[:count] if not each.is_pack]
        return [self.type_in(member, each.type) for each in fixed] + [UNKNOWN] * (count - len(fixed))

    def fit(self, given: Term, wanted: Term) -> Fit:
        """How a value initializes a parameter or a variable."""
        if (known := self._known_fits.get((given, wanted))) is None:
            self._known_fits[given, wanted] = Fit.NEVER  # A cycle ends here.
            known = self._known_fits[given, wanted] = self._fit(given, wanted)
        return known

    @lazy
    def _known_fits(self) -> dict[tuple[Term, Term], Fit]:
        return {}

    def _fit(self, given: Term, wanted: Term) -> Fit:
        standard = self._standard(given, wanted)
        if standard.is_sure:
            return standard
        ways = [*self._by_operator(given, wanted), *self._by_constructor(given, wanted)]
        return max(standard, min(max(ways, default=Fit.NEVER), Fit.CONVERTED))

    def same(self, one: Term, other: Term) -> Fit:
        """Whether two types are the same: `EXACT`, `MAYBE` or `NEVER`."""
        if not one.name or not other.name:
            return Fit.MAYBE
        if one.name != other.name or one.pointers != other.pointers:
            is_unsure = not (self._is_known(one) and self._is_known(other) and one.is_exact and other.is_exact)
            return Fit.MAYBE if is_unsure and one.pointers == other.pointers else Fit.NEVER
        if one.name == FUNCTION and len(one.arguments) != len(other.arguments):
            return Fit.NEVER
        return min(map(self.same, one.arguments, other.arguments), default=Fit.EXACT)

    def identical(self, one: Term, other: Term) -> Fit:
        """Like `same`, for two parameters. References count, and so does the `const` of what is referred to."""
        if one.name and other.name and one.is_exact and other.is_exact:
            is_indirect = one.reference or one.pointers
            if one.reference != other.reference or (is_indirect and one.is_const != other.is_const):
                return Fit.NEVER
        return self.same(one, other)

    def _is_known(self, type: Term) -> bool:
        """Whether all the type's bases and conversions are known."""
        if type.name in _KNOWN_WITHOUT_INDEX:
            return True
        return self.definition(type.name) is not None

    def _is_enum(self, type: Term, is_scoped: bool) -> bool:
        found = self.definition(type.name)
        return found is not None and found.kind == "enum" and ("scoped" in found.specifiers) == is_scoped

    def _standard(self, given: Term, wanted: Term) -> Fit:
        """The conversions that need no constructor or operator."""
        if not given.name or not wanted.name or given.name == BRACES:
            return Fit.MAYBE
        if wanted.reference == "&" and not wanted.is_const:
            if given.is_exact and (given.reference != "&" or (given.is_const and not given.pointers)):
                return Fit.NEVER
            return self._as_base(given, wanted)
        if wanted.name == FUNCTION:
            return Fit.MAYBE if given.name in (FUNCTION, _NULL, ZERO) or not self._is_known(given) else Fit.NEVER
        if given.pointers or wanted.pointers:
            return self._pointer(given, wanted)
        if wanted.name in NUMBERS and given.name != wanted.name:
            if given.name in NUMBERS or given.name == ZERO or self._is_enum(given, is_scoped=False):
                return Fit.STANDARD
            if given.name == FUNCTION and wanted.name == "bool":
                return Fit.MAYBE
        return self._as_base(given, wanted)

    def _pointer(self, given: Term, wanted: Term) -> Fit:
        if not wanted.pointers:
            return Fit.STANDARD if wanted.name == "bool" else Fit.NEVER if self._is_known(wanted) else Fit.MAYBE
        if not given.pointers:
            return Fit.STANDARD if given.name in (_NULL, ZERO) else Fit.NEVER if self._is_known(given) else Fit.MAYBE
        if given.is_const and given.is_exact and not wanted.is_const and given.pointers == 1:
            return Fit.NEVER
        return Fit.STANDARD if wanted.name == "void" else self._as_base(given, wanted)

    def _as_base(self, given: Term, wanted: Term) -> Fit:
        if given.pointers != wanted.pointers:
            return Fit.NEVER if self._is_known(given) and self._is_known(wanted) else Fit.MAYBE
        if base := self.as_base(given, wanted.name):
            same = self.same(base, Term(wanted.name, wanted.arguments))
            return same if given.name == wanted.name else min(same, Fit.STANDARD)
        if not all(self._is_known(each) for each in (wanted, *self.lineage(given)) if each.name):
            is_class_pointer = given.pointers and not NUMBERS.intersection((given.name, wanted.name))
            return Fit.MAYBE if is_class_pointer or not given.pointers else Fit.NEVER
        if not given.is_exact:
            known = given.argument(0) if given.name == GENERATED_CLASS else given
            if self.as_base(wanted, known.name):
                return Fit.MAYBE
        return Fit.NEVER

    def _by_operator(self, given: Term, wanted: Term) -> Iterator[Fit]:
        if given.pointers:
            return
        for member in self.conversion_operators(given):
            operator = member.declaration
            if "explicit" in operator.specifiers:
                continue
            if any(each.name == operator.type for each in operator.template):
                yield self._as_anything(given, wanted)
            else:
                yield self._standard(self.type_in(member, operator.type), wanted)
        if given.name == "std::string" and wanted.name == "std::string_view":
            yield Fit.CONVERTED
        if not given.is_exact and self.as_base(given, "mlir::OpState") and self.as_base(wanted, "mlir::Value"):
            yield Fit.MAYBE  # An op converts to its only result.

    def _as_anything(self, given: Term, wanted: Term) -> Fit:
        """An operator template. A typed value becomes another, and a range becomes a container."""
        family = ("mlir::Value",) if self.as_base(given, "mlir::Value") else ("llvm::SmallVectorImpl",)
        return Fit.MAYBE if self.as_base(wanted, *family) and wanted.arguments else Fit.NEVER

    def _by_constructor(self, given: Term, wanted: Term) -> Iterator[Fit]:
        if wanted.pointers or (wanted.reference == "&" and not wanted.is_const) or not given.name:
            return
        if (described := self._by_description(given, wanted)) is not None:
            yield described
            return
        if union := self.as_base(wanted, "llvm::PointerUnion"):
            yield from (self._standard(given, each) for each in (*union.arguments, Term(_NULL)))
        for member in self.constructors(wanted):
            declaration = member.declaration
            is_implicit = {"explicit", "deleted", "protected"}.isdisjoint(declaration.specifiers)
            if is_implicit and declaration.takes(1) and not (declaration.template and wanted.name in _VIEWS):
                yield self._by_one_constructor(given, member)

    def _by_one_constructor(self, given: Term, member: Member) -> Fit:
        declaration = member.declaration
        text = declaration.parameters[0].type
        deduced = parse_term(text)
        if deduced.pointers or all(each.name != deduced.name for each in declaration.template):
            parameter = self.type_in(member, text)
            if not parameter.name and parameter.pointers:  # A handle's storage.
                return Fit.MAYBE if given.name in (_NULL, ZERO) else Fit.NEVER
            is_copy = parameter.name == declaration.owner and not declaration.template
            return Fit.NEVER if is_copy else self._standard(given, parameter)
        bound = Member(declaration, {**member.bindings, deduced.name: given.value})
        texts = (f"{each.type} {each.default}" for each in (*declaration.template, *declaration.parameters))
        conditions = [split_list(found[1])[0] for text in texts if (found := _CONDITION.search(text))]
        return min((self._holds(each, bound, given) for each in conditions), default=Fit.MAYBE)

    def _holds(self, condition: str, member: Member, given: Term) -> Fit:
        """Evaluates the condition of an `enable_if`, as far as it is made of the common type traits."""
        left, is_conjunction, _ = flattened(condition).partition("&&")
        if is_conjunction:
            parts = condition[: len(left)], condition[len(left) + 2 :]
            return min(self._holds(part.strip(), member, given) for part in parts)
        trait = _TRAIT.fullmatch(condition)
        operands = split_list(trait[3]) if trait else []
        if not trait or len(operands) != 2:
            return Fit.MAYBE
        first, second = (self.type_in(member, each) for each in operands)
        if trait[2] == "constructible":
            ways = (self.fit(second, each) for each in (first, *first.arguments[:1]))
            answer = max(ways)
        elif trait[2] == "convertible":
            answer = self.fit(first, second)
        elif trait[2] == "same":
            answer = self.same(first, second)
        else:
            answer = self._has_trait(second, member, operands[0])
        if trait[1] and answer != Fit.MAYBE:
            return Fit.NEVER if answer else Fit.EXACT
        return answer

    def _has_trait(self, given: Term, member: Member, base: str) -> Fit:
        """`is_base_of<Trait<T>, T>`, with which an interface takes what implements it."""
        interface = member.bindings.get("ConcreteType")
        if not interface or "Trait" not in base:
            return Fit.MAYBE
        if given.pointers:
            return Fit.NEVER
        if self.as_base(given, f"{interface.name}::Trait"):
            return Fit.EXACT
        is_alike = self.as_base(given, "mlir::OpState", "mlir::Type", "mlir::Attribute") in self.lineage(interface)
        return Fit.MAYBE if is_alike and not given.is_exact else Fit.NEVER

    def _by_description(self, given: Term, wanted: Term) -> Fit | None:
        """Conversions to the standard library's classes, and to those of LLVM that mirror them. None for others."""
        inner, given_object = wanted.argument(0), UNKNOWN if given.pointers else given
        if wanted.name in _OPTIONALS:
            if given.name in (_NO_VALUE, "llvm::NoneType"):
                return Fit.CONVERTED
            other = self.as_base(given_object, *_OPTIONALS)
            return self.fit(other.argument(0) if other else given, inner)
        if wanted.name in _CALLABLES:
            return Fit.CONVERTED if given.name == _NULL else self._call(given, inner)
        if wanted.name in _POINTERS:
            if given.name in (wanted.name, "std::unique_ptr"):
                return self._pointer(given.argument(0)._replace(pointers=1), inner._replace(pointers=1))
            return Fit.CONVERTED if given.name == _NULL else Fit.NEVER
        if wanted.name in _TUPLES:
            is_alike = given.name in _TUPLES and len(given.arguments) == len(wanted.arguments)
            return min(map(self.fit, given.arguments, wanted.arguments), default=Fit.MAYBE) if is_alike else Fit.NEVER
        if wanted.name in ("std::string", "std::string_view"):
            return Fit.CONVERTED if given.name == "char" and given.pointers == 1 else Fit.NEVER
        if wanted.name in _VIEWS:
            if array := self.as_base(given_object, *_ARRAYS):
                return max(self.same(array.argument(0), inner), self._standard(given, inner))
            if given.pointers and self.same(given._replace(pointers=given.pointers - 1), inner):
                return Fit.MAYBE  # An array is known only as a pointer.
            for data in self.members(given_object, "data")[:1]:
                return self.same(self.type_in(data, data.declaration.type)._replace(pointers=inner.pointers), inner)
        return None

    def _call(self, given: Term, wanted: Term) -> Fit:
        """Whether a callback can be called with this signature."""
        signature = given.argument(0) if given.name in _CALLABLES else given
        if signature.name != FUNCTION:
            return Fit.MAYBE if given.name in _CALLABLES or self.api.members(given.name, "operator()") else Fit.NEVER
        if wanted.name != FUNCTION or not signature.arguments:
            return Fit.MAYBE
        if len(signature.arguments) != len(wanted.arguments):
            return Fit.NEVER
        result = (
            Fit.EXACT if wanted.arguments[0].name == "void" else self.fit(signature.arguments[0], wanted.arguments[0])
        )
        return min([result, *map(self.fit, wanted.arguments[1:], signature.arguments[1:])])
