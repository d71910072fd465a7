"""Expect names from a loop over `op.attributes`.

From 22 the loop yields each name, as a dictionary does, and not a `NamedAttribute`. A loop over a `DictAttr`, and
`op.attributes[0]`, are as they were. A loop is rewritten when it only reads `.name` and `.attr`, and is otherwise
reported.
"""

import re

from codemods import Example, Fix, Language, Project, Results, Rule, error, python, warning
from codemods.python import Node

rule = Rule(
    "python-attribute-names",
    __doc__,
    available=22,
    due=22,
    removed=22,
    example=Example(
        """
        from mlir import ir

        def attributes_of(op: ir.Operation):
            return {each.name: each.attr for each in op.attributes}
        """,
        """
        from mlir import ir

        def attributes_of(op: ir.Operation):
            return {each: op.attributes[each] for each in op.attributes}
        """,
        path="example.py",
    ),
)

ITERATORS = "enumerate filter iter list map reversed sorted tuple zip".split()
# Not in `"name" in op.attributes`.
_AS_A_WHOLE = r"""(?<![\w.])(?<!["'] in )(?<!not in )[\w.]*+(?<=\.attributes)(?!\[)"""
_OWN_MEMBER = r"(?m)\.attributes\s*=(?!=)|def attributes\b|^[ \t]+(?:\w+\.)?attributes\s*:[^\r\n]*(?<![,.])\r?$"

CURE = "`a.name` becomes `a`, and `a.attr` becomes `op.attributes[a]`"
CHANGED = f"from 22 a loop over `op.attributes` yields names: {CURE}"
MAY_HAVE_CHANGED = f"if this iterates over an op's `attributes`, it yields names from 22: {CURE}"


@rule.on(python.Sites(r"attributes\b(?<=\.attributes)(?![ \t]*[\[.])", "Attribute", needs=_AS_A_WHOLE))
def rewrite_loop(attributes: Node) -> Results:
    if attributes.parent.kind == "ComparisonTarget":
        return
    classes = python.classes_of(attributes["value"])
    is_op = all(map(python.is_op_class, classes)) or all(map(_is_read_as_op, python.values_of(attributes["value"])))
    if attributes.name or not (is_op or python.UNKNOWN in classes or any(map(python.is_op_class, classes))):
        return
    function = attributes.enclosing("FunctionDef") or attributes.tree.root
    for use in (attributes, *python.copies_of(attributes)):
        if use.is_field("iter", "For", "CompFor") and function.holds(use) and use.parent["target"].kind == "Name":
            yield from _rewrite(use.parent, is_op)
    callee = attributes.parent.parent.get("func")
    is_iterated = (callee and callee.text in ITERATORS) or attributes.parent.kind == "StarredElement"
    members = (each for word in ("name", "attr") for each in attributes.tree.named(word, function))
    if is_iterated and any(each.kind == "Attribute" for each in members):
        yield warning(attributes.last.start, MAY_HAVE_CHANGED)


def _is_read_as_op(value: Node) -> bool:
    return value.kind == "Attribute" and value.word in ("operation", "opview", "owner")


def _rewrite(loop: Node, is_op: bool) -> Results:
    target, attributes, scopes = loop["target"], loop["iter"], loop.tree.scopes
    extent = loop if loop.kind == "For" else next(each for each in loop.ancestors() if each.kind != "CompFor")
    uses = [use for use in scopes.uses(target) if extent.holds(use) or not _is_set_again(use, extent)]
    reads = [use.parent for use in uses if use.is_field("value", "Attribute") and use.parent.word in ("name", "attr")]
    if not reads:
        return
    values = [read for read in reads if read.word == "attr"]
    rebinds = any(each is not target and extent.holds(each) for each in scopes.bindings(target.text, target))
    is_plain = len(reads) == len(uses) and all(map(extent.holds, uses)) and not rebinds
    is_plain = is_plain and all(_is_only_read(read) for read in reads) and len(python.values_of(attributes)) == 1
    is_sure = is_op or (bool(values) and not loop.source.project.derived(_has_own_attributes))
    at = attributes.last.start
    if not is_plain or (values and not _stays_the_same(attributes, extent, values)):
        yield error(at, CHANGED) if is_sure else warning(at, MAY_HAVE_CHANGED)
        return
    edits = (read.replace(f"{attributes.text}[{target.text}]" if read in values else target.text) for read in reads)
    yield Fix(*edits, unsafe=None if is_sure else warning(at, MAY_HAVE_CHANGED))


def _is_set_again(use: Node, loop: Node) -> bool:
    """Whether a use outside the loop reads another value."""
    own_loops = (each for each in use.ancestors() if each.kind == "For" and each["target"].text == use.text)
    return use.start < loop.start or any(not each.holds(loop) for each in own_loops)


def _is_only_read(node: Node) -> bool:
    return not node.is_field("target", "AssignTarget", "AugAssign", "AnnAssign", "Del")


def _stays_the_same(attributes: Node, loop: Node, reads: list[Node]) -> bool:
    """Whether the loop may look each value up again where it reads it."""
    if not python.is_pure(attributes) or not attributes.text.isprintable():
        return False
    words = [each.text for each in (attributes, *attributes.descendants("Name")) if each.kind == "Name"]
    scopes = loop.tree.scopes
    for word in words:
        binders = scopes.bindings(word, attributes)
        if any(scopes.bindings(word, read) != binders for read in reads):
            return False
        if any(loop.holds(each) and each.start > attributes.start for each in binders):
            return False
    items = (each for each in loop.tree.named(attributes.word, loop) if each.is_field("value", "Subscript"))
    return all(_is_only_read(each.parent) for each in items if each.text == attributes.text)


def _has_own_attributes(project: Project) -> bool:
    """Whether a class of the project may keep a `DictAttr` or a list under that name."""
    sources = (source for source in project.sources(Language.PYTHON) if source.holds("attributes"))
    return any(re.search(_OWN_MEMBER, source.text) and python.uses_bindings(source) for source in sources)
