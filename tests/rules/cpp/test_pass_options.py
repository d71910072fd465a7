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
