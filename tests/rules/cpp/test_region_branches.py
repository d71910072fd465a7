import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("region-branches")
START = "using namespace mlir;\n"
OP = START + "struct YieldOp : Op<YieldOp> {\n%s\n};"


def in_function(statement):
    return f"{START}void f(ResultRange results, Region *body, SmallVector<RegionSuccessor> &next) {{ {statement}; }}"


@pytest.mark.parametrize(
    "statement",
    [
        "next.push_back(RegionSuccessor({}))",
        "next.push_back(RegionSuccessor(results.drop_front()))",
        "next.push_back({})",
        "next.push_back(results)",
        "next.emplace_back()",
        "RegionSuccessor parent(results)",
        "next.emplace_back(build()->getResults())",
    ],
)
def test_a_parent_whose_op_is_not_shown_is_reported(statement):
    check(RULE, in_function(statement), findings=["parent successor"])
    check(RULE, in_function(statement), target=21)


@pytest.mark.parametrize(
    "statement",
    [
        "next.emplace_back(body)",
        "next.emplace_back(body, body->getArguments())",
        "next.push_back(RegionSuccessor(body))",
        "next.push_back(next.front())",
        "next.emplace_back(op, results)",
    ],
)
def test_other_successors_stay(statement):
    check(RULE, in_function(statement))


def test_a_terminator_names_its_parent():
    hook = (
        OP
        % "void getSuccessorRegions(ArrayRef<Attribute>, SmallVector<RegionSuccessor> &next) { next.emplace_back(%s); }"
    )
    op = "getOperation()->getParentOp()"
    check(RULE, hook % "", hook % f"{op}, {op}->getResults().take_front(0)")


@pytest.mark.parametrize(
    "hook",
    [
        "void getSuccessorRegions(std::optional<unsigned> index, ArrayRef<Attribute> known, List &) { use(known); }",
        "void getSuccessorRegions(std::optional<unsigned> index, ArrayRef<Attribute>, List &next) { use(index); }",
        "void getSuccessorRegions(std::optional<unsigned> index, ArrayRef<Attribute>, List &) { use(index == 1); }",
        "OperandRange getSuccessorOperands(RegionBranchPoint point) { return helper(point); }",
    ],
)
def test_a_hook_that_needs_its_old_parameter_stays(hook):
    check(RULE, OP % hook)
