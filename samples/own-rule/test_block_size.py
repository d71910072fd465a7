from block_size import rule

from codemods.testing import check


def test_example():
    check(rule, rule.example.before, rule.example.after)


def test_another_class_stays():
    check(rule, "bool f(Queue &queue) { return queue.getOperations().size() == 0; }")
