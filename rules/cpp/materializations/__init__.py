"""A type converter's materialization callback returns a `Value`, not an optional one.

A null value now means "try the next callback", as `std::nullopt` did, and no longer "stop". So a callback is rewritten
only if each value that it returns cannot be null; `--unsafe-fixes` rewrites the others. A function changes with its
declarations, and only if nothing else uses it. `addConversion` callbacks keep their optional.
From 21, an argument materialization that repeats a source materialization is dropped. Any other becomes a source
materialization, which is an unsafe fix unless it is the last to be tried.
"""

import re
from collections.abc import Iterator

from codemods import Change, Edit, Example, Fix, Language, Project, Results, Rule, Source, cpp, error, warning
from codemods.cpp import Match, Scope

from ..._crossing import crossing
from .callback_results import NEXT, OPTIONAL, edits_for, may_be_null, refusals

rule = Rule(
    "materializations",
    __doc__,
    available=20,
    due=20,
    removed=21,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        void add(TypeConverter &converter) {
          converter.addSourceMaterialization([](OpBuilder &, Type, ValueRange in, Location) -> std::optional<Value> {
            if (in.empty())
              return std::nullopt;
            return in[0];
          });
        }
        """,
        """
        void add(TypeConverter &converter) {
          converter.addSourceMaterialization([](OpBuilder &, Type, ValueRange in, Location) -> Value {
            if (in.empty())
              return Value(/*try the next*/);
            return in[0];
          });
        }
        """,
    ),
)

PLAIN_VALUE = Change(
    "materializations-return-value",
    20,
    advice="a materialization callback now returns a plain `Value`: make this one do so",
)
NO_ARGUMENT_MATERIALIZATIONS = Change(
    "argument-materializations-removed",
    21,
    lacks="mlir::TypeConverter::addArgumentMaterialization",
    advice="argument materializations are gone: make this a source materialization, and mind the order",
)

ADDERS = ("addArgumentMaterialization", "addSourceMaterialization", "addTargetMaterialization")
MAY_STOP = "this callback may return a null `Value`, which no longer stops the search: check, and drop the optional"
STOPPED = f"from 20 a null `Value` no longer stops the search for a callback: if that is fine, write `Value({NEXT})`"
OUTSIDE = "this file is outside the named paths, and this materialization callback must return a plain `Value`"
_SOURCE_CONVERSION = "argument materializations are gone: call `materializeSourceConversion`, if its callbacks fit"
_ADDS_BY_NAME = re.compile(r"Materialization\s*\(\s*&?\s*(?:\w*::)*(\w+)\s*\)")


def _is_added(name: cpp.Name) -> bool:
    """Whether the callback of this name, or its address, is passed to one of the `ADDERS` here."""
    usage = cpp.Usage(name.code, cpp.Span(name.qualified_start, name.end))
    argument = (usage.with_prefix if name.has_address_taken else usage).argument
    return argument is not None and argument.call.name in ADDERS


def _is_declaration(name: cpp.Name) -> bool:
    signature = cpp.signature_at(name)
    if signature:
        return signature.is_declaration
    return name.code.source.derived(cpp.Resolver).declarations.at(name.start, name.text) is not None


def _optional_result(function: cpp.Signature | None) -> re.Match[str] | None:
    """The function's return type, if that is an optional `Value`."""
    if not function or not function.return_type:
        return None
    return OPTIONAL.fullmatch(function.name.code.text, *function.return_type)


def _is_converters(match: Match) -> bool:
    """Whether the call is of `TypeConverter`'s method, and not of a namesake in the project."""
    declarers = match.holder.declarers(match.word) if match.holder else []
    return len(match.call.arguments) == 1 and not any(each and not each.is_upstream for each in declarers)


@rule.on(cpp.Calls(*ADDERS))
def rewrite_lambda(match: Match) -> Results:
    if not _is_converters(match):
        return
    code, callback = match.code, match.call.arguments[0]
    body = match.resolver.function_at(callback)
    if body is None or body.kind is not cpp.Kind.LAMBDA:
        return
    declared = OPTIONAL.search(code.text, body.parameters.end, body.start) if body.parameters else None
    local = match.resolver.declarations.local(code.compact(*callback), callback.start)
    uses = (cpp.Name(code, use, use + len(local.name)) for use in cpp.uses(local)) if local else ()
    is_only_added = (not local or "auto" in local.type) and all(map(_is_added, uses))
    edits = edits_for(body, declared)
    if edits is None or (edits and not is_only_added):
        yield PLAIN_VALUE.report(callback.start)
    elif edits:
        unsafe = error(callback.start, MAY_STOP) if may_be_null(body) else None
        yield Fix(*(edit._replace(shared=True) for edit in edits), unsafe=unsafe)
    elif not local or callback.start == cpp.uses(local)[0]:
        yield from _report_refusals(body)


def _report_refusals(body: Scope) -> Results:
    if body.code.source.project.crosses(PLAIN_VALUE):
        yield from (warning(span.start, STOPPED, if_before=PLAIN_VALUE.release) for span in refusals(body))


def _added_by_name(project: Project) -> set[str]:
    sources = project.sources_holding("Materialization", Language.CPP)
    return {name for source in sources for name in _ADDS_BY_NAME.findall(source.text)}


@rule.on(cpp.Words(among=_added_by_name, followed_by=r"\("))
def rewrite_function(match: Match) -> Results:
    """Each declaration is judged alone, and gets the same verdict whether or not the others are migrated."""
    here = match.signature
    if not here or not here.is_declaration:
        return
    mentions = list(_mentions(match.code.source, match.word))
    if not any(map(_is_added, mentions)):
        return
    declared = _optional_result(here)
    if not declared:
        if here.body:
            yield from _report_refusals(here.body)
        return
    definitions = [each for each in map(cpp.signature_at, mentions) if each and each.body]
    body = definitions[0].body if len(definitions) == 1 else None
    edits = edits_for(body, _optional_result(definitions[0])) if body else None
    if not body or edits is None or not all(_is_added(each) or _is_declaration(each) for each in mentions):
        yield PLAIN_VALUE.report(match.start)
        return
    unsafe = error(match.start, MAY_STOP) if edits and may_be_null(body) else None
    yield Fix(*(edits if here.body else [Edit(*declared.span(), declared[1])]), unsafe=unsafe)


@rule.on(cpp.Words(among=_added_by_name))
def report_function_outside(match: Match) -> Results:
    if _is_added(match.name):
        for each in _mentions(match.code.source, match.word):
            if not each.code.source.is_named and _optional_result(cpp.signature_at(each)):
                yield error(each.start, OUTSIDE, elsewhere=each.code.source)


def _mentions(source: Source, name: str) -> Iterator[cpp.Name]:
    """Each occurrence of the name in this file, and in the files that share with it a header that has the name."""
    if source.language is Language.CPP:
        yield from cpp.occurrences(cpp.code_of(source), name)
    users = source.project.derived_for(_users_by_header, name)
    headers = (each for each in cpp.include_graph(source.project).with_included(source) if _has_name(each, name))
    files = {file.path: file for header in headers for file in users.get(header.path, ())}
    for path in sorted(files.keys() - {source.path}):
        yield from cpp.occurrences(cpp.code_of(files[path]), name)


def _users_by_header(project: Project, name: str) -> dict[str, list[Source]]:
    """The files that hold the name, by their own path and by that of each header that they include."""
    users: dict[str, list[Source]] = {}
    for file in project.sources_holding(name, Language.CPP):
        for header in cpp.include_graph(project).with_included(file):
            users.setdefault(header.path, []).append(file)
    return users


def _has_name(source: Source, name: str) -> bool:
    return source.holds(name) and bool(cpp.code_of(source).words(name))


@rule.on(cpp.Calls("addArgumentMaterialization"))
def drop_argument_materialization(match: Match) -> Results:
    if not match.project.has(NO_ARGUMENT_MATERIALIZATIONS) or not _is_converters(match):
        return
    code, scope, statement = match.code, match.scope, _statement_without_spaces(match.name)
    is_whole_statement = statement == "".join(match["call"].text.split()) + ";"
    twin = statement.replace(match.word, "addSourceMaterialization", 1)
    sources = cpp.occurrences(code, "addSourceMaterialization", scope.start, scope.end)
    needed_for = cpp.conditions_of(code.source).needed_for
    always_run = (each for each in sources if each.scope is scope and needed_for(each.start) <= needed_for(match.start))
    if is_whole_statement and any(_statement_without_spaces(each) == twin for each in always_run):
        yield Fix(cpp.remove_statement(code, match.name.statement))
    else:
        unsafe = None if _is_tried_last(match) else NO_ARGUMENT_MATERIALIZATIONS.report(match.start)
        yield Fix(match.rename("addSourceMaterialization"), unsafe=unsafe)


def _is_tried_last(match: Match) -> bool:
    """Whether the converter has no source materialization yet. Later ones are tried first, so none is overridden."""
    code, receiver, holder = match.code, match.call.receiver, match.holder
    function = match.scope.nearest(cpp.Kind.FUNCTION)
    if not function or not holder or code.words("addSourceMaterialization", function.start, match.start):
        return False
    if receiver and receiver.text != "this":
        variable = cpp.local_at(code, receiver.span)
        if not variable or holder.name != "mlir::TypeConverter" or variable.role != "variable" or "&" in variable.type:
            return False
        arguments = cpp.constructor_arguments(variable)
        is_new = arguments is not None and all(cpp.is_empty_value(code, each, "TypeConverter") for each in arguments)
        return is_new and all(each.member for each in cpp.usages(variable) if each.span.start < match.start)
    is_constructor = function.name.rpartition("::")[2] == holder.short_name
    return is_constructor and [each.name for each in holder.lineage[1:]] == ["TypeConverter"]


@rule.on(cpp.Calls("materializeArgumentConversion"), when=crossing(NO_ARGUMENT_MATERIALIZATIONS))
def materialize_as_source(match: Match) -> Results:
    """The callbacks that served this call are sure to be source materializations only if this file makes them so."""
    if match.holder and not match.holder.is_llvm("TypeConverter"):
        return
    adders = [each for each in cpp.Calls(ADDERS[0]).matches(match.code.source) if isinstance(each, Match)]
    is_safe = adders and all(map(_is_tried_last, adders))
    unsafe = None if is_safe else error(match.start, _SOURCE_CONVERSION)
    yield Fix(match.rename("materializeSourceConversion"), unsafe=unsafe)


def _statement_without_spaces(name: cpp.Name) -> str:
    return name.code.compact(*name.statement).replace(" ", "")
