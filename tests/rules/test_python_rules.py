"""Each case is code, what it becomes (None if it stays), and a part of each finding."""

import cProfile
import re

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check
from tests.rules.lit import migrated

IMPORTS = """\
from mlir import ir
from mlir.dialects import arith, llvm, memref, scf, stablehlo, vector
from mlir.passmanager import PassManager
"""
DYNAMIC = "ir.ShapedType.get_dynamic_size()"


def cases(*rows):
    return pytest.mark.parametrize("case", rows, ids=lambda row: row[0][:60])


def holds(rule, case, **options):
    before, after, *findings = case
    after = after and f"{IMPORTS}{after}\n"
    check(load_rule(f"python-{rule}"), f"{IMPORTS}{before}\n", after, findings=findings, path="a.py", **options)


@cases(
    ("ir.F32Type.isinstance(\n  (x),  # why\n)", "isinstance(\n  (x), ir.F32Type,  # why\n)"),
    ("ir.F32Type.isinstance(other=x)", "isinstance(x, ir.F32Type)"),
    (
        "ir.F32Type.isinstance(a if ir.F16Type.isinstance(a) else b)",
        "isinstance(a if isinstance(a, ir.F16Type) else b, ir.F32Type)",
    ),
    ("ir.SymbolRefAttr.isinstance(x)", "isinstance(x, (ir.SymbolRefAttr, ir.FlatSymbolRefAttr))"),
    ("ir.VectorType.get((4,), e).isinstance(x)", "isinstance(x, ir.VectorType)"),
    ("[t.isinstance(x) for t in {ir.F32Type, ir.F16Type}]", "[isinstance(x, t) for t in {ir.F32Type, ir.F16Type}]"),
    ("ir.F32Type.isinstance(ir.ShapedType(x).element_type)", "isinstance(ir.ShapedType(x).element_type, ir.F32Type)"),
    ("stablehlo.TokenType.isinstance(x)", None),
    ("class Mine:\n  def isinstance(x): ...\nMine.isinstance(x)", None),
    ("[t.isinstance(x) for t in (ir.F32Type, stablehlo.TokenType)]", None, "no direct equal"),
    ("[t.isinstance(x) for t in (ir.F32Type, ir.IntegerAttr)]", None, "no direct equal"),
    ("ts = [ir.F32Type]\nts.append(other)\n[t.isinstance(x) for t in ts]", None, "if T is a class"),
    ("def f(t): t.isinstance(x)", None, "if T is a class"),
    ("filter(ir.F32Type.isinstance, xs)", None, "no direct equal"),
    ("ir.F32Type.isinstance(*xs)", None, "no direct equal"),
    ("def f(isinstance): ir.F32Type.isinstance(x)", None, "builtins.isinstance"),
    ("ts = [ir.Type(x)]\nir.F32Type.isinstance(ts[0])", None, "may hand it on"),
    ("ir.F32Type.isinstance(ir.Type(x))", None, "made as `Type`"),
    ("t = ir.ShapedType(x)\nir.VectorType.isinstance(t)", None, "made as `ShapedType`"),
    ("ir.DenseIntElementsAttr.isinstance(ir.DenseElementsAttr.get_splat(t, a))", None, "made as `DenseElementsAttr`"),
    ("ir.F32Type.isinstance(ir.Type._CAPICreate(p))", None, "made as `Type`"),
    ("ir.OpResult.isinstance(op.operands[0])", None, "base class"),
    ("llvm.PointerType.isinstance(x)", None, "base class"),
)
def test_isinstance(case):
    holds("isinstance", case)


@pytest.mark.parametrize(
    ("name", "message"), [("FloatType", "`f80`"), ("ShapedType", "own shaped"), ("DenseElementsAttr", "dense strings")]
)
def test_a_test_that_would_accept_less_is_reported(name, message):
    holds("isinstance", (f"ir.{name}.isinstance(x)", None, message))
    holds("isinstance", (f"ir.{name}.isinstance(x)", f"isinstance(x, ir.{name})"), unsafe_fixes=True)


