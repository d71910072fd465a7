"""Python's rules for which names bind, and in which scope."""

from collections.abc import Iterator

from codemods.python.nodes import Node

COMPREHENSIONS = ("ListComp", "SetComp", "DictComp", "GeneratorExp")
_PATTERNS = ("Tuple", "List", "Element", "StarredElement")
_BINDING_FIELDS = {
    **dict.fromkeys(("AssignTarget", "AnnAssign", "AugAssign", "NamedExpr", "For", "CompFor"), "target"),
    **dict.fromkeys(("AsName", "MatchAs", "MatchStar", "TypeAlias", "TypeVar", "TypeVarTuple", "ParamSpec"), "name"),
    "MatchMapping": "rest",
}


def binder_at(name: Node) -> Node | None:
    """The name, parameter, definition or import alias that binds, if this name is being bound."""
    if alias := name.enclosing("ImportAlias"):
        local = alias["asname"]["name"] if alias.get("asname") else alias["name"].head
        return alias if name is local else None
    if name.is_field("name", "Param", "FunctionDef", "ClassDef"):
        return name.parent
    target = name
    while target.parent.kind in _PATTERNS:
        target = target.parent
    return name if target.is_field(_BINDING_FIELDS.get(target.parent.kind, ""), *_BINDING_FIELDS) else None


def scopes_around(node: Node) -> Iterator[Node]:
    """A node's scopes, innermost first. Defaults, decorators, bases and a first iterable belong to the outer one."""
    inner = node
    parameter = node if node.kind == "Param" else node.parent if node.is_field("name", "Param") else None
    for outer in node.ancestors():
        if outer.kind in ("FunctionDef", "Lambda", "ClassDef"):
            is_parameter = parameter and parameter.parent is inner
            if is_parameter or inner is outer["body"] or inner.kind == "TypeParameters":
                yield outer
        elif outer.kind in COMPREHENSIONS and not outer["for_in"]["iter"].holds(node):
            yield outer
        inner = outer
    yield inner


def own_scope(binder: Node) -> Node:
    """The scope that a binder binds in, ignoring `global` and `nonlocal`. A `:=` binds outside its comprehension."""
    skipped = COMPREHENSIONS if binder.is_field("target", "NamedExpr") else ()
    return next(scope for scope in scopes_around(binder) if scope.kind not in skipped)
