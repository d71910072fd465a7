"""Test an MLIR type or attribute with Python's `isinstance(x, T)`, not `T.isinstance(x)`.

Release 22 removes the method from MLIR's own classes. Types and attributes come back as their concrete class, so
the two agree, once `IntegerAttr` is joined by `BoolAttr` and `SymbolRefAttr` by `FlatSymbolRefAttr`. A downstream class
keeps its method, and its calls stay.

Where the two may disagree, the site is reported and the fix needs `--unsafe-fixes`. That is so for a value that is
cast to a base class, as by `ir.Type(x)`, which is followed through the project. It is also so for `FloatType`,
`ShapedType` and `DenseElementsAttr`, which accepted things with no Python class: `f80`, `f128`, a dialect's shaped
type, and dense strings.
"""

import re

from codemods import Edit, Example, Finding, Fix, Project, Results, Rule, Source, error, python, warning
from codemods.python import Node

rule = Rule(
    "python-isinstance",
    __doc__,
    available=17,
    due=22,
    removed=22,
    example=Example(
        """
        from mlir import ir

        def is_integer(value, attribute):
            return ir.IntegerType.isinstance(value.type) and ir.IntegerAttr.isinstance(attribute)
        """,
        """
        from mlir import ir

        def is_integer(value, attribute):
            return isinstance(value.type, ir.IntegerType) and isinstance(attribute, (ir.IntegerAttr, ir.BoolAttr))
        """,
        path="example.py",
    ),
)

# Objects of these classes always come back as that class, or as one that derives from it.
CONCRETE = (
    r"mlir\.ir\.(?:(?:Integer|Index|None|Complex|Tuple|Function|Opaque|Shaped|Vector|(?:Unr|R)ankedTensor"
    r"|(?:Unranked)?MemRef|Float\w*|BF16|F16|F32|F64)Type"
    r"|(?:AffineMap|Array|Bool|Dict|Float|Integer|IntegerSet|Opaque|StridedLayout|String|(?:Flat)?SymbolRef|Type|Unit"
    r"|Dense(?:Bool|[IF]\d+)Array|Dense(?:FP|Int)?Elements)Attr)"
)
LOSES_METHOD = (
    CONCRETE + r"|mlir\.ir\.(?:Affine\w+Expr|BlockArgument|OpResult|DenseResourceElementsAttr)"
    r"|mlir\.dialects\.(?:amdgpu|gpu|llvm|nvgpu|pdl|quant|smt|sparse_tensor|transform)\.[A-Z]\w*"
)
# What the method accepted and comes back as a plain `Type` or `Attribute`.
WITHOUT_CLASS = {
    "mlir.ir.FloatType": "`f80` and `f128`",
    "mlir.ir.ShapedType": "a dialect's own shaped type",
    "mlir.ir.DenseElementsAttr": "dense strings",
}
SIBLINGS = {"mlir.ir.IntegerAttr": "BoolAttr", "mlir.ir.SymbolRefAttr": "FlatSymbolRefAttr"}
# For each base class that an object may be cast to, the subclasses whose `isinstance` test it then fails.
BASES = {
    "Type": ".*",
    "Attribute": ".*",
    "ShapedType": "Vector.*|.*Tensor.*|.*MemRef.*",
    "FloatType": r"B?F\d+Type|Float.+Type",
    "DenseElementsAttr": "Dense.+ElementsAttr",
    "IntegerAttr": "BoolAttr",
    "SymbolRefAttr": "FlatSymbolRefAttr",
}

_FACTORIES = ("get", "get_splat", "_CAPICreate")
_MADE_AS_BASE = rf"(?:\.(?:{'|'.join(_FACTORIES)}))?"

METHOD = r"isinstance\b(?<=\.isinstance)"
GONE = "`T.isinstance` is gone in 22"
UNKNOWN_CLASS = f"{GONE} if T is a class of `ir`: then write `isinstance(x, T)`"
UNKNOWN_ROOT = f"{GONE} if this `ir` is MLIR's: add its package to the Python import roots, and run again"
NOT_CONCRETE = f"{GONE}, and `isinstance(x, T)` is false until x is downcast: test `x.maybe_downcast()` or the like"
ACCEPTS_LESS = f"{GONE}, and `isinstance(x, T)` is false for {{}}: if x is never that, use --unsafe-fixes"
SHADOWED = f"{GONE}, and `isinstance` is not the built-in here: write `builtins.isinstance(x, T)`"
NOT_PLAIN = f"{GONE}, and this use has no direct equal: write it with the built-in `isinstance(x, T)`"


