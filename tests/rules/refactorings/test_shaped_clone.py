"""`cases/` has the rewrites, which are compiled."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check


@pytest.mark.parametrize("kind", ["RankedTensorType", "VectorType"])
@pytest.mark.parametrize("rest", ["rest...", "__VA_ARGS__"])
def test_arguments_that_cannot_be_counted(kind, rest):
    code = f"auto f(mlir::{kind} t) {{ return mlir::{kind}::get(t.getShape(), {rest}); }}"
    check(load_rule("shaped-clone"), code, findings=["no equal `clone`"], unsafe_fixes=True)


def test_a_vector_type_of_the_projects_own_stays():
    own = "namespace own { struct VectorType { static VectorType get(Shape, Type, Dims); };"
    use = "auto f(VectorType t, Type e) { return VectorType::get(t.getShape(), e, t.getScalableDims()); } }"
    check(load_rule("shaped-clone"), own + use)