@pytest.mark.parametrize(
    ("tested", "caller", "is_reached"),
    [
        ("t", "test(0, ir.ShapedType(x))", True),
        ("t", "s = ir.Type(x)\nlibrary.test(t=s if c else None)", True),
        ("t", "class Relay:\n  def __init__(self, s): test(0, s)\nRelay(ir.Type(x))", True),
        ("make()", "def make(): return ir.Type(x)", True),
        ("t", "def make(): return ir.Type(x)\ntest(0, make())", True),
        ("other.kept", "holder.kept = ir.ShapedType(x)", True),
        ("t", "def f():\n  ts = []\n  ts.append(ir.Type(x))\n  for t in ts: test(0, t)", True),
        ("t[0]", "test(0, {0: ir.Type(x)})", True),
        ("t", "kept = [ir.Type(x)]\ntest(0, others[0])", False),
        ("t", "test(ir.ShapedType(x), y)", False),
        ("t", "test(0, ir.ShapedType(x).element_type), test(0, ir.VectorType(x)), test(0, ir.FloatType(x))", False),
        ("t", "def again(t): return again(t)\nagain(ir.Type(x))", False),
    ],
)
def test_a_cast_to_a_base_class_is_followed_from_other_files(tested, caller, is_reached):
    start = f"{IMPORTS}def test(other, t): return "
    before, after = f"{start}ir.VectorType.isinstance({tested})", f"{start}isinstance({tested}, ir.VectorType)"
    options = {"path": "library.py", "others": {"caller.py": IMPORTS + caller}}
    findings = ["may hand it on"] if is_reached else []
    check(load_rule("python-isinstance"), before, None if is_reached else after, findings=findings, **options)


@cases(
    ("arith.MaxFOp(a, b); arith.MinFOp", "arith.MaximumFOp(a, b); arith.MinimumFOp"),
    ("ir.VectorType.get([2], elementType=e)", "ir.VectorType.get([2], element_type=e)"),
    ("If = scf.IfOp\nIf(c, results_=r, hasElse = True)", "If = scf.IfOp\nIf(c, results_=r, has_else = True)"),
    ("s = vector.SplatOp(aggregate=t, input=x)\ns.input", "s = vector.BroadcastOp(vector=t, source=x)\ns.source"),
    ("def f(op: vector.ExtractOp): op.vector", "def f(op: vector.ExtractOp): op.source"),
    ("def f(op: vector.ExtractOp, o): o.vector, Mine(hasElse=1), scf.IfOp(c)", None),
    ("def f(op: 'list[arith.MaxFOp]'): ...", None, "MaximumFOp"),
    ("getattr(vector, 'splat'), getattr(mine, 'splat'), getattr(vector, 'splat', None)", None, "broadcast"),
    ("from functools import partial\npartial(scf.IfOp, hasElse=True), partial(f, scf.IfOp)", None, "may call"),
    ("isinstance(op, vector.SplatOp)", None, "broadcasts of vectors"),
    ("options = {'hasElse': True}\nscf.IfOp(c, **options)", None, "if `**` passes it"),
    ("from mlir.dialects import tensor\ntensor.pack(x), tensor.PackOp(x)", None, "`linalg.pack`", "`linalg.pack`"),
    ("from mlir.dialects.bufferization import to_memref", None, "`bufferization.to_buffer`"),
    ("import struct\nstruct.pack(x), x.reshape(2), stablehlo.reshape(x), memref.ReshapeOp(x)", None),
    ("from mlir.dialects import (\n  scf,\n  std)\nfrom mlir.dialects.std import *", None, "`std`", "`std`"),
    ("import mlir.dialects.std as standard, numpy", None, "`std`"),
    ("import mlir.all_passes_registration", None, "drop this import"),
    ("from numpy import std", None),
    ("from mlir.dialects._ods_common import extend_opview_class", None, "subclass the generated op"),
)
def test_renames(case):
    holds("renames", case)


def test_a_rename_waits_for_its_release():
    holds("renames", ("arith.MaxFOp, vector.splat", "arith.MaximumFOp, vector.splat"), target=21)


