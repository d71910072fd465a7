from codemods import Edit, Example, Fix, Rule, cpp
from codemods.testing import check

rule = Rule("drop-arguments", "", example=Example(""), available=14)


@rule.on(cpp.Words("old"))
def drop_arguments(match):
    yield Fix(Edit(match.start, match.code.closing(match.end) + 1, "fresh()"))


def test_a_fix_over_a_conditional_line_is_reported():
    check(rule, "int a = old(1\n#ifdef A\n, 2\n#endif\n);\n", findings=["an `#if` stands in the middle"])


def test_a_fix_inside_one_branch_is_made():
    check(rule, "#ifdef A\nint a = old(1);\n#endif\n", "#ifdef A\nint a = fresh();\n#endif\n")
