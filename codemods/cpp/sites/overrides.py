"""The project's methods that override one of LLVM's virtual methods, or implement a method of an interface."""

from codemods import upstream
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.conversions import Conversions, Fit, Overload
from codemods.cpp.overloads.terms import UNKNOWN, Term
from codemods.cpp.semantics.types import Type
from codemods.cpp.sites.api_calls import ApiSite, Breakage, Resolution
from codemods.cpp.sites.external_models import modelled_interface
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.signatures import Signature
from codemods.upstream import Api


class Override(ApiSite):
    """A method of one of the project's classes. Its candidates are the virtual methods of the bases."""

    def __init__(self, match: Match, signature: Signature, this: Type) -> None:
        super().__init__(match)
        self.signature = signature
        self.this = this

    @property
    def is_marked(self) -> bool:
        """Whether the compiler insists that the method overrides or implements something."""
        return not self.signature.specifiers.keys().isdisjoint(("override", "final"))

    @property
    def bases(self) -> list[str]:
        """The qualified names of the classes in the target that may declare the method."""
        typing = self.match.typing
        return [each.name for each in typing.conversions.lineage(typing.of_resolved(self.this))]

    def candidates(self, api: Api) -> list[Member]:
        typing = self.typing(api)
        lineage = typing.conversions.lineage(typing.of_resolved(self.this))
        declared = (
            (base, each) for base in lineage if base.name for each in api.declarations(base.name, self.match.word)
        )
        return [Member(each, typing.conversions.bindings(base)) for base, each in declared if self._is_hook(each)]

    def has_moved(self, breakage: Breakage) -> bool:
        """Whether the lost method of an interface may now be that of a base interface."""
        old = breakage.old.overloads[0].declaration
        return old.kind == "interface method" and bool(breakage.new.api.members(old.owner, old.name))

    def _is_hook(self, declaration: upstream.Declaration) -> bool:
        return "virtual" in declaration.specifiers

    def _parameter_types(self, api: Api) -> list[Term]:
        inside = self.signature.body.start + 1 if self.signature.body else self.match.start
        return [self.typing(api).written(each.type.partition("=")[0], inside) for each in self.signature.parameters]

    def resolve(self, api: Api) -> Resolution:
        candidates, typing = self.candidates(api), self.typing(api)
        conversions, span = typing.conversions, self.signature.return_type
        own = self._parameter_types(api) if candidates else []
        result = typing.written(self.match.code.compact(*span), span.start) if span and candidates else UNKNOWN
        overloads = []
        for member in candidates:
            if len(member.declaration.parameters) == len(own) and self._has_same_const(member):
                declared = conversions.parameter_types(member, len(own))
                fits = [self._fit(conversions, *pair) for pair in zip(declared, own, strict=True)]
                fits.append(self._result_fit(conversions, result, typing.result(member)))
                overloads.append(Overload(member, tuple(fits)))
        viable = sorted((each for each in overloads if each.fit), key=lambda each: sum(each.fits), reverse=True)
        return Resolution(api, candidates, viable)

    def _has_same_const(self, member: Member) -> bool:
        return ("const" in member.declaration.specifiers) == ("const" in self.signature.specifiers)

    def _fit(self, conversions: Conversions, declared: Term, own: Term) -> Fit:
        return conversions.identical(declared, own)

    def _result_fit(self, conversions: Conversions, own: Term, declared: Term) -> Fit:
        if declared.pointers or declared.reference:  # It may be covariant.
            return conversions.fit(own._replace(is_const=False), declared)
        return conversions.same(own, declared)


class InterfaceMethod(Override):
    """A method of an op, a type or an attribute from TableGen. Its candidates are those of its interfaces."""

    @property
    def is_marked(self) -> bool:
        """True if TableGen declares the method, so that only its definition is the project's."""
        return not any(each.written_members(self.match.word) for each in self.this.classes)

    def _is_hook(self, declaration: upstream.Declaration) -> bool:
        return declaration.kind == "interface method"

    def _has_same_const(self, member: Member) -> bool:
        return True

    def _fit(self, conversions: Conversions, declared: Term, own: Term) -> Fit:
        if self.is_marked:
            return conversions.identical(declared, own)
        return conversions.fit(declared._replace(reference="&"), own)

    def _result_fit(self, conversions: Conversions, own: Term, declared: Term) -> Fit:
        if self.is_marked:
            return conversions.same(own, declared)
        return Fit.EXACT if declared.name == "void" else conversions.fit(own, declared)


class ModelMethod(InterfaceMethod):
    """A method of an external model. It takes the op, type or attribute first, unless it is static."""

    @property
    def is_marked(self) -> bool:
        return False

    @property
    def bases(self) -> list[str]:
        name = modelled_interface(self.this)
        homes = upstream.history_of(self.match.project).homes_of(name)
        return sorted({f"{each.namespace}::{name}" for each in homes if each.kind == "class"})

    def candidates(self, api: Api) -> list[Member]:
        declared = (each for interface in self.bases for each in api.declarations(interface, self.match.word))
        return [Member(each) for each in declared if self._is_hook(each)]

    def _parameter_types(self, api: Api) -> list[Term]:
        is_static = any("static" in each.declaration.specifiers for each in self.candidates(api))
        return super()._parameter_types(api)[0 if is_static else 1 :]


def override_at(match: Match) -> Override | None:
    """The method that is declared or defined here, if it may override or implement one of LLVM's."""
    signature = match.signature
    if not signature or match.code.preceded_by(match.start, ".", "->") or not signature.is_declaration:
        return None
    this = match.declaring_class if match.qualifier or not match.scope.holds_statements or signature.body else None
    if not this or len(this.instances) != 1 or this.classes[0].is_upstream:
        return None
    if this.classes[0].record and not this.is_llvm("Pass", "Dialect"):
        return InterfaceMethod(match, signature, this)
    if match.qualifier:
        return None  # Its declaration in the class stands for it.
    if modelled_interface(this):
        return ModelMethod(match, signature, this)
    has_own_base_method = any(each.written_members(match.word) for each in this.lineage[1:] if not each.is_upstream)
    return None if has_own_base_method else Override(match, signature, this)