@cases(
    ("PassManager.parse('cse')", "PassManager.parse('builtin.module(cse)')"),
    ("PassManager.parse('')", "PassManager.parse('builtin.module()')"),
    ("PassManager.parse(f'a{{n={n}}},' 'func(b)')", "PassManager.parse(f'builtin.module(a{{n={n}}},' 'func.func(b))')"),
    ("PassManager.parse(','.join(['a', b]))", "PassManager.parse(\"builtin.module(\" + ','.join(['a', b]) + \")\")"),
    (
        "P = 'sparse-compiler'\nPassManager.parse(P)",
        'P = \'sparsifier\'\nPassManager.parse("builtin.module(" + P + ")")',
    ),
    ("PassManager.parse('a' if c else 'b')", "PassManager.parse(\"builtin.module(\" + ('a' if c else 'b') + \")\")"),
    ("PassManager.parse(f'builtin.module({p})'), PassManager.parse('any(a,b)')", None),
    ("PassManager.parse('builtin.module(%s)' % p), PassManager.parse('builtin.module({})'.format(p))", None),
    ("PassManager.parse('builtin.module(' + ','.join(ps) + ')')", None),
    (
        "ps = ['cse']\nps.append('sparse-compiler')\nPassManager.parse(f'any({\",\".join(ps)})')",
        "ps = ['cse']\nps.append('sparsifier')\nPassManager.parse(f'any({\",\".join(ps)})')",
    ),
    ("def f(p): PassManager.parse(p)", None, "unless it has an anchor"),
    ("p = 'builtin.module('\np += 'cse)'\nPassManager.parse(p)", None, "unless it has an anchor"),
    ("PassManager.parse('func.func(cse)')", None, "if it is run on a module"),
    (
        "def f(m: ir.Module): PassManager.parse('func.func(cse)').run(m)",
        "def f(m: ir.Module): PassManager.parse('builtin.module(func.func(cse))').run(m.operation)",
    ),
    ("PassManager().add('sparse-compiler')", "PassManager().add('sparsifier')"),
    ("def f(pm: PassManager): pm.run(module=a or b)", "def f(pm: PassManager): pm.run(operation=(a or b).operation)"),
    (
        "class A:\n  def f(self): self.pm = PassManager()\n  def g(self): self.pm.run(m)",
        "class A:\n  def f(self): self.pm = PassManager()\n  def g(self): self.pm.run(m.operation)",
    ),
    ("pm = PassManager()\nop = m.operation\npm.run(op); pm.run(f().operation)", None),
    ("import subprocess\nsubprocess.run(m)\nclass Job: ...\npm = Job()\npm.run(m)", None),
    ("def f(pm, m: ir.Module): pm.run(m)", None, "if this is one"),
    ("lower(m, f'{a},builtin.func(convert-scf-to-std)')", None, "`func.func`", "convert-scf-to-cf"),
    ("call(['mlir-opt', '--sparse-compiler=a'])", None, "sparsifier"),
    ("lower(m, 'my-sparse-compiler,sparse-compiler-2')  # sparse-compiler\n'A docstring on sparse-compiler.'", None),
    ("PassManager.parse('any(scf-bufferize)')", None, "changed in 20: use"),
    ("PassManager.parse('any(convert-func-to-llvm)')", None, "convert-arith-to-llvm"),
    ("lower(m, ['convert-func-to-llvm', 'convert-arith-to-llvm', 'convert-cf-to-llvm'])", None),
)
def test_pass_manager(case):
    holds("pass-manager", case)


def test_an_old_flag_is_reported_in_a_file_that_does_not_use_the_bindings():
    check(load_rule("python-pass-manager"), "FLAGS = ['--tensor-bufferize']", path="a.py", findings=["one-shot"])


def test_pass_manager_follows_the_releases(tree, migrate):
    code = "PassManager.parse('func.func(cse)').run(m)"
    holds("pass-manager", (code, None), target=15)
    holds("pass-manager", (code, None, "if it is run on a module"), target=16)
    wrapped = "PassManager.parse('builtin.module(cse)')"
    holds("pass-manager", (wrapped, None, "inside the top module"), origin=15)
    path = tree({"a.py": IMPORTS + code}) / "a.py"
    assert migrate("--from", 15, "--to", 16, "--output-format", "json", path).json["findings"] == []
    assert "builtin.module(func.func(cse))" in path.read_text()
    holds("pass-manager", (code, None), origin=17)


@cases(
    ("vector.extractelement(vector=v)", "vector.extract(source=v, dynamic_position=[], static_position=[])"),
    (
        "i = arith.ConstantOp.create_index(1)\nvector.InsertElementOp(\n  x, v,\n  position=i,  # lane\n)",
        "i = arith.ConstantOp.create_index(1)\nvector.InsertOp(\n  x, v,\n  dynamic_position=[i],  # lane\n"
        f"  static_position=[{DYNAMIC}],\n)",
    ),
    ("vector.extractelement(v, position=arith.constant(ir.IntegerType.get_signless(32), 1))", None, "gone in 22"),
    ("def f(i): vector.extractelement(v, position=i)", None, "gone in 22"),
    ("isinstance(op, vector.ExtractElementOp)", None, "gone in 22"),
    ("llvm.extractelement(v, i)", None),
)
def test_vector_elements(case):
    holds("vector-elements", case)


