import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("version-guards")


@pytest.mark.parametrize("test", ["LLVM_VERSION_MAJOR < OLDEST", "ACME_LLVM_VERSION < 160"])
def test_a_version_test_that_cannot_be_worked_out_is_reported(test):
    check(RULE, f"#if {test}\nint old;\n#endif\n", findings=["was not migrated"])


@pytest.mark.parametrize("test", ["LLVM_VERSION_MAJOR < 16", "LLVM_VERSION_MAJOR >= 16", "VERBOSE > 2"])
def test_other_conditions_are_not_reported(test):
    check(RULE, f"#if {test}\nint old;\n#endif\n")
