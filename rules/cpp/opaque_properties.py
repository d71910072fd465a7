"""Pass an op's properties through type inference.

`inferReturnTypes`, `inferReturnTypeComponents` and `refineReturnTypes` take `OpaqueProperties` after the attributes.
Calls get the properties too, and so does an adaptor built inside, which would otherwise see no attributes.
One op's properties are never given to another op that has its own.
A copy of an op that is made with `Operation::create` gets those of the original.
"""

import re
from collections.abc import Iterator

from codemods import Example, Fix, Results, cpp, error, warning
from codemods.cpp import Match, Scope, Span

rule = cpp.Rule(
    "opaque-properties",
    __doc__,
    available=17,
    due=17,
    removed=17,
    only_in=cpp.sees_llvm,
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
_OF_AN_OP = re.compile(r"->\s*getAttrDictionary\(\)$")
_OF_A_STATE = re.compile(r"\.attributes\s*\.getDictionary\(.*\)$", re.DOTALL)
_EMPTY = re.compile(r"\{\}|nullptr|(\w*::)*DictionaryAttr\(\)")
_BUILDS_ADAPTOR = re.compile(r"\b\w*Adaptor\b(?=\s*\w*\s*([({]))")
BY_HAND = "pass the op's `OpaqueProperties` after its attributes"
NOT_YET_SET = "an op's own attributes are now read from its properties: set those in the state, and pass them"


@rule.on(cpp.Signatures(*HOOKS, query=SIGNATURE))
def add_parameter(match: Match) -> Results:
    written = match["type"].text
    if not written.endswith("DictionaryAttr") or "RegionRange" not in match["regions"].text:
        return
    attributes_type = match.resolver.named_type(match["type"].span)
    if attributes_type and not attributes_type.is_llvm("DictionaryAttr"):
        return
    name = next(cpp.fresh_names(match.body, "properties", "opProperties")) if match.body else "properties"
    parameter = written.replace("DictionaryAttr", "OpaqueProperties")
    parameter += f" {name}" if match["attributes"].field("declarator") else ""
    adaptors = _adaptors_without_properties(match, match.body) if match.body else ()
    edits = (cpp.insert(attributes.end, f", {name}") for adaptor, attributes in adaptors if _is_own(match, adaptor))
    yield Fix(cpp.insert(match["attributes"].end, f", {parameter}"), *edits)


@rule.on(cpp.Words(*HOOKS, followed_by=r"\("))
def report_adaptor(match: Match) -> Results:
    if match.body and len(_parameter_names(match.body)) == 7:
        for adaptor, _ in _adaptors_without_properties(match, match.body):
            if _may_have_properties(match.resolver.named_type(adaptor)):
                yield warning(adaptor.start, "this adaptor sees the op's own attributes only if given its properties")


def _adaptors_without_properties(match: Match, hook: Scope) -> Iterator[tuple[Span, Span]]:
    """The class of each that is built from the hook's dictionary, and that argument."""
    code, dictionary = match.code, _parameter_names(hook)[3]
    for found in _BUILDS_ADAPTOR.finditer(code.text, hook.start, hook.end):
        arguments = code.items(found.start(1))
        third = match.resolver.type_at(arguments[2]) if len(arguments) == 3 else None
        if (len(arguments) == 2 or (third and third.is_llvm("RegionRange"))) and code.compact(
            *arguments[1]
        ) == dictionary:
            yield Span(code.name_start(found.end() - 1), found.end()), arguments[1]


def _is_own(match: Match, adaptor: Span) -> bool:
    """Whether the adaptor is that of the op whose hook is defined here."""
    *qualifier, name = match.code.compact(*adaptor).split("::")
    op = name.removesuffix("Adaptor") or "".join(qualifier[-1:])
    return not op or (match.body is not None and match.body.path[-1:] == (op,))


def _may_have_properties(op: cpp.Type | None) -> bool:
    """An op keeps its attributes there, and the sizes of its groups of operands."""
    if not op or not op.classes:
        return True
    return any(
        each.slots is None
        or any(slot.role in ("attribute", "unknown") for slot in each.slots)
        or sum(slot.arity != "one" for slot in each.slots) > 1
        for each in op.classes
    )


@rule.on(cpp.Calls(*HOOKS))
def add_argument(match: Match) -> Results:
    code, arguments = match.code, match.call.arguments
    if len(arguments) != 6 or any(map(_is_no_hook, match.resolver.overloads(match.call))):
        return
    attributes = arguments[3]
    of_op, of_state = _OF_AN_OP.search(code.text, *attributes), _OF_A_STATE.search(code.text, *attributes)
    found = of_op or of_state
    owner = Span(attributes.start, found.start()) if found else None
    properties = "nullptr" if _EMPTY.fullmatch(code.compact(*attributes)) else _forwarded_properties(match, attributes)
    if owner and cpp.is_postfix(code, owner) and cpp.is_pure_at(match, owner):
        properties = code.spelling(*owner) + ("->getPropertiesStorage()" if of_op else ".getRawProperties()")
    if properties:
        unsafe = error(match.start, NOT_YET_SET) if of_state and _may_have_properties(_callee(match)) else None
        yield Fix(cpp.insert(attributes.end, f", {properties}"), unsafe=unsafe)
    else:
        yield error(match.start, BY_HAND)


def _is_no_hook(function: cpp.Member) -> bool:
    parameters = function.parameters
    return len(parameters) != 6 or "Dictionary" not in parameters[3] or "RegionRange" not in parameters[4]


def _callee(match: Match) -> cpp.Type | None:
    return match.holder if match.call.qualifier or match.call.receiver else match.resolver.this(match.start)


@rule.on(cpp.Words("create", after="Operation::", followed_by=r"\("))
def copy_properties(match: Match) -> Results:
    """An op that is made with another's name and attributes is a copy of it."""
    code = match.code
    arguments = code.items(code.after(match.end))
    original = _ATTRIBUTES_OF.fullmatch(code.compact(*arguments[4])) if len(arguments) in (6, 7) else None
    is_copy = original and code.compact(*arguments[1]) == f"{original[1]}getName()"
    if original and is_copy and code.compact(*arguments[5]) == f"{original[1]}getSuccessors()":
        yield Fix(cpp.insert(arguments[4].end, f", {original[1]}getPropertiesStorage()"))


def _forwarded_properties(match: Match, attributes: Span) -> str | None:
    """The parameter that follows `attributes` in a migrated hook, unless the callee would misread it as its own."""
    hook = match.scope.nearest(cpp.Kind.FUNCTION)
    names = _parameter_names(hook) if hook and hook.name.endswith(HOOKS) else []
    if not hook or len(names) != 7 or names[3] != match.code.compact(*attributes):
        return None
    callee, qualifier = match.holder, match.call.qualifier
    is_helper = not match.call.receiver and (
        not qualifier or match.resolver.context(match.start).is_namespace(qualifier)
    )
    is_same_op = hook.path[-1:] == (qualifier.rpartition("::")[2],)
    is_no_op = callee is not None and callee.is_fully_known and not callee.is_llvm("OpState")
    return names[4] if is_helper or is_same_op or is_no_op or not _may_have_properties(callee) else None


def _parameter_names(function: Scope) -> list[str]:
    """Empty for one that has none."""
    code = function.code
    parameters = code.items(*function.parameters) if function.parameters else []
    names = ((each, code.word_ending_at(each.end - 1)) for each in parameters)
    return [name if code.name_start(each.end - 1) > each.start else "" for each, name in names]
