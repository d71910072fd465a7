"""Keep the C++ in TableGen files valid where it is generated.

From 22 predicates are generated outside the dialect's namespace, so a class in one gets its full name.
From 21 a parameter that is a bare `APInt` must be an `APIntParameter`, which compares values of any two widths.
From 15 a dialect must ask for the generated parser and printer of its types and attributes; that needs `--from`.
"""

import re

from codemods import (
    Change,
    Edit,
    Example,
    Fix,
    Language,
    Project,
    Results,
    Rule,
    Source,
    cpp,
    tablegen,
    upstream,
    warning,
)
from codemods.cpp import Match
from codemods.tablegen.library import attributes_and_types

rule = Rule(
    "tablegen-code",
    __doc__,
    available=15,
    due=15,
    example=Example(
        'def D_BigAttr : AttrDef<D, "Big"> { let parameters = (ins "APInt":$value); }',
        'def D_BigAttr : AttrDef<D, "Big"> { let parameters = (ins APIntParameter<"">:$value); }',
        path="Attrs.td",
    ),
)

OPT_IN_PARSERS = Change("default-parsers-opt-in", 15)
APINT_PARAMETER = Change("apint-parameter", 21, has="td::APIntParameter")
PREDICATES_MOVED = Change(
    "predicates-outside-namespace",
    22,
    advice="this constraint's code now needs `using namespace mlir;` ahead of the ops' `.cpp.inc`",
)

_APINT_STRINGS = [f'"{root}{namespace}APInt"' for root in ("", "::") for namespace in ("", "llvm::", "mlir::")]
_NAME_A_BARE_CLASS = {f"DenseArray{each}" for each in ("NonNegative", "Sorted", "StrictlyPositive", "StrictlySorted")}
_PARSED = {"Type": "TypeDef", "Attribute": "AttrDef"}
_CAST_TARGET = re.compile(r"(?:isa|cast)<([\w:, ]+)>")


@rule.on(tablegen.Lets("parameters"))
def wrap_apint(let: tablegen.Let) -> Results:
    record = let.record
    has_storage = record and "AttrOrTypeDef" in record.ancestors and record["genStorageClass"] != 0
    if not has_storage or not let.source.project.has(APINT_PARAMETER):
        return
    for string in _APINT_STRINGS:
        for start, _ in tablegen.find_tokens(let.source, let.assignment.start, let.assignment.end, string, ":"):
            yield Fix(Edit(start, start + len(string), 'APIntParameter<"">'))


def _cast_targets(source: Source) -> set[str]:
    if not source.project.has(PREDICATES_MOVED) or not source.holds("CPred"):
        return set()
    names = (name.strip() for names in _CAST_TARGET.findall(source.text) for name in names.split(","))
    return {name.rpartition("::")[2] for name in names if not name.startswith(("::", "mlir::"))}


@rule.on(cpp.Words(among_file=_cast_targets, languages=[Language.TABLEGEN]))
def qualify_in_predicate(match: Match) -> Results:
    argument = tablegen.class_argument_at(match.code.source, match.scope.start)
    if match.qualifier.startswith("::") or not argument or not argument.class_name.endswith("CPred"):
        return
    written = cpp.written_path(match)
    type = match.named_type
    classes = [each for each in type.classes if upstream.target_api(match.project).is_in(each.lifetime)] if type else []
    paths = {each.path for each in classes if not each.is_upstream} or {each.path for each in classes}
    if len(paths) != 1 or (path := paths.pop())[-len(written) :] != written:
        return
    places = _places_generating(match.code.source)
    if places and not any(path[: -len(written)] in cpp.open_namespaces(place) for place in places):
        yield Fix(match.replace(match.name_start, match.end, "::".join(("", *path))))


def _array_constraints(project: Project) -> set[str]:
    return _NAME_A_BARE_CLASS if project.has(PREDICATES_MOVED) else set()


@rule.on(tablegen.Names(_array_constraints))
def report_bare_class_of_mlirs(name: tablegen.Name) -> Results:
    places = _places_generating(name.source)
    if any(("mlir",) not in cpp.open_namespaces(place) for place in places) and not name.is_projects_own:
        yield PREDICATES_MOVED.report(name.start)


def _places_generating(records: Source) -> list[Match]:
    places = records.project.derived(_where_ops_are_generated).get(records.path, [])
    return [Match(cpp.code_of(source), cpp.Span(offset, offset), {}) for source, offset in places]


def _where_ops_are_generated(project: Project) -> dict[str, list[tuple[Source, int]]]:
    """For each TableGen file, the places in C++ that include the op definitions generated from it."""
    places: dict[str, list[tuple[Source, int]]] = {}
    for source in project.sources(Language.CPP):
        for include in _includes_of_op_definitions(source):
            for root in tablegen.roots_of(project, include.header):
                for file in cpp.include_graph(project).with_included(root):
                    places.setdefault(file.path, []).append((source, include.end + 1))
    return places


def _includes_of_op_definitions(source: Source) -> list[cpp.Include]:
    if not source.holds("GET_OP_CLASSES"):
        return []
    generated = (include for include in cpp.includes_in(source) if include.header.endswith(".cpp.inc"))
    return [each for each in generated if any(define.name == "GET_OP_CLASSES" for define in cpp.defines_ahead_of(each))]


@rule.on(tablegen.Records("Dialect", trigger="Dialect"))
def keep_default_parsers(dialect: tablegen.Record) -> Results:
    """In 14 the dialect's `parseType` and `parseAttribute` were generated unless it said otherwise."""
    project = dialect.source.project
    if not project.crosses(OPT_IN_PARSERS):
        return
    for kind, definition in _PARSED.items():
        field = f"useDefault{kind}PrinterParser"
        if dialect.has(field) or not _has_mnemonic(dialect, definition):
            continue
        if cpp.project_mentions(project, f"{tablegen.dialect_class(dialect)}::parse{kind}("):
            continue
        if project.surely_crosses(OPT_IN_PARSERS):
            yield Fix(tablegen.append_to_body(dialect, f"let {field} = 1;"))
        else:
            yield warning(dialect.definition.start, f"`{field}` is now off unless it is set")


def _has_mnemonic(dialect: tablegen.Record, definition: str) -> bool:
    records = attributes_and_types(dialect.source.project, dialect.name)
    return any(definition in each.ancestors and each.text("mnemonic") for each in records)
