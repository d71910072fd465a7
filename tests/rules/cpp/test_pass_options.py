import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("pass-options")
USING = "using namespace mlir;\n"


@pytest.mark.parametrize(
    ("code", "message"),
    [("void f(bufferization::OneShotBufferizationOptions o) { createOneShotBufferizePass(o); }", "PassOptions")],
)
def test_what_cannot_be_rewritten_is_reported(code, message):
    check(RULE, USING + code, findings=[message])


FUNCTION = (USING + "void f() {{ bufferization::{} {} bufferization::createOneShotBufferizePass(o); }}").format


@pytest.mark.parametrize("rest", ["o;", "o{}; o.allowUnknownOps = true;"])
def test_a_variable_that_sets_only_common_fields_changes_type(rest):
    check(RULE, FUNCTION("OneShotBufferizationOptions", rest), FUNCTION("OneShotBufferizePassOptions", rest))


@pytest.mark.parametrize(
    "rest", ["o, other;", "other, o;", "o = defaults();", "o; o.opFilter.denyDialect();", "o; use(o);"]
)
def test_any_other_variable_is_reported(rest):
    check(RULE, FUNCTION("OneShotBufferizationOptions", rest), findings=["PassOptions"])
