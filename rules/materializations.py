"""A type converter's materialization callback returns a `Value`, not an optional one.

A null value now means "try the next callback", as `std::nullopt` did. `addConversion` callbacks keep their optional.
From 21, an argument materialization that repeats a source materialization is dropped, and any other is reported.
"""

import re
from collections.abc import Iterator

from codemods import Edit, Example, Fix, Results, Rule, cpp, error
from codemods.cpp import Match, Scope, Span

rule = Rule(
    "materializations",
    __doc__,
    available=20,
    due=20,
    removed=21,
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
              return Value();
            return in[0];
          });
        }
        """,
    ),
)

ADDERS = ("addArgumentMaterialization", "addSourceMaterialization", "addTargetMaterialization")
BY_HAND = "a materialization callback now returns a plain `Value`: make this one do so"
_OPTIONAL = re.compile(r"(?:::)?(?:\w+::)?[oO]ptional\s*<\s*((?:::)?(?:mlir::)?Value)\s*>")
_EMPTY = re.compile(r"(?:::)?(?:\w+::)?(?:nullopt|None)")


@rule.on(cpp.Calls(*ADDERS))
def rewrite_callback(match: Match) -> Results:
    if len(match.call.arguments) != 1:
        return
    code, callback = match.code, match.call.arguments[0]
    body = match.resolver.function_at(callback)
    if body is None:
        return
    declared = _return_type(body)
    returned = list(match.resolver.returned_values(body))
    wrappers = {span: wrapper for span in returned if (wrapper := _wrapper(body, span))}
    optionals = [span for span in returned if span not in wrappers and _is_optional(body, span)]
    if (declared or wrappers) and not optionals:
        edits = [Edit(*wrapper.span(), wrapper[1]) for wrapper in wrappers.values()]
        if declared:
            nulls = (span for span in returned if _EMPTY.fullmatch(code.text, *span))
            edits += (match.replace(*span, f"{declared[1]}()") for span in nulls)
            edits += Edit(*declared.span(), declared[1]), *_prototypes(body)
        yield Fix(*(edit._replace(shared=True) for edit in edits))
    elif declared or optionals:
        yield error(callback.start, BY_HAND)


def _return_type(body: Scope) -> re.Match[str] | None:
    if body.parameters and body.trailing_return_type:
        return _OPTIONAL.search(body.code.text, body.parameters.end, body.start)
    return _OPTIONAL.search(body.code.text, body.head_start, body.name_start) if body.name else None


def _wrapper(body: Scope, returned: Span) -> re.Match[str] | None:
    """The class in `std::optional<Value>(value)`."""
    code = body.code
    found = _OPTIONAL.match(code.text, *returned)
    opening = code.after(found.end()) if found else -1
    if not found or code.text[opening] not in "({" or code.closing(opening) != returned.end - 1:
        return None
    return (
        None
        if any(_is_optional(body, each) or _EMPTY.fullmatch(code.text, *each) for each in code.items(opening))
        else found
    )


def _is_optional(body: Scope, returned: Span) -> bool:
    text = body.code.text[slice(*returned)]
    type = body.code.source.derived(cpp.Resolver).type_at(returned)
    return bool(type and type.is_a("optional")) or ("?" in text and bool(_EMPTY.search(text)))


def _prototypes(body: Scope) -> Iterator[Edit]:
    code = body.code
    for mention in code.words(body.name.rpartition("::")[2]) if body.name else ():
        declared = _OPTIONAL.search(code.text, cpp.statement_start(code, mention), mention)
        if declared and code.after(declared.end()) == mention != body.name_start:
            yield Edit(*declared.span(), declared[1])


@rule.on(cpp.Calls("addArgumentMaterialization"))
def drop_argument_materialization(match: Match) -> Results:
    if match.project.target < 21:
        return
    code, call = match.code, match["call"]
    twin = "".join(call.text.replace(match.word, "addSourceMaterialization", 1).split()) + ";"
    is_statement = cpp.statement_start(code, call.start) == call.start and code.followed_by(call.end, ";")
    if is_statement and twin in "".join(code.text[match.scope.start : match.scope.end].split()):
        yield Fix(Edit(*code.source.whole_lines(call.start, code.after(call.end) + 1), ""))
    else:
        yield error(
            match.start, "argument materializations are gone: make this a source materialization, and mind the order"
        )
