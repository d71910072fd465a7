"""Include the MLIR headers that no longer arrive through others.

A header is added where a file needs a definition from it, and nothing that the file includes brings it in on the
target. That covers TableGen, and the bytecode interface that generated ops need from 18 on, and the
classes that generated passes name. A forward declaration of `LogicalResult`, which is LLVM's from 19, becomes an
include.
"""

import re
from collections.abc import Iterator
from functools import partial

from codemods import Change, Example, Fix, Language, Results, Rule, Source, cpp, tablegen, upstream
from codemods.cpp import Match
from codemods.tablegen.library import record_around
from codemods.tables.names import renamed
from codemods.tables.reachable import Reachable, add_header, reachable_at

rule = Rule(
    "missing-includes",
    __doc__,
    available=14,
    due=14,
    last=True,
    example=Example(
        """
        #include "mlir/InitAllDialects.h"
        void load(mlir::DialectRegistry &registry) { registry.insert<mlir::scf::SCFDialect>(); }
        """,
        """
        #include "mlir/Dialect/SCF/IR/SCF.h"
        #include "mlir/InitAllDialects.h"
        void load(mlir::DialectRegistry &registry) { registry.insert<mlir::scf::SCFDialect>(); }
        """,
    ),
)

OP_PROPERTIES = Change("attributes-are-properties", 18)
LOGICAL_RESULT_MOVED = Change("logical-result-in-llvm", 19, has="llvm/Support/LogicalResult.h")

BYTECODE = "mlir/Bytecode/BytecodeOpInterface.h"
_PARAMETER_TYPE = re.compile(r"[(,]\s*(?:const )?(?:(?:::)?mlir::)?([A-Z]\w+) ?&")
_NAMES_ONLY = re.compile(r"[\w\s:,]*\W?")
_NEED_COMPLETE_TEMPLATE_ARGUMENTS = (
    "insert create createOrFold replaceOpWithNewOp dyn_cast dyn_cast_or_null dyn_cast_if_present cast cast_or_null "
    "cast_if_present isa isa_and_nonnull isa_and_present addLegalDialect addIllegalDialect addDynamicallyLegalDialect "
    "addLegalOp addIllegalOp addDynamicallyLegalOp markOpRecursivelyLegal loadDialect getOrLoadDialect "
    "getLoadedDialect nest addNestedPass getParentOfType getDefiningOp getOps lookupSymbol lookupNearestSymbolFrom "
    "getAttrOfType attachInterface Case"
).split()


def _out_of_reach(source: Source) -> set[str]:
    return source.derived(Reachable).names_out_of_reach()


@rule.on(cpp.FreeNames(among_file=_out_of_reach, languages=[Language.CPP]))
def include_for_name(match: Match) -> Results:
    source, target = match.code.source, upstream.target_api(match.project)
    in_any_release = cpp.upstream_meanings(match)
    meanings = [each for each in in_any_release if target.is_in(each.lifetime)]
    homes = [each for each in meanings if each.kind in ("class", "other")]
    reachable = reachable_at(match)
    if len({each.namespace for each in homes}) != 1 or any(each.header in reachable.headers for each in homes):
        return
    if match.scope.nearest(cpp.Kind.EMBEDDED) or match.name.follows_class_key or _is_in_bare_list(match):
        return
    # If no release brought the header in, a bare name means something else. Likewise, code that has always relied
    # on an include under an `#if` is built only when that condition holds.
    is_conditional = any(each.header in source.derived(Reachable).headers for each in homes)
    if (not match.qualifier or is_conditional) and not reachable.had(in_any_release):
        return
    rivals = (each for each in target.homes_of(match.word) if each.kind == "other")
    if not match.qualifier and any(each.header in reachable.headers for each in rivals):
        return  # A function in another namespace, found through its arguments.
    is_declared = any(each.header in reachable.headers for each in meanings) or reachable.declares(match.word)
    if _needs_definition(match) if is_declared else homes[0].kind == "class" or _needs_definition(match):
        yield Fix(*add_header(source, min(homes, key=lambda each: len(each.header)).header, match.start))


def _is_in_bare_list(match: Match) -> bool:
    """Whether the file is only a list of names here. Others include it inside brackets, where no header can stand."""
    code = match.code
    if match.scope.kind is not cpp.Kind.FILE or cpp.is_translation_unit(code.source):
        return False
    return _NAMES_ONLY.fullmatch(code.text, cpp.statement_start(code, match.start)) is not None


def _needs_definition(match: Match) -> bool:
    """Whether a forward declaration is not enough for this use."""
    name = match.name
    if (name.is_qualifier or name.is_constructed) and not name.follows_arrow:
        return True
    if name.is_in_base_list and match.word.endswith("Op"):  # A pass or a pattern asks its op for its name.
        return True
    if not match.scope.nearest(cpp.Kind.FUNCTION):
        return False
    return name.template_argument_of in _NEED_COMPLETE_TEMPLATE_ARGUMENTS or name.is_type_of_variable


