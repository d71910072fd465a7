"""What a variable may hold, and the class of an expression. Nothing is guessed from a variable's name."""

from codemods.python.modules import UNKNOWN
from codemods.python.nodes import Node
from codemods.python.reaching import binders_reaching, reads_reached

_COLLECTIONS = ("List", "Tuple", "Set")
_FACTORIES = ("get", "parse", "create")


def assigned_value(target: Node) -> Node | None:
    """The expression that is assigned to a target, if the target is a whole one."""
    if target.is_field("target", "AssignTarget"):
        return target.parent.parent["value"]
    return target.parent.get("value") if target.is_field("target", "AnnAssign", "NamedExpr") else None


def binders_of(node: Node) -> list[Node]:
    """What sets a variable, or an attribute of `self` within its class."""
    if node.kind == "Name":
        return binders_reaching(node)
    if node.kind != "Attribute" or node["value"].text != "self" or not (owner := node.enclosing("ClassDef")):
        return []
    return [
        each
        for each in node.tree.named(node.word, owner)
        if each.is_field("target", "AssignTarget", "AnnAssign", "AugAssign")
        and each.enclosing("ClassDef") is owner
        and each.text == (node.text if each.enclosing("FunctionDef", "ClassDef") is not owner else node.word)
    ]


def values_of(node: Node, seen: frozenset[Node] = frozenset()) -> list[Node]:
    """Each expression whose value this one may have. An unknown value is its parameter, target or name."""
    values, waiting, visited = [], [node], set(seen)
    while waiting:
        if (node := waiting.pop()) in visited:
            continue
        visited.add(node)
        if node.kind == "IfExp":
            waiting += node["orelse"], node["body"]
        elif node.kind == "NamedExpr":
            waiting.append(node["value"])
        elif not (binders := binders_of(node)) or any(binder.kind == "ImportAlias" for binder in binders):
            values.append(node)
        else:
            bound = {binder: _bound_to(binder, seen | {node}) for binder in binders}
            values += [binder for binder in binders if not bound[binder] and binder not in values]
            waiting += reversed([value for binder in binders for value in bound[binder]])
    return values


def _bound_to(binder: Node, seen: frozenset[Node]) -> list[Node]:
    if value := assigned_value(binder):
        return [value]
    return _items(binder.parent["iter"], seen) if binder.is_field("target", "For", "CompFor") else []


def _items(node: Node, seen: frozenset[Node]) -> list[Node]:
    """The items of a literal collection. Empty for a list or set in a variable, which may have grown since."""
    items: list[Node] = []
    for value in values_of(node, seen):
        if value.kind not in (_COLLECTIONS if value is node else ("Tuple",)):
            return []
        for element in value.all("elements"):
            inner = _items(element["value"], seen | {node}) if element.kind == "StarredElement" else [element["value"]]
            if not inner:
                return []
            items += inner
    return items


def copies_of(value: Node) -> list[Node]:
    """The uses of the variables that an expression is assigned to."""
    statement = value.parent
    targets = [each.get("target") for each in (statement, *statement.all("targets"))]
    names = (each for each in targets if each and each.kind == "Name" and assigned_value(each) is value)
    return [use for name in names for use in reads_reached(name)]


def classes_of(node: Node) -> set[str]:
    """The classes that the value may have, by its constructor or annotation. `?` is any that is not known."""
    for binder in binders_of(node):
        if binder.is_field("target", "AnnAssign"):
            return _annotated(binder.parent["annotation"]["annotation"])
    return {name for value in values_of(node) if value.text != "None" for name in _classes(value)} or {UNKNOWN}


def is_instance(node: Node, *classes: str) -> bool:
    """Whether the value is known to be of one of the classes, or is tested for one by an `if` around it."""
    return classes_of(node) <= set(classes) or any(
        test.kind == "Call"
        and test["func"].text == "isinstance"
        and [each["value"].text for each in test.all("args")[:1]] == [node.text]
        and test.all("args")[-1]["value"].name in classes
        and not any(branch.holds(binder) for binder in binders_of(node.head))
        for branch in node.ancestors()
        if branch.is_field("body", "If") and (test := branch.parent["test"])
    )


def is_op_class(name: str) -> bool:
    """Whether a qualified name is `Operation`, `OpView` or the class of a dialect's op."""
    return name in ("mlir.ir.Operation", "mlir.ir.OpView") or (
        name.startswith("mlir.dialects.") and name.endswith("Op")
    )


def _classes(value: Node) -> set[str]:
    if value.kind == "Param" and value.get("annotation") and "*" not in value.text.partition(":")[0]:
        return _annotated(value["annotation"]["annotation"])
    if value.kind != "Call":
        return {UNKNOWN}
    callee = value["func"]
    owner, _, last = callee.name.rpartition(".")
    if last[:1].isupper():
        return {callee.name}
    if last.partition("_")[0] in _FACTORIES and owner.startswith("mlir.") and owner.rpartition(".")[2][0].isupper():
        return {owner if last in _FACTORIES or last.endswith("signless") else UNKNOWN}
    definitions = binders_of(callee) if callee.kind == "Name" else []
    return {name for each in definitions for name in _made_by(each)} or {UNKNOWN}


def _made_by(definition: Node) -> set[str]:
    if definition.kind == "ClassDef":
        return {definition["name"].text}
    returns = definition.get("returns") if not definition.all("decorators") else None
    return _annotated(returns["annotation"]) if returns else {UNKNOWN}


def _annotated(annotation: Node) -> set[str]:
    if annotation.kind == "BinaryOperation":
        return _annotated(annotation["left"]) | _annotated(annotation["right"])
    if annotation.kind == "Subscript" and annotation["value"].name == "typing.Optional":
        return _annotated(annotation.all("slice")[0]["slice"]["value"])
    if annotation.text == "None":
        return set()
    if annotation.kind == "SimpleString":
        return set(annotation.tree.scopes.lookup(annotation.text.strip("'\"") or UNKNOWN, annotation))
    own = [each["name"].text for each in binders_of(annotation) if each.kind == "ClassDef"]
    return set(own) or {UNKNOWN if annotation.name in ("", "typing.Any", "builtins.object") else annotation.name}


def is_pure(node: Node) -> bool:
    """Whether the expression may be written once more: names, attributes and simple subscripts."""
    if node.kind == "Subscript":
        return all(map(is_pure, [node["value"], *(each["slice"] for each in node.all("slice"))]))
    return is_pure(node["value"]) if node.kind in ("Attribute", "Index") else node.kind in ("Name", "Integer")
