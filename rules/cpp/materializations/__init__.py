"""A type converter's materialization callback returns a `Value`, not an optional one.

A null value now means "try the next callback", as `std::nullopt` did, and no longer "stop". So a callback is rewritten
only if each value that it returns cannot be null; `--unsafe-fixes` rewrites the others. A function changes with its
declarations, and only if nothing else uses it. `addConversion` callbacks keep their optional.
From 21, an argument materialization that repeats a source materialization is dropped, and any other is reported.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemods import Edit, Example, Fix, Includes, Language, Project, Results, Source, cpp, error, warning
from codemods.cpp import Match, Scope

from .callback_results import NEXT, OPTIONAL, edits_for, may_be_null, refusals

rule = cpp.Rule(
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

ADDERS = ("addArgumentMaterialization", "addSourceMaterialization", "addTargetMaterialization")
BY_HAND = "a materialization callback now returns a plain `Value`: make this one do so"
MAY_STOP = "this callback may return a null `Value`, which no longer stops the search: check, and drop the optional"
STOPPED = f"from 20 a null `Value` no longer stops the search for a callback: if that is fine, write `Value({NEXT})`"
OUTSIDE = "this file is outside the named paths, and this materialization callback must return a plain `Value`"
_ADDS_BY_NAME = re.compile(r"Materialization\s*\(\s*&?\s*(?:\w*::)*(\w+)\s*\)")


class Mention(NamedTuple):
    """Of a function's name."""

    code: cpp.Code
    start: int
    end: int

    @property
    def name_start(self) -> int:
        return self.code.name_start(self.end - 1)

    @property
    def is_added(self) -> bool:
        code = self.code
        start = code.before(self.name_start) if code.preceded_by(self.name_start, "&") else self.name_start
        return code.preceded_by(start, "(") and code.word_before(code.before(start)) in ADDERS

    @property
    def body(self) -> Scope | None:
        outline = self.code.source.derived(cpp.Resolver).outline
        return outline.body_after(self._parameters_end) if self.code.followed_by(self.end, "(") else None

    @property
    def optional_result(self) -> re.Match[str] | None:
        """Where a declaration says that the function returns an optional."""
        code = self.code
        if not code.followed_by(self.end, "("):
            return None
        if code.followed_by(self._parameters_end + 1, "->"):
            return OPTIONAL.match(code.text, code.after(code.after(self._parameters_end + 1) + 2))
        found = OPTIONAL.search(code.text, cpp.statement_start(code, self.start), self.name_start)
        return found if found and code.after(found.end()) == self.name_start else None

    @property
    def is_declaration(self) -> bool:
        declarations = self.code.source.derived(cpp.Resolver).declarations
        return bool(self.body or declarations.at(self.start, self.code.text[self.start : self.end]))

    @property
    def _parameters_end(self) -> int:
        return self.code.closing(self.code.after(self.end))


def _is_converters(match: Match) -> bool:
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
    uses = (Mention(code, use, use + len(local.name)) for use in cpp.uses(local)) if local else ()
    is_only_added = (not local or "auto" in local.type) and all(use.is_added for use in uses)
    edits = edits_for(body, declared)
    if edits is None or (edits and not is_only_added):
        yield error(callback.start, BY_HAND)
    elif edits:
        unsafe = error(callback.start, MAY_STOP) if may_be_null(body) else None
        yield Fix(*(edit._replace(shared=True) for edit in edits), unsafe=unsafe)
    elif not local or callback.start == cpp.uses(local)[0]:
        yield from _report_refusals(body)


def _report_refusals(body: Scope) -> Results:
    if body.code.source.project.crosses(20):
        yield from (warning(span.start, STOPPED) for span in refusals(body))


def _added_by_name(project: Project) -> set[str]:
    sources = (source for source in project.sources(Language.CPP) if source.holds("Materialization"))
    return {name for source in sources for name in _ADDS_BY_NAME.findall(source.text)}


@rule.on(cpp.Words(among=_added_by_name, followed_by=r"\("))
def rewrite_function(match: Match) -> Results:
    """Each declaration comes to the same verdict by itself, whichever of the others are done."""
    here = Mention(match.code, match.start, match.end)
    mentions = list(_mentions(match.code.source, match.word)) if here.is_declaration else []
    if not any(each.is_added for each in mentions):
        return
    declared = here.optional_result
    if not declared:
        yield from _report_refusals(here.body) if here.body else ()
        return
    definitions = [each for each in mentions if each.body]
    body = definitions[0].body if len(definitions) == 1 else None
    edits = edits_for(body, definitions[0].optional_result) if body else None
    if not body or edits is None or not all(each.is_added or each.is_declaration for each in mentions):
        yield error(match.start, BY_HAND)
        return
    unsafe = error(match.start, MAY_STOP) if edits and may_be_null(body) else None
    yield Fix(*(edits if here.body else [Edit(*declared.span(), declared[1])]), unsafe=unsafe)


@rule.on(cpp.Words(among=_added_by_name))
def report_function_outside(match: Match) -> Results:
    if Mention(match.code, match.start, match.end).is_added:
        for each in _mentions(match.code.source, match.word):
            if not each.code.source.is_named and each.optional_result:
                yield error(each.start, OUTSIDE, elsewhere=each.code.source)


def _mentions(source: Source, name: str) -> Iterator[Mention]:
    """In this file, and in those that share a header with it that has the name."""
    includes = source.project.derived(Includes)
    headers = {each.path for each in includes.with_included(source) if _has_name(each, name)}
    for file in source.project.sources(Language.CPP):
        if file.path == source.path:
            file = source
        elif not file.holds(name) or headers.isdisjoint(each.path for each in includes.with_included(file)):
            continue
        code = file.derived(cpp.Code)
        yield from (Mention(code, at, at + len(name)) for at in code.words(name))


def _has_name(source: Source, name: str) -> bool:
    return source.holds(name) and bool(source.derived(cpp.Code).words(name))


@rule.on(cpp.Calls("addArgumentMaterialization"))
def drop_argument_materialization(match: Match) -> Results:
    if match.project.target < 21 or not _is_converters(match):
        return
    code, call, scope = match.code, match["call"], match.scope
    twin = "".join(call.text.replace(match.word, "addSourceMaterialization", 1).split()) + ";"
    sources = code.words("addSourceMaterialization", scope.start, scope.end)
    starts = (cpp.statement_start(code, at) for at in sources if match.resolver.outline.at(at) is scope)
    statements = ("".join(code.text[start : cpp.statement_end(code, start)].split()) for start in starts)
    is_statement = cpp.statement_start(code, call.start) == call.start and code.followed_by(call.end, ";")
    if is_statement and twin in statements:
        yield Fix(Edit(*code.source.whole_lines(call.start, code.after(call.end) + 1), ""))
    else:
        yield error(
            match.start, "argument materializations are gone: make this a source materialization, and mind the order"
        )
