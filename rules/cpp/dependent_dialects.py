"""Declare the dialects that a pass builds ops of, where nothing loads them any more.

From 17 `func` does not load `cf` and `arith`, and from 21 `pack` and `unpack` are `linalg`'s and not `tensor`'s. From
20 the warp op is `gpu`'s. A pass that builds such an op aborts unless its dialect is loaded. If the origin is known to
be older, the passes of a file that builds one get the dialect in `getDependentDialects`. With no origin, an op that
moved gets a warning if no pass declares its new dialect.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codemods import Change, Edit, Example, Fix, Language, Project, Results, Rule, Source, cpp, tablegen, warning
from codemods.cpp import Match

from .._older import is_known_to_cross
from ._additions import includes_for
from .registrations.needs import ARITH, CF, FUNC_LOADS_NO_DIALECT, LINALG, PACK_IN_LINALG
from .warp_ops import MOVED_TO_GPU, WARP_OP

rule = Rule(
    "dependent-dialects",
    __doc__,
    available=17,
    due=17,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        "void pack(mlir::OpBuilder &b, mlir::Location loc) { b.create<mlir::tensor::PackOp>(loc); }",
        finding="dependent dialects",
    ),
)

UNDECLARED = (
    "this op's dialect may no longer be loaded: list it among the dependent dialects of each pass that builds it"
)


class _Dependency(NamedTuple):
    change: Change
    dialect: str
    namespaces: tuple[str, ...]
    """Where its ops are, and where they were."""
    ops: tuple[str, ...]
    """Empty for all of the dialect's."""
    loaded_by: tuple[str, ...]
    """The dialects that load it on the target, itself among them, as their classes start."""


_LOAD_ARITH = "Arith Affine Bufferization Complex ControlFlow GPU Linalg Math MemRef SCF Shape Tensor Tosa Vector"
_DEPENDENCIES = (
    _Dependency(FUNC_LOADS_NO_DIALECT, CF, ("cf",), (), ("ControlFlow",)),
    _Dependency(FUNC_LOADS_NO_DIALECT, ARITH, ("arith",), (), (*_LOAD_ARITH.split(), "Arithmetic")),
    _Dependency(PACK_IN_LINALG, LINALG, ("linalg", "tensor"), ("PackOp", "UnPackOp"), ("Linalg",)),
    _Dependency(MOVED_TO_GPU, "mlir::gpu::GPUDialect", ("gpu", "vector"), (WARP_OP,), ("GPU",)),
)
_PASS_WRAPPERS = ("PassWrapper", "OperationPass", "InterfacePass")
_HOOK = "getDependentDialects"


class _Creations:
    """For each file, the first op of each dependency that it builds, unless the project always has its dialect."""

    languages = (Language.CPP,)

    def matches(self, source: Source) -> Iterator[dict[_Dependency, cpp.Creation]]:
        found = {}
        for each in _DEPENDENCIES:
            creation = _first_creation(source, each) if _may_be_older(source, each) else None
            if creation and not source.project.derived_for(_is_always_loaded, each):
                found[each] = creation
        if found:
            yield found


def _may_be_older(source: Source, dependency: _Dependency) -> bool:
    """Ops that moved are looked for in any file. A whole dialect's are everywhere, so only a file of passes counts."""
    project = source.project
    if dependency.ops:
        return project.crosses(dependency.change)
    return is_known_to_cross(project, dependency.change) and source.holds("runOn")


def _first_creation(source: Source, dependency: _Dependency) -> cpp.Creation | None:
    if not any(map(source.holds, dependency.ops or dependency.namespaces)):
        return None
    ops = dependency.ops or source.words_ending_in("Op")
    for namespace in dependency.namespaces:
        for creation in cpp.Creations(*ops, after=f"{namespace}::").matches(source):
            return creation
    return None


def _is_always_loaded(project: Project, dependency: _Dependency) -> bool:
    """Whether one of the project's own dialects loads it."""
    dialects = (
        each
        for source in tablegen.sources(project)
        for each in tablegen.Records("Dialect", "dependentDialects").matches(source)
    )
    return any(_is_among(dependency, _declared_by(dialect)) for dialect in dialects)


def _declared_by(record: tablegen.Record) -> list[str]:
    listed = record["dependentDialects"]
    return [each.rpartition("::")[2] for each in listed if isinstance(each, str)] if isinstance(listed, list) else []


def _is_among(dependency: _Dependency, classes: list[str]) -> bool:
    return any(each.strip().removesuffix("Dialect") in dependency.loaded_by for each in classes)


@rule.on(_Creations())
def declare_dialects(found: dict[_Dependency, cpp.Creation]) -> Results:
    """One fix a round, since two might each give a pass the hook."""
    for dependency, creation in found.items():
        for result in _declare(dependency, creation):
            yield result
            if isinstance(result, Fix):
                return


