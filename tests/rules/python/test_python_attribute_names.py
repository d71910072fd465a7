"""The rule `python-attribute-names`."""

from tests.rules.bindings import cases, holds


@cases(
    ("for a in op.attributes: b[a.name] = a.attr", "for a in op.attributes: b[a] = op.attributes[a]"),
    (
        "for a in op.attributes:\n  for b in a.attr: b.name, b.attr",
        "for a in op.attributes:\n  for b in op.attributes[a]: b.name, b.attr",
    ),
    ("[a.name for a in op.operation.attributes]", "[a for a in op.operation.attributes.keys()]"),
    ("for a in op.attributes: show(a)", None, "if this iterates"),
    ("return_all(list(op.attributes)), f(*op.attributes)", None, "if this iterates", "if this iterates"),
    ("[f(a) for a in op.attributes if a != 'x'], f(**op.attributes), [f(a) for a in op.attributes.keys()]", None),
    ("ats = op.attributes\n[a.attr for a in ats]", "ats = op.attributes\n[ats[a] for a in ats]"),
    ("[op.attributes[a] for a in op.attributes], op.attributes[0].name, [a.attr for a in ir.DictAttr(d)]", None),
    ("class Mine: ...\n[a.attr for a in Mine().attributes]", None),
    ("[a.name for a in thing.attributes]", None, "if this iterates"),
    ("class A:\n  def f(s): s.attributes = d\n[a.attr for a in thing.attributes]", None, "if this iterates"),
    ("[a.attr for a in make().attributes]", None, "yields names"),
    ("for a in op.attributes: f(a, a.attr)", None, "yields names"),
    ("for a in op.attributes:\n  op = other\n  f(a.attr)", None, "yields names"),
    ("for a in op.attributes:\n  del op.attributes[a.name]\n  f(a.attr)", None, "yields names"),
    ("for a in op.attributes: pass\nf(a.attr)", None, "yields names"),
    ("[a.name for i, a in enumerate(op.attributes)]", None, "if this iterates"),
)
def test_attribute_names(case):
    holds("attribute-names", case)
