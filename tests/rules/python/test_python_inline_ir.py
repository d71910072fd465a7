"""The rule `python-inline-ir`."""

import re

import pytest

from tests.rules.bindings import IMPORTS, cases, holds


@cases(
    ("ir.Module.parse('%0 = arith.maxf %a, %b : f32')", "ir.Module.parse('%0 = arith.maximumf %a, %b : f32')"),
    (
        'S = f"""func @f() {{\n  %0 = arith.maxf %a, %b : {t}\n}}"""\nir.Module.parse(S)',
        'S = f"""func.func @f() {{\n  %0 = arith.maximumf %a, %b : {t}\n}}"""\nir.Module.parse(S)',
    ),
    (
        'ir.Module.parse("// é\\n%0 = \\"arith.maxf\\"(%a, %b) : (f32, f32) -> f32")',
        'ir.Module.parse("// é\\n%0 = \\"arith.maximumf\\"(%a, %b) : (f32, f32) -> f32")',
    ),
    (
        "ir.Module.parse('%0 = vector.splat %a : vector<4xf32>')",
        "ir.Module.parse('%0 = vector.broadcast %a : f32 to vector<4xf32>')",
    ),
    ("ir.Module.parse(f'%0 = arith.maxf{x} %a'), ir.Module.parse(text), Mine.parse('%0 = arith.maxf %a')", None),
    ("ir.Type.parse(f'!llvm.ptr<{space}>')", None, "run-time parts"),
    ('def f():\n  """%0 = arith.maxf %a, %b : f32"""', None),
    ('check("""%0 = arith.maxf %a, %b : f32""")', None, "reads as IR"),
    ("op.name == 'vector.splat'", None, "vector.broadcast"),
    ("op.name == 'llvm.mlir.null'", None, "one case of"),
    ("op.operation.name in ('math.abs', 'a.b')", "op.operation.name in ('math.absf', 'a.b')"),
    ("N = 'math.abs'\nir.Operation.create(N)", "N = 'math.absf'\nir.Operation.create(N)"),
    ("match op.name:\n  case 'arith.maxf': pass", "match op.name:\n  case 'arith.maximumf': pass"),
    ("op.name in ('arith.maxf', 'arith.maximumf')", None),
    ("BUILTINS = {'math.abs': 1}", None),
    ("node.name == 'math.abs'", None, "if this is the name of an op"),
    ("COSTS = {'arith.maxf': 1, 'arith.maximumf': 2}", None, "if this is the name of an op"),
    ("N = 'arith.maxf'\nir.Operation.create(N), load(N)", None, "if this is the name of an op"),
)
def test_inline_ir(case):
    holds("inline-ir", case)


OWN_IR_RULE = """
from codemods import Example, Fix, Rule, ir

rule = Rule("net-op", "Renames.", available=14, due=14, example=Example("acme.wire", "acme.net"))
rule.on(ir.Ops("acme.wire"))(lambda op: [Fix(op.name.becomes("acme.net"))])
"""


@pytest.mark.parametrize(
    ("options", "ops"),
    [
        ("--to 22", "arith.maximumf vector.broadcast acme.wire"),
        ("--to 22 --skip op-names", "arith.maxf vector.broadcast acme.wire"),
        ("--to 22 --load own.py", "arith.maximumf vector.broadcast acme.net"),
        ("--rule python-inline-ir", "arith.maximumf vector.broadcast acme.wire"),
        ("--rule python-inline-ir --rule op-names", "arith.maximumf vector.splat acme.wire"),
    ],
)
def test_inline_ir_gets_the_rules_of_the_run(options, ops, tree, migrate):
    text = r"%0 = arith.maxf %a, %b : f32\n%1 = vector.splat %0 : vector<4xf32>\n%2 = acme.wire %1"
    path = tree({"a.py": f"{IMPORTS}ir.Module.parse('{text}')", "own.py": OWN_IR_RULE}) / "a.py"
    assert migrate(*options.split(), path).status == 0
    assert re.findall(r"= (\S+)", path.read_text()) == ops.split()