def _declare(dependency: _Dependency, creation: cpp.Creation) -> Results:
    code, project = creation.code, creation.project
    if _is_passed_to(("loadDialect", "getOrLoadDialect"), dependency, code, cpp.Span(0, len(code.text))):
        return
    passes = _passes_in(code.source)
    lacking = [each for each in passes if not each.declares(dependency)]
    if passes and not lacking:
        return
    edits = [each.declaration(dependency.dialect) for each in lacking]
    if edits and all(edits) and project.origin is not None:
        yield Fix(*filter(None, edits), *includes_for(creation, [dependency.dialect]))
    elif (lacking and project.origin is not None) or _is_moved_and_undeclared(project, dependency):
        detail = f"`{dependency.dialect.removeprefix('mlir::')}`"
        yield warning(creation.start, UNDECLARED, detail, if_before=dependency.change.release)


def _is_passed_to(methods: tuple[str, ...], dependency: _Dependency, code: cpp.Code, within: cpp.Span) -> bool:
    """Whether a dialect that loads the dependency is a template argument of one of these methods."""
    names = (at for each in dependency.loaded_by for at in code.words(f"{each}Dialect", *within))
    openings = map(code.enclosing_angle, names)
    return any(code.word_before(at) in methods for at in openings if at >= 0)


def _is_moved_and_undeclared(project: Project, dependency: _Dependency) -> bool:
    """The pass that runs a pattern may be in any file."""
    return bool(dependency.ops) and not project.derived_for(_is_declared_anywhere, dependency)


def _is_declared_anywhere(project: Project, dependency: _Dependency) -> bool:
    if any(_is_among(dependency, _declared_by(each)) for each in project.derived(_pass_records).values()):
        return True
    word = dependency.dialect.rpartition("::")[2]
    sources = (each for each in project.sources_holding(_HOOK, Language.CPP) if each.holds(word))
    return any(each.declares(dependency) for source in sources for each in _passes_in(source))


def _pass_records(project: Project) -> dict[str, tablegen.Record]:
    """By the name of the base class that each generates."""
    passes = tablegen.Records("PassBase", "Pass")
    return {f"{each.name}Base": each for source in tablegen.sources(project) for each in passes.matches(source)}


class _Pass(NamedTuple):
    body: cpp.Scope
    record: tablegen.Record | None
    """That of its base, if TableGen generates the base."""

    @property
    def hook(self) -> cpp.Signature | None:
        """The definition of its `getDependentDialects`, if that is in the same file."""
        for name in cpp.Words(_HOOK, followed_by=r"\(").matches(self.body.code.source):
            signature = name.signature if isinstance(name, Match) else None
            hook = signature.body if signature else None
            if hook and (hook.parent is self.body or hook.qualifier == self.body.name):
                return signature
        return None

    def declares(self, dependency: _Dependency) -> bool:
        if self.record and _is_among(dependency, _declared_by(self.record)):
            return True
        hook = self.hook and self.hook.body
        return bool(hook and _is_passed_to(("insert",), dependency, hook.code, cpp.Span(hook.start, hook.end)))

    def declaration(self, dialect: str) -> Edit | None:
        """Adds the dialect to the hook, or the hook to the pass. None if the hook is defined out of sight."""
        body, code, hook = self.body, self.body.code, self.hook
        inside = Match(code, cpp.Span(body.start, body.start + 1), {})
        insertion = f"insert<{cpp.spell(inside, dialect)}>();"
        if hook and hook.body and hook.parameters and hook.parameters[0].name:
            return cpp.prepend_statement(hook.body, f"{hook.parameters[0].name}.{insertion}")
        if code.words(_HOOK, body.start, body.end):
            return None
        generated = [base for base in body.bases if self.record and f"{self.record.name}Base" in base]
        statements = [*(f"{base}::{_HOOK}(registry);" for base in generated), f"registry.{insertion}"]
        gap = cpp.line_break(code, body.end, code.source.indentation(body.head_start) + "  ")
        lines = "".join(f"{gap}  {statement}" for statement in statements)
        head = f"void {_HOOK}({cpp.spell(inside, 'mlir::DialectRegistry')} &registry) const override"
        return cpp.append_member(body, f"{head} {{{lines}{gap}}}")


def _passes_in(source: Source) -> list[_Pass]:
    records = source.project.derived(_pass_records)
    bases = cpp.Words(*_PASS_WRAPPERS, *(source.words & records.keys()), followed_by="<")
    passes: dict[cpp.Scope, _Pass] = {}
    for base in bases.matches(source):
        if isinstance(base, Match) and base.name.is_in_base_list and (body := base.name.class_being_derived):
            passes.setdefault(body, _Pass(body, records.get(base.word)))
    return list(passes.values())
