import pytest
from mlir_migrate_rules.cpp.scoped_enums import rule

from codemods.testing import check

CODE = '#include "llvm/Support/CodeGen.h"\nusing namespace llvm;\nvoid f(unsigned n, CodeGenOptLevel level) { %s }'


@pytest.mark.parametrize(
    "statement",
    ["g(CodeGenOptLevel::None == n);", "g(level > 0);", "int i = level;", "if (level) g();", "g(names[level]);"],
)
def test_a_number_is_reported(statement):
    check(rule, CODE % statement, findings=["no longer converts"])


@pytest.mark.parametrize(
    "statement",
    [
        "g(level > CodeGenOptLevel::None);",
        "g(n > static_cast<unsigned>(level));",
        "g(n ? level : CodeGenOptLevel::None);",
        "auto same = level;",
        "g(n == other::CodeGenOptLevel::None);",
        "cl::opt<CodeGenOptLevel> flag(level);",
        "g([level] {});",
    ],
)
def test_other_uses_stay(statement):
    check(rule, CODE % statement)


def test_the_namespace_is_reported():
    check(rule, CODE % "using namespace CodeGenOpt;", findings=["went in 18 or 19"])
    check(rule, CODE % "using namespace other::CodeGenOpt;")
