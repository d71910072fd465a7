"""Pass an op's properties through type inference.

`inferReturnTypes`, `inferReturnTypeComponents` and `refineReturnTypes` take `OpaqueProperties` after the attributes.
Calls get the properties too, and so does an adaptor built inside, which would otherwise see no attributes.
A copy of an op that is made with `Operation::create` gets those of the original.
"""

import re

from codemods import Example, Fix, Results, Rule, Source, cpp, error
from codemods.cpp import Match, Scope, Span

rule = Rule(
    "opaque-properties",
    __doc__,
    available=17,
    due=17,
    removed=17,
    example=Example(
        """
        LogicalResult AOp::inferReturnTypes(MLIRContext *, std::optional<Location>, ValueRange operands,
            DictionaryAttr attrs, RegionRange regions, SmallVectorImpl<Type> &types) {
          AOp::Adaptor adaptor(operands, attrs, regions);
        }
        """,
        """
        LogicalResult AOp::inferReturnTypes(MLIRContext *, std::optional<Location>, ValueRange operands,
            DictionaryAttr attrs, OpaqueProperties properties, RegionRange regions, SmallVectorImpl<Type> &types) {
          AOp::Adaptor adaptor(operands, attrs, properties, regions);
        }
        """,
    ),
)

HOOKS = ("inferReturnTypes", "inferReturnTypeComponents", "refineReturnTypes")
SIGNATURE = """(function_declarator parameters: (parameter_list .
  (_) . (_) . (_) . (parameter_declaration type: (_) @type) @attributes . (_) @regions . (_) .))"""
_ATTRIBUTES_OF = re.compile(r"(\w+(?:->|\.))(?:getAttrs|getAttrDictionary)\(\)")
_SOURCES = {
    r"(.*)->getAttrDictionary\(\)": r"\1->getPropertiesStorage()",
    r"(.*)\.attributes\.getDictionary\(.*\)": r"\1.getRawProperties()",
    r"\{\}|nullptr|(\w*::)*DictionaryAttr\(\)": "nullptr",
}


@rule.on(cpp.Signatures(*HOOKS, query=SIGNATURE))
def add_parameter(match: Match) -> Results:
    written = match["type"].text
    if written.endswith("DictionaryAttr") and "RegionRange" in match["regions"].text:
        name = next(cpp.fresh_names(match.body, "properties", "opProperties")) if match.body else "properties"
        name = f" {name}" if match["attributes"].field("declarator") else ""
        yield Fix(
            cpp.insert(match["attributes"].end, f", {written.replace('DictionaryAttr', 'OpaqueProperties')}{name}")
        )


@rule.on(cpp.Calls(*HOOKS))
def add_argument(match: Match) -> Results:
    arguments = match.call.arguments
    if len(arguments) != 6 or (
        match.holder
        and any(own.takes(6) and "Dictionary" not in own.parameters[3] for own in match.resolver.overloads(match.call))
    ):
        return
    attributes = match.code.compact(*arguments[3])
    found = ((re.fullmatch(pattern, attributes), properties) for pattern, properties in _SOURCES.items())
    properties = _own_properties(match, arguments[3]) or next(
        (known.expand(text) for known, text in found if known), None
    )
    if properties:
        yield Fix(cpp.insert(arguments[3].end, f", {properties}"))
    else:
        yield error(match.start, "pass the op's `OpaqueProperties` after its attributes")


@rule.on(cpp.Words("create", after="Operation::", followed_by=r"\("))
def copy_properties(match: Match) -> Results:
    """An op that is made with another's name and attributes is a copy of it."""
    code = match.code
    arguments = code.items(code.after(match.end))
    original = _ATTRIBUTES_OF.fullmatch(code.compact(*arguments[4])) if len(arguments) in (6, 7) else None
    is_copy = original and code.compact(*arguments[1]) == f"{original[1]}getName()"
    if original and is_copy and code.compact(*arguments[5]) == f"{original[1]}getSuccessors()":
        yield Fix(cpp.insert(arguments[4].end, f", {original[1]}getPropertiesStorage()"))


def _adaptor_names(source: Source) -> set[str]:
    has_hook = any(source.holds(hook) for hook in HOOKS)
    return {word for word in source.words if word.endswith("Adaptor")} if has_hook else set()


@rule.on(cpp.Words(among_file=_adaptor_names, followed_by=r"\w*\s*[({]"))
def complete_adaptor(match: Match) -> Results:
    code = match.code
    name = code.after(match.end)
    arguments = code.items(code.after(name + len(code.word_at(name))))
    if len(arguments) in (2, 3) and (properties := _own_properties(match, arguments[1])):
        third = match.resolver.type_at(arguments[2]) if arguments[2:] else None
        if len(arguments) == 2 or (third and third.is_a("RegionRange")):
            yield Fix(cpp.insert(arguments[1].end, f", {properties}"))


def _own_properties(match: Match, attributes: Span) -> str | None:
    """The parameter that follows `attributes`, if that is the dictionary parameter of a migrated hook."""
    hook: Scope | None = match.scope.nearest(cpp.Kind.FUNCTION)
    if not hook or not hook.parameters or not hook.name.endswith(HOOKS):
        return None
    parameters = [match.code.compact(*each).split() for each in match.code.items(*hook.parameters)]
    is_dictionary = len(parameters) == 7 and parameters[3][-1] == match.code.compact(*attributes)
    return parameters[4][-1] if is_dictionary and len(parameters[4]) > 1 else None
