"""Tells whether Python code uses a string as the name of an op."""

from codemods import Language, Project, python
from codemods.python import Call, Node

_ONLY_MLIR_HAS = ("arith.", "bufferization.", "llvm.", "memref.", "scf.", "sparse_tensor.", "tosa.")
"""Prefixes that mark an MLIR op. `math.` and `tensor.` do not, since other libraries use them too."""
_COLLECTIONS = ("List", "Set", "Tuple")


def names_an_op(string: Node) -> bool:
    """Whether each place that the string goes to takes it for an op's name."""
    is_distinct = string.text[1:].startswith(_ONLY_MLIR_HAS)
    seen, waiting = set(), [string]
    while waiting:
        node = waiting.pop()
        if node in seen:
            continue
        seen.add(node)
        if node.parent.kind == "Element" and node.parent.parent.kind in _COLLECTIONS:
            waiting.append(node.parent.parent)
        elif _defines_op(node):
            continue
        elif copies := python.copies_of(node):
            waiting += copies
        elif not _is_op_argument(node) and not _is_compared_with_op_name(node, is_distinct):
            return False
    return True


def may_name_an_op(string: Node) -> bool:
    return string.text[1:].startswith(_ONLY_MLIR_HAS) or string.source.project.derived(_handles_names)


def _handles_names(project: Project) -> bool:
    """Whether any code on the bindings could look a string up by an op's name, or make an op from it."""
    signs = (".name", "OPERATION_NAME", "Operation.create", "match_op_names")
    sources = project.sources(Language.PYTHON)
    return any(any(map(source.holds, signs)) and python.uses_bindings(source) for source in sources)


def _defines_op(node: Node) -> bool:
    return [each["target"].word for each in node.parent.all("targets")] == ["OPERATION_NAME"]


def _is_op_argument(node: Node) -> bool:
    if node.parent.kind != "Arg" or node.parent.parent.kind != "Call":
        return False
    call = Call(node.parent.parent)
    takes_name = call.callee.name == "mlir.ir.Operation.create" or call.callee.word == "is_registered_operation"
    return takes_name and call.argument(0, "name", "operation_name") is node


def _is_compared_with_op_name(node: Node, is_distinct: bool) -> bool:
    parent = node.parent
    if parent.kind == "MatchValue" and (match := node.enclosing("Match")):
        is_whole_pattern = parent.parent.kind in ("MatchCase", "MatchOrElement")
        others = [match["subject"]] if is_whole_pattern else []
    elif parent.kind == "ComparisonTarget":
        others = [parent.parent["left"]]
    else:
        others = [each["comparator"] for each in parent.all("comparisons")]
    values = [value for other in others for value in python.values_of(other)]
    return bool(values) and all(_is_op_name(value, is_distinct) for value in values)


def _is_op_name(value: Node, is_distinct: bool) -> bool:
    if value.kind != "Attribute" or value.word not in ("name", "OPERATION_NAME"):
        return False
    classes = python.classes_of(value["value"])
    if value.word == "OPERATION_NAME" or all(map(python.is_op_class, classes)):
        return True
    return all(map(_is_read_as_op, python.values_of(value["value"]))) or (is_distinct and classes == {python.UNKNOWN})


def _is_read_as_op(value: Node) -> bool:
    if value.is_field("target", "For", "CompFor"):
        return value.parent["iter"].word == "operations"
    return value.kind == "Attribute" and value.word in ("operation", "opview")
