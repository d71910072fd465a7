"""Expect names from a loop over `op.attributes`.

From 22 the loop yields each name, as a dictionary does, and not a `NamedAttribute`. A loop over a `DictAttr`, and
`op.attributes[0]`, are as they were. A loop is rewritten when it only reads `.name` and `.attr`. Any other is reported,
unless it plainly takes its items for names, or goes over `keys()`.
"""

import re

from codemods import Change, Example, Fix, Language, Project, Results, Rule, Source, python, warning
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

ITERATORS = "chain enumerate extend filter iter list map reversed set sorted tuple zip".split()
# Matches `x.attributes` used as a whole, but not in `"name" in op.attributes`.
_AS_A_WHOLE = r"""(?<![\w.])(?<!["'] in )(?<!not in )[\w.]*+(?<=\.attributes)(?!\[)"""
_OWN_MEMBER = r"(?m)\.attributes\s*=(?!=)|def attributes\b|^[ \t]+(?:\w+\.)?attributes\s*:[^\r\n]*(?<![,.])\r?$"

CURE = "`a.name` becomes `a`, and `a.attr` becomes `op.attributes[a]`; `keys()` shows that names are meant"
LOOPS_YIELD_NAMES = Change(
    "python-attribute-names", 22, advice=f"from 22 a loop over `op.attributes` yields names: {CURE}"
)
MAY_HAVE_CHANGED = f"if this iterates over an op's `attributes`, it yields names from 22: {CURE}"


@rule.on(python.Sites(r"attributes\b(?<=\.attributes)(?![ \t]*[\[.])", "Attribute", needs=_AS_A_WHOLE))
def rewrite_loop(attributes: Node) -> Results:
    if attributes.parent.kind == "ComparisonTarget":
        return
    classes = python.classes_of(attributes["value"])
    is_op = all(map(python.is_op_class, classes)) or all(map(_is_read_as_op, python.values_of(attributes["value"])))
    if attributes.name or not (is_op or python.UNKNOWN in classes or any(map(python.is_op_class, classes))):
        return
    for use in (attributes, *python.copies_of(attributes)):
        if use.is_field("iter", "For", "CompFor") and use.parent["target"].kind == "Name":
            yield from _rewrite(use.parent, is_op)
        elif _is_iterated(use):
            yield warning(use.last.start, MAY_HAVE_CHANGED)


def _is_iterated(attributes: Node) -> bool:
    holder = attributes.parent
    if holder.kind == "Arg":
        callee = holder.parent.get("func")
        is_unpacked = holder.text.startswith("*") and not holder.text.startswith("**")
        return is_unpacked or bool(callee and callee.word in ITERATORS)
    return holder.kind in ("StarredElement", "From")


def _is_read_as_op(value: Node) -> bool:
    return value.kind == "Attribute" and value.word in ("operation", "opview", "owner")


def _rewrite(loop: Node, is_op: bool) -> Results:
    target, attributes, scopes = loop["target"], loop["iter"], loop.tree.scopes
    extent = loop if loop.kind == "For" else next(each for each in loop.ancestors() if each.kind != "CompFor")
    uses = [*scopes.uses(target, within=extent), *_uses_after(loop)]
    reads = [use.parent for use in uses if use.is_field("value", "Attribute") and use.parent.word in ("name", "attr")]
    if not reads:
        if uses and not any(map(_is_used_as_name, uses)):
            yield warning(attributes.last.start, MAY_HAVE_CHANGED)
        return
    values = [read for read in reads if read.word == "attr"]
    rebinds = any(each is not target for each in scopes.bindings(target.text, target, within=extent))
    is_plain = len(reads) == len(uses) and all(map(extent.holds, uses)) and not rebinds
    is_plain = is_plain and all(_is_only_read(read) for read in reads) and len(python.values_of(attributes)) == 1
    is_sure = is_op or (bool(values) and not loop.source.project.derived(_has_own_attributes))
    at = attributes.last.start
    if not is_plain or (values and not _stays_the_same(attributes, extent, values)):
        yield LOOPS_YIELD_NAMES.report(at) if is_sure else warning(at, MAY_HAVE_CHANGED)
        return
    edits = [read.replace(f"{attributes.text}[{target.text}]" if read in values else target.text) for read in reads]
    if not values:
        edits.append(attributes.append(".keys()"))  # Without it, a second run would report this loop.
    yield Fix(*edits, unsafe=None if is_sure else warning(at, MAY_HAVE_CHANGED))


def _is_used_as_name(use: Node) -> bool:
    is_key = use.parent.kind == "Index" or (use.parent.kind == "Arg" and use.parent.parent.text.startswith("getattr("))
    return is_key or use.parent.kind in ("Attribute", "Comparison", "ComparisonTarget")


def _uses_after(loop: Node) -> list[Node]:
    """The first use after a loop that may read the item left in its variable, as a list of at most one."""
    if loop.kind != "For":
        return []
    first_binder = loop.tree.scopes.bindings(loop["target"].text, loop["target"])[0]
    outer_loops = [
        each for each in loop.ancestors() if each.kind == "For" and each["target"].text == loop["target"].text
    ]
    candidates = [use for each in outer_loops for use in loop.tree.scopes.uses(loop["target"], within=each)]
    candidates += loop.source.derived_for(_uses_outside_loops, (first_binder, loop["target"].text))
    later = [use for use in candidates if use.start >= loop.end]
    return sorted(later, key=lambda use: use.parent.word not in ("name", "attr"))[:1]


def _uses_outside_loops(source: Source, variable: tuple[Node, str]) -> list[Node]:
    """The uses of a variable that are in no loop over it."""
    binder, word = variable
    uses = binder.tree.scopes.uses(binder, word)
    return [
        use for use in uses if not any(each.kind == "For" and each["target"].text == word for each in use.ancestors())
    ]


def _is_only_read(node: Node) -> bool:
    return not node.is_field("target", "AssignTarget", "AugAssign", "AnnAssign", "Del")


def _stays_the_same(attributes: Node, loop: Node, reads: list[Node]) -> bool:
    """Whether the loop may look each value up again where it reads it."""
    if not python.is_pure(attributes) or not attributes.text.isprintable():
        return False
    words = [each.text for each in (attributes, *attributes.descendants("Name")) if each.kind == "Name"]
    scopes = loop.tree.scopes
    for word in words:
        if any(scopes.bindings(word, read) is not scopes.bindings(word, attributes) for read in reads):
            return False
        if any(each.start > attributes.start for each in scopes.bindings(word, attributes, within=loop)):
            return False
    items = (each for each in loop.tree.named(attributes.word, loop) if each.is_field("value", "Subscript"))
    return all(_is_only_read(each.parent) for each in items if each.text == attributes.text)


def _has_own_attributes(project: Project) -> bool:
    """Whether a class of the project may keep a `DictAttr` or a list under that name."""
    sources = (source for source in project.sources(Language.PYTHON) if source.holds("attributes"))
    return any(re.search(_OWN_MEMBER, source.text) and python.uses_bindings(source) for source in sources)