@rule.on(python.Sites(METHOD, "Attribute"))
def rewrite_test(method: Node) -> Results:
    receiver, at = _without_get(method["value"]), method.last.start
    values = python.values_of(receiver)
    classes = set(receiver.names) if receiver.name else {name for value in values for name in value.names}
    losing = {name for name in classes if re.fullmatch(LOSES_METHOD, name)}
    if not losing and all(map(_is_downstream, values)):
        return
    if not losing or (losing != classes and len(values) == 1):
        yield warning(at, UNKNOWN_CLASS)
        return
    call = python.call_of(method)
    tested = call.argument(0, "other") if call and len(call.node.all("args")) == 1 else None
    spelled = _class_test(receiver, classes) if losing == classes else None
    if method.tree.scopes.lookup("isinstance", method) != {"builtins.isinstance"}:
        yield error(at, SHADOWED)
        return
    if not tested or not spelled:
        yield error(at, NOT_PLAIN)
        return
    edits = [method.replace("isinstance"), tested.append(f", {spelled.text}"), *spelled.imports]
    if tested.parent.get("keyword"):
        edits.append(Edit(tested.parent.start, tested.outer_start, ""))
    yield Fix(*edits, unsafe=_doubt(at, classes, tested))


@rule.on(python.Files())
def report_unknown_root(source: Source) -> Results:
    for end, name in python.under_unknown_roots(source, METHOD):
        if _is_concrete("mlir.ir." + name.rpartition(".ir.")[2].removesuffix(".isinstance")):
            yield warning(end - len("isinstance"), UNKNOWN_ROOT)


def _is_concrete(name: str) -> bool:
    return bool(re.fullmatch(CONCRETE, name))


def _without_get(receiver: Node) -> Node:
    """The method is static, so `IntegerType.get_signless(8).isinstance` asks nothing about the width."""
    if receiver.kind != "Call" or not receiver["func"].word.startswith("get") or receiver["func"].kind != "Attribute":
        return receiver
    owner = receiver["func"]["value"]
    arguments = [each["value"] for each in receiver.all("args")]
    is_simple = all(python.is_pure(item) for each in arguments for item in _elements(each) or [each])
    is_factory = receiver["func"].word in ("get", "get_signless", "get_signed", "get_unsigned")
    return owner if is_simple and is_factory and _is_concrete(owner.name) else receiver


def _elements(node: Node) -> list[Node]:
    return [each["value"] for each in node.all("elements")]


def _is_downstream(value: Node) -> bool:
    """Whether it is an imported class, or one that defines the method."""
    return python.UNKNOWN not in value.names or (value.kind == "ClassDef" and "def isinstance" in value.text)


def _class_test(receiver: Node, classes: set[str]) -> python.Spelling | None:
    if "#" in receiver.parent.text or (receiver.kind != "Name" and not receiver.name and not python.is_pure(receiver)):
        return None
    if classes.isdisjoint(SIBLINGS):
        return python.Spelling(receiver.text)
    if not (name := SIBLINGS.get(receiver.name)):
        return None
    sibling = python.spell(receiver, f"mlir.ir.{name}")
    return sibling and sibling._replace(text=f"({receiver.text}, {sibling.text})")


def _doubt(at: int, classes: set[str], tested: Node) -> Finding | None:
    """Why the built-in `isinstance` may answer otherwise than the method did. None if the two agree."""
    if not all(map(_is_concrete, classes)):
        return error(at, NOT_CONCRETE, "it may come as its base class")
    project = tested.source.project
    for value in python.values_of(tested):
        for base, failing in BASES.items():
            is_harmful = any(re.fullmatch(failing, name.removeprefix("mlir.ir.")) for name in classes)
            if is_harmful and _base_made_by(value) == base:
                return error(at, NOT_CONCRETE, f"it is made as `{base}`")
            if is_harmful and project.derived_for(_flow_of, base).reaches(value):
                return error(at, NOT_CONCRETE, f"other code may hand it on as `{base}`")
    missed = [WITHOUT_CLASS[name] for name in sorted(classes & {*WITHOUT_CLASS})]
    return error(at, ACCEPTS_LESS.format(missed[0])) if missed else None


def _base_made_by(value: Node) -> str:
    """The base class that a call such as `ir.Type(x)` casts to, or empty."""
    callee = value["func"].name if value.kind == "Call" else ""
    owner, _, method = callee.rpartition(".")
    module, _, name = (owner if method in _FACTORIES else callee).rpartition(".")
    return name if module == "mlir.ir" and name in BASES else ""


def _flow_of(project: Project, base: str) -> python.Flow:
    """Where the objects of a base class go."""
    sites = python.Sites(rf"{base}(?<!\w{base}){_MADE_AS_BASE}\(", "Name", "Attribute")
    calls = filter(None, (node.enclosing("Call") for node in python.in_project(project, sites, base)))
    # Lists of integer and symbol attributes are everywhere, and they would be said to reach every test.
    is_rare = not base.endswith("Attr")
    return python.Flow(project, (call for call in calls if _base_made_by(call) == base), through_collections=is_rare)
