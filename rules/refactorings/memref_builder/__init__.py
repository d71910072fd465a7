"""Rebuild a memref type with `MemRefType::Builder`, not `MemRefType::get`.

A builder starts as a copy and names only what changes, so it cannot lose the memory space. A call is rewritten
once the type model finds old and new equal. A call that drops the memory space gets a warning, and
`--unsafe-fixes` carries the space over.
"""

from collections.abc import Iterator, Mapping
from itertools import product

from codemods import Edit, Example, Finding, Fix, Results, Rule, cpp, error, warning
from codemods.cpp import Match, Span
from codemods.model import Term, counterexample, variable

from .._rebuilds import Read, choose_source, drop_unused, is_namesake, read_by
from . import memref_setters as setters
from .memref_setters import GETTERS, RESET, SETTERS, SOURCE, Meaning, Setter

rule = Rule(
    "memref-builder",
    __doc__,
    available=14,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        MemRefType withShape(MemRefType t, ArrayRef<int64_t> shape) {
          return MemRefType::get(shape, t.getElementType(), t.getLayout(), t.getMemorySpace());
        }
        """,
        """
        MemRefType withShape(MemRefType t, ArrayRef<int64_t> shape) {
          return MemRefType::Builder(t).setShape(shape);
        }
        """,
    ),
)

LOSES_SPACE = "this does not keep the source's memory space: pass it, or let --unsafe-fixes carry it over"
UNKNOWN_SOURCE = "this may rebuild a memref, but the source's type is not known: declare it as a MemRefType"
UNCLEAR = "this rebuilds a memref, but no equal builder was found: give the source and each argument a typed local"


@rule.on(cpp.Calls("get", after="MemRefType::", query=cpp.STATIC_CALL, unreadable="warning"))
def rewrite_get(match: Match) -> Results:
    if is_namesake(match.holder):
        return
    arguments = dict(zip(SETTERS, match.call.arguments, strict=False))
    reads = {part: read for part, span in arguments.items() if (read := read_by(match, span))}
    reads = {part: read for part, read in reads.items() if GETTERS.get(read.getter, [""])[0] == part}
    memrefs = {read.key for read in reads.values() if read.type and read.type.is_llvm("BaseMemRefType")}
    kept = choose_source({part: read for part, read in reads.items() if read.key in memrefs})
    source = next((read for read in kept.values() if read.type and read.type.is_llvm("MemRefType")), None)
    at = match["call"].start
    if source is None:
        if kept and "space" not in arguments:
            yield warning(at, "this does not keep the source's memory space: pass it")
        elif choose_source({part: read for part, read in reads.items() if read.type is None}):
            yield warning(at, UNKNOWN_SOURCE)
        return
    if len(arguments) < 2 or cpp.has_pack(match.code, arguments.values()):
        yield warning(at, UNCLEAR)
        return

    meanings = dict(_meanings(match, arguments, kept, source))
    unsafe = _carry_space_over(match, meanings, arguments, kept, source) if len(meanings) == len(SETTERS) else None
    chosen = _fewest_setters(meanings) if len(meanings) == len(SETTERS) and cpp.is_pure(match, source.holder) else None
    if chosen is not None:
        unused = (read.local for part, read in kept.items() if read.local and part not in chosen)
        dropped = (edit for local in unused for edit in drop_unused(match, local))
        yield Fix(*_builder_edits(match, source, chosen), *dropped, unsafe=unsafe)
    else:
        yield unsafe or warning(at, UNCLEAR)


def _meanings(
    match: Match, arguments: Mapping[str, Span], kept: Mapping[str, Read], source: Read
) -> Iterator[tuple[str, Meaning]]:
    namespace = _class_name(match).removesuffix("MemRefType")
    for part in SETTERS:
        argument, read = arguments.get(part), kept.get(part)
        meaning: Meaning | None
        if argument is None:
            meaning = RESET
        elif read and read.getter == "getAffineMaps":
            meaning = setters.affine_maps_meaning(match, read, SOURCE, namespace)
        elif read:
            meaning = setters.as_it_stands(GETTERS[read.getter][1], argument)
        elif part == "layout":
            meaning = setters.layout_meaning(match, argument, namespace)
        elif part == "space":
            holder = f"({source.spelling})" if source.through_arrow else source.spelling
            meaning = setters.space_meaning(match, argument, namespace, holder)
        else:
            meaning = setters.as_it_stands(variable(part, part), argument)
        if meaning:
            yield part, meaning


def _as_get(meanings: Mapping[str, Meaning]) -> Term:
    return Term("memref", tuple(meaning.value for meaning in meanings.values()))


def _carry_space_over(
    match: Match,
    meanings: dict[str, Meaning],
    arguments: Mapping[str, Span],
    kept: Mapping[str, Read],
    source: Read,
) -> Finding | None:
    """If the call loses the space, makes `meanings` keep it, and says what that changes."""
    exists_to_drop_it = "space" not in arguments and len(kept) == 3
    if exists_to_drop_it or ("space" in arguments and "space" not in kept):
        return None
    written = _as_get(meanings)
    meanings["space"] = Meaning(SOURCE.then("part", "space"), [])
    example = counterexample(written, _as_get(meanings))
    detail = example and f"for {source.holder.text.strip()} = {example.inputs['source']} this gives {example.old}"
    return warning(match["call"].start, LOSES_SPACE, " ".join(detail.split())) if detail else None


def _fewest_setters(meanings: Mapping[str, Meaning]) -> dict[str, Setter] | None:
    """The simplest builder that the model finds equal to the call."""
    for choice in product(*([None, *meaning.setters] for meaning in meanings.values())):
        chosen = {part: setter for part, setter in zip(meanings, choice, strict=True) if setter}
        builder = SOURCE.then("builder")
        for part, setter in chosen.items():
            builder = builder.then("set", part, setter.value)
        if not counterexample(_as_get(meanings), builder.then("build")):
            return chosen
    return None


def _builder_edits(match: Match, source: Read, chosen: Mapping[str, Setter]) -> Iterator[Edit]:
    call, name = match["call"], _class_name(match)
    conversion = _implicit_conversion(match, name)
    wrapper = ""
    if conversion is None:
        wrapper = f"{name}(" if chosen else f"static_cast<{name}>("
    is_wrapped = "\n" in call.text and len(chosen) > 1
    indentation = match.code.source.indentation(call.start) + " " * 4
    separator = cpp.line_break(match.code, call.start, indentation) if is_wrapped else ""
    text, done = f"{wrapper}{name}::Builder({source.spelling})", call.start
    for part, setter in chosen.items():
        text += f"{separator}.{SETTERS[part]}({setter.before}"
        if setter.kept:
            yield match.replace(done, setter.kept.start, text)
            text, done = "", setter.kept.end
        text += setter.after + ")"
        yield from _includes(match, setter)
    yield match.replace(done, call.end, text + (")" if wrapper else ""))
    yield from conversion or ()


def _implicit_conversion(match: Match, class_name: str) -> list[Edit] | None:
    """The edits that make the context convert the builder to a type at once. None if it would not, and may dangle."""
    usage = cpp.usage_of(match["call"])
    variable = usage.initialized
    if variable and variable.type in ("auto", "const auto") and cpp.is_declared_alone(variable):
        return [Edit(*cpp.written_type(variable).name, class_name)]
    target = usage.destination
    return [] if target and target.name in ("mlir::MemRefType", "mlir::Type") and not target.pointers else None


@rule.on(cpp.Calls("setAffineMaps", "setMemorySpace", query=cpp.METHOD_CALL))
def rewrite_old_setter(match: Match) -> Results:
    """Builders written for release 13 set lists of maps, and before 16 integer spaces."""
    builder, arguments = match.type_of(match["receiver"]), match.call.arguments
    if not builder or builder.name != "mlir::MemRefType::Builder" or len(arguments) != 1:
        return
    argument, written = arguments[0], match["receiver"].text
    namespace = written.partition("MemRefType")[0] if "MemRefType::" in written else "mlir::"
    if match.word == "setAffineMaps":
        part, meaning = "layout", setters.layout_meaning(match, argument, namespace)
    else:
        source = _copied_by(match)
        part, meaning = "space", setters.space_meaning(match, argument, namespace, source)
        if not meaning or not meaning.setters[0].after:
            return
        meaning = meaning if source else None
    setter = meaning and next((s for s in meaning.setters if not counterexample(meaning.value, s.value)), None)
    if not setter:
        yield error(match.start, f"this form of the setter is gone: pass an attribute to `{SETTERS[part]}`")
        return
    start, end = setter.kept or (argument.start, argument.start)
    edits = (
        match.replace(argument.start, start, setter.before),
        match.replace(end, argument.end, setter.after),
    )
    yield Fix(Edit(match.start, match.end, SETTERS[part]), *edits, *_includes(match, setter))


def _copied_by(match: Match) -> str:
    """`t` in `MemRefType::Builder(t).setShape(s)`, if it is a plain name."""
    node = match["receiver"]
    while (call := cpp.call_parts(node)) and call.receiver:
        node = call.receiver
    copied = node.arguments[0] if call and call.name == "Builder" and len(call.arguments) == 1 else None
    return copied.text if copied and copied.kind == "identifier" else ""


def _includes(match: Match, setter: Setter) -> list[Edit]:
    return cpp.add_include(match.code, '"mlir/IR/BuiltinAttributes.h"') if "Attr::get" in setter.before else []


def _class_name(match: Match) -> str:
    return "".join(match["callee"].text.split()).removesuffix("::get")
