"""Which spellings are taken for MLIR's, and how imports follow a rename."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.python.modules import ROOTS
from codemods.testing import check

ISINSTANCE, RENAMES = load_rule("python-isinstance"), load_rule("python-renames")
BUILD = {"CMakeLists.txt": "find_package(MLIR)"}


def is_mlirs(imports, name, path="a.py", others={}):  # noqa: B006
    before, after = f"{imports}\n{name}.isinstance(x)\n", f"{imports}\nisinstance(x, {name})\n"
    check(ISINSTANCE, before, after, path=path, others=others)


@pytest.mark.parametrize("root", ROOTS)
def test_each_root(root):
    is_mlirs(f"from {root} import ir", "ir.F32Type")


@pytest.mark.parametrize(
    ("imports", "name"),
    [
        ("import mlir.ir", "mlir.ir.F32Type"),
        ("import jaxlib.mlir.ir as core", "core.F32Type"),
        ("import circt", "circt.ir.F32Type"),
        ("from acme_mlir.ir import F32Type", "F32Type"),
        ("from acme._mlir import ir", "ir.F32Type"),
        ("import mlir_acme.ir as core", "core.F32Type"),
        ("from iree import compiler", "compiler.ir.F32Type"),
        ("from mlir.ir import (\n  Module,  # (first)\n  F32Type as Float,\n)", "Float"),
        ("from mlir.ir import \\\n  F32Type", "F32Type"),
        ("from numpy import *\nfrom mlir.ir import *\nfrom mlir.dialects.arith import *", "F32Type"),
        ("from mlir import ir\nFloat = ir.F32Type", "Float"),
        ("try:\n  from mlir import ir\nexcept ImportError:\n  from circt import ir", "ir.F32Type"),
        ("try: from mlir import ir\nexcept ImportError: ir = None", "ir.F32Type"),
    ],
)
def test_spellings(imports, name):
    is_mlirs(imports, name)


@pytest.mark.parametrize(
    ("imports", "name", "others"),
    [
        ("from ..ir import F32Type", "F32Type", BUILD),
        ("from . import ir", "ir.F32Type", {"p/q/__init__.py": "from ._mlir_libs._native import *", **BUILD}),
        ("from . import ir", "ir.F32Type", {"p/q/__init__.py": "from . import ir", **BUILD}),
        ("from .._mlir.ir import F32Type", "F32Type", {}),
        ("from p._mlir import ir", "ir.F32Type", {"p/__init__.py": ""}),
        ("from ..circt import ir", "ir.F32Type", {}),
        ("from .base import ir", "ir.F32Type", {"p/q/base.py": "from .circt import ir"}),
        ("from . import ir", "ir.F32Type", {"p/q/__init__.py": "from mlir import ir"}),
        ("from p import base", "base.core.F32Type", {"p/base.py": "import mlir.ir\ncore = mlir.ir"}),
        ("from p.base import F32Type", "F32Type", {"p/base.py": "from .b import *", "p/b.py": "from mlir.ir import *"}),
    ],
)
def test_relative_imports_and_re_exports(imports, name, others):
    is_mlirs(imports, name, "p/q/a.py", others)


def test_a_configured_root(tree, migrate):
    path = tree({"a.py": "from mine.native import ir\nir.F32Type.isinstance(x)\n"}) / "a.py"
    assert "import roots" in migrate("--to", 22, path).out
    (path.parent / "migrate.toml").write_text('python-roots = ["mine.native"]')
    assert migrate("--to", 22, "--output-format", "json", path).json["findings"] == []
    assert path.read_text().endswith("isinstance(x, ir.F32Type)\n")


@pytest.mark.parametrize(
    "code",
    [
        "def f(vector):\n  vector.splat(t, x)",
        "def f():\n  vector = Mine()\n  vector.splat(t, x)",
        "[vector.splat(t, x) for vector in mine]",
        "def f(a):\n  match a:\n    case [vector]: vector.splat(t, x)",
        "def f(a):\n  with a as vector: vector.splat(t, x)",
        "def f():\n  from mine import vector\n  vector.splat(t, x)",
        "tensor.splat(t, x); other.vector.splat(t, x); f(splat=1)",
        "'vector.splat(t, x)'  # vector.splat(t, x)",
    ],
)
def test_shadowed_and_other_names_stay(code):
    check(RENAMES, f"from mlir.dialects import tensor, vector\n{code}\n", path="a.py")


@pytest.mark.parametrize(
    "code",
    [
        "def f():\n  a = b = (vector)\n  c = b\n  c.{}(t, x)",
        "class A:\n  vector = 1\n  def f(self): vector.{}(t, x)",
        "def f(vector=vector.{}): pass",
        "class A:\n  def vector(self): vector.{}(t, x)",
        "def f():\n  def g(vector): pass\n  return lambda: vector.{}(t, x)",
    ],
)
def test_a_name_in_another_scope_does_not_shadow(code):
    before, after = (f"from mlir.dialects import vector\n{code.format(name)}\n" for name in ("splat", "broadcast"))
    check(RENAMES, before, after, path="a.py")


def test_a_downstream_dialect_may_have_a_class_of_the_same_name():
    dialect = {"p/dialects/om.py": "from .._mlir_libs._om import *\nfrom ..ir import *", **BUILD}
    code = "from .dialects import om\nom.IntegerAttr.isinstance(x)\nom.PathAttr.isinstance(x)\n"
    check(ISINSTANCE, code, path="p/a.py", others=dialect, findings=["if T is a class"])
    code = "from circt.ir import *\nfrom circt.dialects.om import *\nIntegerAttr.isinstance(x)\n"
    check(ISINSTANCE, code, path="a.py", findings=["if T is a class"])


def test_a_projects_own_module_stays():
    others = {"p/dialects/vector.py": "def splat(): ...", "p/cycle.py": "from .a import *", **BUILD}
    code = "import mlir.ir\nfrom .cycle import *\nfrom .dialects import vector\nvector.splat()\nsplat()\n"
    check(RENAMES, code, path="p/a.py", others=others)


@pytest.mark.parametrize(
    "code",
    [
        "from mlir.dialects.vector import *\nfrom mlir.dialects.tensor import *\nsplat(t, x)\n",
        "from mlir.dialects import vector\ndef f():\n  global vector\n  import vector\ndef g(): vector.splat(t, x)\n",
        "if a:\n  from mlir.dialects import vector\nelse:\n  from mine import vector\nvector.splat(t, x)\n",
    ],
)
def test_a_name_with_two_meanings_is_reported(code):
    check(RENAMES, code, path="a.py", findings=["if that is what this names"])


VECTOR, DIALECTS = "from mlir.dialects.vector import", "from mlir.dialects"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{VECTOR} splat\nsplat(t, x)", f"{VECTOR} broadcast\nbroadcast(t, x)"),
        (f"{VECTOR} splat as fill\nfill(t, input=x)", f"{VECTOR} broadcast as fill\nfill(t, source=x)"),
        (f"{VECTOR} broadcast, splat\nsplat(t, x)", f"{VECTOR} broadcast\nbroadcast(t, x)"),
        (f"{VECTOR} splat\nbroadcast = splat(t, x)", f"{VECTOR} broadcast as splat\nbroadcast = splat(t, x)"),
        (f"{VECTOR} splat\n__all__ = ['splat']", f"{VECTOR} broadcast as splat\n__all__ = ['splat']"),
        (f"{VECTOR} *\nsplat(t, x)", f"{VECTOR} *\nbroadcast(t, x)"),
        (f"{VECTOR} splat\nf'{{splat(t, x)}}'", f"{VECTOR} broadcast\nf'{{broadcast(t, x)}}'"),
        (f"{DIALECTS}.builtin import FuncOp\nFuncOp()", f"{DIALECTS}.func import FuncOp\nFuncOp()"),
        (
            f"{DIALECTS}.builtin import (\n  FuncOp,\n  ModuleOp,  # kept\n)\nFuncOp()",
            f"{DIALECTS}.builtin import (\n  ModuleOp,  # kept\n)\n{DIALECTS}.func import FuncOp\nFuncOp()",
        ),
        (
            f"{DIALECTS} import builtin\nbuiltin.FuncOp(builtin.FuncOp)",
            f"{DIALECTS} import func\nfunc.FuncOp(func.FuncOp)",
        ),
        (f"{DIALECTS} import builtin, func\nbuiltin.FuncOp()", f"{DIALECTS} import func\nfunc.FuncOp()"),
        (
            f"def f(func):\n  {DIALECTS} import builtin\n  builtin.FuncOp(builtin.ModuleOp)",
            f"def f(func):\n  {DIALECTS} import builtin\n  {DIALECTS} import func as func_dialect\n"
            "  func_dialect.FuncOp(builtin.ModuleOp)",
        ),
        (
            "import mlir.dialects.builtin\nmlir.dialects.builtin.FuncOp()",
            f"import mlir.dialects.builtin\n{DIALECTS} import func\nfunc.FuncOp()",
        ),
    ],
)
def test_imports_follow_a_rename(before, after):
    check(RENAMES, before, after, path="a.py")


def test_a_re_exported_name_is_renamed_where_it_is_imported(tree, migrate):
    user = "from compat import splat\nimport compat\nsplat(t, input=x)\ncompat.splat(t, x)\n"
    folder = tree({"compat.py": f"{VECTOR} splat\nsplat(t, x)\n", "user.py": user})
    assert migrate("--to", 22, ".").status == 0
    assert (folder / "compat.py").read_text() == f"{VECTOR} broadcast as splat\nsplat(t, x)\n"
    assert (folder / "user.py").read_text() == user.replace("input=", "source=")
    assert migrate("--to", 22, "--check", ".").status == 0


def test_a_projects_own_module_is_not_taken_for_the_bindings_by_its_name():
    code = "from mlir_tools.ir import F32Type\nF32Type.isinstance(x)\n"
    check(ISINSTANCE, code, path="a.py", others={"mlir_tools/ir.py": "class F32Type: ..."})


@pytest.mark.parametrize(
    ("code", "others", "findings"),
    [
        ("from acme.ir import *\nwith InsertionPoint(b), InsertionPoint(c): ...", {}, ["--python-root acme`"]),
        ("from acme.native import ir\nir.MemRefType", {}, ["--python-root acme.native`"]),
        ("from acme.ir import Block, Operation  # InsertionPoint", {}, []),
        ("from acme.ir import MemRefType", {"acme/ir.py": "class MemRefType: ..."}, []),
        ("from mlir.ir import InsertionPoint", {}, []),
    ],
)
def test_bindings_under_an_unknown_root_are_reported(code, others, findings):
    check(load_rule("python-silent-changes"), code, path="a.py", others=others, findings=findings)


@pytest.mark.parametrize("exported", ["vector", "ShapedType, vector"])
def test_no_import_is_made_up_beside_a_module_that_hands_names_on(exported):
    others = {"p/compiler/ir.py": f"{DIALECTS} import vector\nfrom mlir.ir import F32Type", **BUILD}
    before = after = "from ..compiler.ir import F32Type, vector\nvector.extractelement(v, position=i)\n"
    if "ShapedType" in exported:
        others["p/compiler/ir.py"] += ", ShapedType"
        after = (
            "from ..compiler.ir import F32Type, ShapedType, vector\n"
            "vector.extract(v, dynamic_position=[i], static_position=[ShapedType.get_dynamic_size()])\n"
        )
    options = {"path": "p/q/a.py", "others": others, "findings": ["gone in 22"] * (before == after)}
    check(load_rule("python-vector-elements"), before, after, unsafe_fixes=True, **options)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "import circt\nisinstance(v.owner, circt.ir.Operation)",
            "import circt\nisinstance(v.owner, (circt.ir.Operation, circt.ir.OpView))",
        ),
        (
            "from circt.ir import Operation\nisinstance(v.owner, Operation)",
            "from circt.ir import OpView, Operation\nisinstance(v.owner, (Operation, OpView))",
        ),
    ],
)
def test_a_class_comes_from_the_same_copy_of_the_bindings(before, after):
    other_copy = "from torch_mlir import ir\n"
    check(load_rule("python-value-owner"), other_copy + before, other_copy + after, path="a.py")


@pytest.mark.parametrize("handed_on", ["builtin", "builtin, func"])
def test_a_package_that_stands_in_for_the_bindings_must_have_the_new_module(handed_on):
    others = {"jax/extend/mlir/dialects/__init__.py": f"from jaxlib.mlir.dialects import {handed_on}"}
    before = "from jax.extend.mlir.dialects import builtin\nbuiltin.FuncOp()\n"
    after = before.replace("builtin", "func") if "func" in handed_on else None
    check(RENAMES, before, after, path="a.py", others=others, findings=[] if after else ["func.FuncOp"])