def test_unsafe_fixes_take_a_position_for_an_index():
    after = f"vector.extract(v, dynamic_position=[i], static_position=[{DYNAMIC}])"
    holds("vector-elements", ("vector.extractelement(v, position=i)", after), unsafe_fixes=True)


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


@cases(
    ("isinstance(v.owner, (ir.Block, ir.Operation))", "isinstance(v.owner, (ir.Block, ir.Operation, ir.OpView))"),
    ("o = op.operands[0].owner\no.name, o.block", "o = op.operands[0].owner\no.operation.name, o.operation.block"),
    ("isinstance(v.owner, ir.Block | ir.Operation)", "isinstance(v.owner, ir.Block | ir.Operation | ir.OpView)"),
    ("v.owner.name == 'arith.addi'", "v.owner.operation.name == 'arith.addi'"),
    ("v.owner.opview.name, isinstance(v.owner, ir.Block), isinstance(op, ir.Operation)", None),
    ("class File: ...\nFile().owner.name", None),
    (
        "class Mine(ir.Value):\n  def f(self): return isinstance(self.owner, ir.Operation)",
        "class Mine(ir.Value):\n  def f(self): return isinstance(self.owner, (ir.Operation, ir.OpView))",
    ),
    ("class Mine:\n  def f(self): return isinstance(self.owner, ir.Operation)", None),
    ("[use.owner.name for use in v.uses], isinstance(op.regions[0].owner, ir.Operation)", None),
    ("file.owner.name", None, "if this is one"),
    ("file.owner.name == 'john.doe'", None, "if this is one"),
    ("getattr(v.owner, 'name', None)", None, "if this is one"),
    ("match v.owner:\n  case ir.Operation(): pass", None, "`OpView` too"),
)
def test_value_owner(case):
    holds("value-owner", case)


@cases(
    (
        "ir.MemRefType.get(shape=[-1] * n + [4], element_type=e)",
        f"ir.MemRefType.get(shape=[{DYNAMIC}] * n + [4], element_type=e)",
    ),
    (
        "def f():\n  s = [-1 if d else d for d in x]\n  ir.RankedTensorType.get(s, e)",
        f"def f():\n  s = [{DYNAMIC} if d else d for d in x]\n  ir.RankedTensorType.get(s, e)",
    ),
    (
        "def f():\n  s = []\n  s.append(-1)\n  ir.RankedTensorType.get(s, e)",
        f"def f():\n  s = []\n  s.append({DYNAMIC})\n  ir.RankedTensorType.get(s, e)",
    ),
    (
        "def f():\n  s = list(x)\n  s[0] = -1\n  ir.RankedTensorType.get(s, e)",
        f"def f():\n  s = list(x)\n  s[0] = {DYNAMIC}\n  ir.RankedTensorType.get(s, e)",
    ),
    ("def f(s):\n  s[0] = -1\n  ir.RankedTensorType.get(s, e)", None, "if this is one"),
    ("ir.ShapedType(t).shape[-1] == -1", f"ir.ShapedType(t).shape[-1] == {DYNAMIC}"),
    ("ir.RankedTensorType.get([s[-1], n -1, n * -1, f(-1), *s[:-1]], e), a.reshape([-1, 2]), x == -1", None),
    ("def f():\n  s = [-1]\n  a.reshape(s), ir.RankedTensorType.get(s, e)", None, "if this is one"),
    ("ir.ShapedType\n[d == -1 for d in t.shape]", None, "if this is one"),
)
def test_dynamic_size(case):
    holds("dynamic-size", case)


@cases(
    (
        "memref.ExpandShapeOp(ir.MemRefType.get((2, 4), e), m, g, loc=l)",
        "memref.ExpandShapeOp(ir.MemRefType.get((2, 4), e), m, g, loc=l, output_shape=[], static_output_shape=[2, 4])",
    ),
    ("memref.expand_shape(t, m, g, [], t.shape), scf.IndexSwitchOp(r, i, [0], lambda *_: 0)", None),
    ("memref.expand_shape(t, m, g)", None, "if that is static"),
    ("scf.IndexSwitchOp(r, i, cases, num_caseRegions=2)", None, "no count"),
    ("scf.index_switch(r, i, cases, len(cases))", None, "no count"),
    ("stablehlo.DotOp(t, f(a), b, None)", None, "keyword-only"),
    ("stablehlo.DotOp(t, a, b, precision=None), MyOp(None)", None),
)
def test_op_arguments(case):
    holds("op-arguments", case)


