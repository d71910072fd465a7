"""Keep the memory space, encoding or scalable sizes of a shaped type that Python code rebuilds.

`MemRefType.get(shape, t.element_type)` silently drops the memory space of `t`, and its tensor and vector kin drop
the encoding and the scalable sizes. Such a call gets a warning with the type model's counterexample, and
`--unsafe-fixes` carries the part over. A call that copies all else exists to drop the part, and stays.
"""

from typing import NamedTuple

from codemods import Example, Fix, Results, Rule, python, warning
from codemods.python import Call, Node

rule = Rule(
    "python-type-rebuilds",
    __doc__,
    available=18,
    example=Example(
        """
        from mlir import ir

        def with_shape(t: ir.MemRefType, shape):
            return ir.MemRefType.get(shape, t.element_type)
        """,
        path="example.py",
        finding="does not keep the source's memory space",
    ),
)


class Kind(NamedTuple):
    model: str
    parameters: dict[str, str]
    """The model's name for each parameter of `get`. The last is the one that is easily lost."""
    lost: str
    getter: str


_SHAPED = {"shape": "shape", "element_type": "element"}
KINDS = {
    "mlir.ir.MemRefType": Kind(
        "memref", {**_SHAPED, "layout": "layout", "memory_space": "space"}, "memory space", "memory_space"
    ),
    "mlir.ir.RankedTensorType": Kind("tensor", {**_SHAPED, "encoding": "encoding"}, "encoding", "encoding"),
    "mlir.ir.VectorType": Kind("vector", {**_SHAPED, "scalable": "scalable"}, "scalable sizes", "scalable_dims"),
}

UNKNOWN_SOURCE = "this may rebuild a memref, but the source's type is not known: annotate it as a MemRefType"


@rule.on(python.Calls(*(f"{name}.get" for name in KINDS), needs=r"\.(?:element_type|shape)\b"))
def carry_part_over(call: Call) -> Results:
    name = call.callee.name.removesuffix(".get")
    kind, at = KINDS[name], call.callee.start
    *others, keyword = kind.parameters
    if call.is_spread or call.argument(len(others), keyword, kind.getter):
        return
    given = {each: argument for index, each in enumerate(others) if (argument := call.argument(index, each))}
    holders = {each: holder for each, argument in given.items() if (holder := _holder(argument, each))}
    element = holders.get("element_type")
    is_unknown = element and not python.is_instance(element, name) and python.UNKNOWN in python.classes_of(element)
    if kind.model == "memref" and is_unknown:
        yield warning(at, UNKNOWN_SOURCE)
    holders = {each: holder for each, holder in holders.items() if python.is_instance(holder, name)}
    source = holders.get("shape") or holders.get("element_type")
    kept = [each for each, holder in holders.items() if source and holder.text == source.text]
    if not source or len(kept) == len(others):
        return
    cause = f"this does not keep the source's {kind.lost}: pass it"
    detail = _counterexample(kind, list(given), kept, source.text)
    # A new shape may not fit an encoding, or a flag for each old size.
    fits = "shape" in kept or kind.model == "memref"
    if detail and fits and python.is_pure(source) and _means_the_same(source, call.node):
        finding = warning(at, f"{cause}, or let --unsafe-fixes carry it over", detail)
        yield Fix(call.add_keywords(**{keyword: f"{source.text}.{kind.getter}"}), unsafe=finding)
    elif detail:
        yield warning(at, cause, detail)


def _holder(argument: Node, getter: str) -> Node | None:
    """`t`, if the argument is `t.getter` or a variable that holds it."""
    values = python.values_of(argument) if argument.kind == "Name" else [argument]
    is_read = len(values) == 1 and values[0].kind == "Attribute" and values[0].word == getter
    return values[0]["value"] if is_read else None


def _means_the_same(holder: Node, call: Node) -> bool:
    if call.holds(holder):
        return True
    scopes, word = holder.tree.scopes, holder.text
    binders = scopes.bindings(word, holder)
    return len(binders) == 1 and binders == scopes.bindings(word, call)


def _counterexample(kind: Kind, given: list[str], kept: list[str], spelling: str) -> str:
    from codemods.model import Term, counterexample, variable

    source = variable("source", kind.model)
    *others, (_, lost) = kind.parameters.items()
    parts = [
        source.then("part", part) if each in kept else variable(part, part) if each in given else Term("default")
        for each, part in others
    ]
    written, carried = (Term(kind.model, (*parts, last)) for last in (Term("default"), source.then("part", lost)))
    example = counterexample(written, carried)
    return f"for {' '.join(spelling.split())} = {example.inputs['source']} this gives {example.old}" if example else ""
