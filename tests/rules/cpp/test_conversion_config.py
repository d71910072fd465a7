from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("conversion-config")
CALL = "void f(mlir::ConversionConfig given) { mlir::applyPartialConversion(op, target, patterns, %s); }"


def test_a_set_goes_into_a_config():
    config = "[&] { mlir::ConversionConfig config; config.unlegalizedOps = &left; return config; }()"
    check(RULE, CALL % "&left", CALL % config)
    check(RULE, CALL % "&left", target=17)


def test_a_config_stays():
    check(RULE, CALL % "given")