@cases(
    ("f = FuncOp()\nf.attributes['type']", None, "function_type"),
    ("global_op.attributes['type']", None),
    ("try: ir.Type.parse(s)\nexcept ValueError: pass", None, "MLIRError"),
    ("with raises(RuntimeError):\n  PassManager().run(m)", None, "MLIRError"),
    ("try:\n  ir.Type.parse(s)\nexcept (ValueError, ir.MLIRError): pass", None),
    ("try:\n  PassManager.parse(s)\nexcept ValueError: pass", None),
    ("if not op.verify(): fail()", None, "never returns False"),
    ("op.verify()\nassert op.verify()", None),
    ("type(a) is ir.Attribute", None, "concrete class"),
    ("t.__class__ != ir.Type", None, "concrete class"),
    ("type(a) is ir.F32Type", None),
    ("import pybind11", None, "nanobind"),
)
def test_silent_changes(case):
    holds("silent-changes", case)
    holds("silent-changes", (case[0], None), origin=20)


def test_a_mixin_file_is_reported():
    rule = load_rule("python-silent-changes")
    check(rule, IMPORTS, path="_toy_ops_ext.py", findings=["not read"])
    check(rule, IMPORTS, path="_toy_ops_ext.py", target=17)


@pytest.mark.parametrize(
    ("kind", "arguments", "carried", "example"),
    [
        (
            "MemRefType",
            "s, t.element_type",
            "memory_space=t.memory_space",
            "memref<4xf32, 3> this gives memref<2x2xf32>",
        ),
        ("RankedTensorType", "t.shape, e", "encoding=t.encoding", "#sparse> this gives tensor<4x?xi8>"),
        ("VectorType", "t.shape, e", "scalable=t.scalable_dims", "vector<[4]xf32> this gives vector<4xi8>"),
        ("VectorType", "s, t.element_type", None, "scalable sizes"),
        ("RankedTensorType", "s, t.element_type", None, "encoding"),
    ],
)
def test_a_rebuild_that_loses_a_part(kind, arguments, carried, example):
    code = f"def f(t: ir.{kind}): return ir.{kind}.get({arguments})"
    holds("type-rebuilds", (code, None, example))
    holds("type-rebuilds", (code, f"{code[:-1]}, {carried})") if carried else (code, None, example), unsafe_fixes=True)


@cases(
    ("def f(t: ir.MemRefType): ir.MemRefType.get(s, t.element_type, memory_space=m)", None),
    ("def f(t: ir.MemRefType): ir.MemRefType.get(t.shape, t.element_type, t.layout)", None),
    ("def f(t: ir.VectorType): ir.MemRefType.get(t.shape, t.element_type)", None),
    ("def f(array): ir.RankedTensorType.get(array.shape, e)", None),
    ("def f(t): ir.MemRefType.get(s, t.element_type)", None, "type is not known"),
)
def test_other_types_are_no_rebuilds(case):
    holds("type-rebuilds", case, unsafe_fixes=True)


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


@pytest.mark.parametrize(
    "code",
    [
        "arith.MaxFOp(a, b)",
        "op.name == 'arith.maxf'",
        "ir.Module.parse('%0 = arith.maxf %a, %b : f32')",
        "PassManager.parse('builtin.module(sparse-compiler)').run(op)",
    ],
)
def test_what_the_origin_had_lost_is_reported(code):
    new, findings = migrated(IMPORTS + code, path="/a.py", origin=19)
    assert (new, ["older than 19" in each for each in findings]) == (IMPORTS + code, [True])


@pytest.mark.parametrize(
    "loop",
    [
        "for op in ops:\n    for a in op.attributes: g(a.name, a.attr)",
        "for t in (ir.F32Type, ir.F16Type): t.isinstance(v)",
        "for v in op.operands: g(v.owner.name)",
        "for d in ir.RankedTensorType(t).shape:\n    s.append(-1)\n    ir.RankedTensorType.get(s, t)",
        "for m in ops:\n    pm = PassManager.parse('cse')\n    pm.run(m)",
    ],
)
def test_twice_the_loops_in_a_function_add_twice_the_work(loop):
    def calls(loops):
        old = f"{IMPORTS}def f(ops):\n  s = []\n" + f"  {loop}\n" * loops
        with cProfile.Profile() as profile:
            new, findings = migrated(old, path="/a.py")
        assert (new != old, findings) == (True, [])
        return sum(entry.callcount for entry in profile.getstats())

    calls(60)  # This fills the caches that outlive a run.
    few, more, most = map(calls, (60, 120, 240))
    assert most - more < 2.2 * (more - few)