@rule.on(cpp.Includes(r"[\w./-]+\.h\.inc"))
def include_for_generated_ops(include: cpp.Include) -> Results:
    """An op with an attribute keeps it as a property, and has code to read and write it as bytecode.

    And an op's interfaces, parts and own declarations may name a class that the header no longer sees.
    """
    source, project = include.source, include.source.project
    if source.language is not Language.CPP or not source.holds("GET_OP_CLASSES"):
        return
    follows_switch = any(define.name == "GET_OP_CLASSES" for define in cpp.defines_ahead_of(include))
    if not follows_switch or not (reachable := source.derived(Reachable)).is_known:
        return
    is_there = partial(reachable.arrives_before, offset=include.start)
    ops = [record for record in tablegen.generated_from(project, include.header) if "Op" in record.ancestors]
    if project.has(OP_PROPERTIES) and not is_there(BYTECODE) and any(map(_has_properties, ops)):
        yield Fix(*add_header(source, BYTECODE, include.start))
    for namespace, _, name in sorted({each.rpartition("::") for op in ops for each in _classes_named_by(op)}):
        declared = [
            each for each in upstream.target_api(project).homes_of(name) if each.namespace in (namespace, "llvm")
        ]
        homes = [each.header for each in declared if each[1:3] == (namespace, "class")]
        is_missing = homes and not any(is_there(each.header) for each in declared) and not reachable.declares(name)
        if is_missing and not _is_projects_own(include, f"::{namespace}::{name}"):
            yield Fix(*add_header(source, homes[0], include.start))


def _is_projects_own(include: cpp.Include, class_name: str) -> bool:
    """Whether the project has this class. MLIR may have gained one of the very same name."""
    meant = include.source.derived(cpp.Resolver).context(include.line_start).resolve(class_name)
    return meant is not None and not all(each.is_upstream for each in meant.classes)


def _classes_named_by(op: tablegen.Record) -> Iterator[str]:
    """The classes of MLIR's that the op's generated declaration needs."""
    yield from ("mlir::" + name for name in _PARAMETER_TYPE.findall(op.text("extraClassDeclaration")))
    interfaces = (f"{trait.text('cppNamespace')}::{trait.text('cppInterfaceName')}" for trait in tablegen.traits(op))
    parts = (
        slot.storage_type or slot.value_type for slot in tablegen.OpDefinition(op).slots if slot.arity != "variadic"
    )
    yield from (name.removeprefix("::") for name in (*interfaces, *parts) if name.startswith("::mlir::"))


@rule.on(cpp.Includes(r"[\w./-]+\.h\.inc"))
def include_for_generated_passes(include: cpp.Include) -> Results:
    """A pass's base class names the op that it runs on, and the dialects that it loads."""
    source, project = include.source, include.source.project
    if not cpp.is_translation_unit(source) or not source.holds("GEN_PASS_DEF_"):
        return
    macros = (define.name for define in cpp.defines_in(source) if define.start < include.start)
    wanted = {macro.removeprefix("GEN_PASS_DEF_") for macro in macros if macro.startswith("GEN_PASS_DEF_")}
    if not wanted or not (reachable := source.derived(Reachable)).is_known:
        return
    passes = [record for record in tablegen.generated_from(project, include.header) if record.name.upper() in wanted]
    for record in passes:
        for name in _classes_named_by_pass(record):
            homes = _class_homes(include, name)
            if homes and reachable.headers.isdisjoint(homes):
                yield Fix(*add_header(source, homes[0], include.start))


def _classes_named_by_pass(record: tablegen.Record) -> Iterator[str]:
    """The op that the pass runs on, and its dependent dialects."""
    anchor = record.text("baseClass").partition("Pass<")[2].removesuffix(">").strip()
    if anchor:
        yield anchor
    if isinstance(dialects := record["dependentDialects"], list):
        yield from (dialect for dialect in dialects if isinstance(dialect, str))


def _class_homes(include: cpp.Include, written: str) -> list[str]:
    """The headers that define the class on the target.

    TableGen files are read as they were before the run, so the class may still have its old name there.
    """
    project, name = include.source.project, "mlir::" + written.removeprefix("::").removeprefix("mlir::")
    if _is_projects_own(include, written):
        return []
    namespace, _, word = renamed(project, name).rpartition("::")
    declared = upstream.target_api(project).homes_of(word)
    return [each.header for each in declared if (each.namespace, each.kind) == (namespace, "class")]


@rule.on(cpp.Words("LogicalResult", "FailureOr", "ParseResult", followed_by=";", languages=[Language.CPP]))
def include_for_forward_declaration(match: Match) -> Results:
    """These classes are LLVM's now, so one that is declared in `mlir` is a second class of the name."""
    if match.project.has(LOGICAL_RESULT_MOVED) and match.scope.path == ("mlir",) and match.name.is_forward_declaration:
        declaration = match.name.statement
        include = add_header(match.code.source, "mlir/Support/LogicalResult.h", declaration.start)
        yield Fix(cpp.remove_statement(match.code, declaration), *include)


def _has_properties(op: tablegen.Record) -> bool:
    definition = tablegen.OpDefinition(op)
    is_switched_off = definition.dialect is not None and definition.dialect["usePropertiesForAttributes"] == 0
    has_segments = any("Segments" in trait.name for trait in tablegen.traits(op))
    return not is_switched_off and (has_segments or any(slot.role == "attribute" for slot in definition.arguments))


@rule.on(tablegen.Names(among_file=_out_of_reach))
def include_for_record(name: tablegen.Name) -> Results:
    declared = upstream.target_api(name.source.project).homes_of(name.text)
    homes = [each.header for each in declared if each.namespace == "td"]
    if (
        homes
        and not name.is_field
        and not name.is_projects_own
        and not _reads_field(name)
        and name.source.derived(Reachable).headers.isdisjoint(homes)
    ):
        yield Fix(*add_header(name.source, min(homes, key=len), name.start))


def _reads_field(name: tablegen.Name) -> bool:
    """Inside a record, a field hides a definition of the same name."""
    record = record_around(name.source, name.start)
    return record is not None and record.has(name.text)
