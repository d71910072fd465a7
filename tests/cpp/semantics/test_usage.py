import pytest

from codemods import Project, Source, cpp


def usage(statements):
    """Of the last `x`."""
    text = f"void change(int &); void look(const int &); int f(int x) {{ {statements} }}"
    code = cpp.code_of(Source(Project([]), "a.cpp", text))
    start = code.words("x")[-1]
    return cpp.Usage(code, cpp.Span(start, start + 1))


def text(usage, span):
    return span and usage.code.spelling(*span)


@pytest.mark.parametrize(
    ("question", "hits", "misses"),
    [
        ("is_statement", ["x;", "if (a) x;", "case 1: x;"], ["a = x;", "a ? b : x;", "return x;"]),
        ("is_returned", ["return x;"], ["return x + 1;", "return -x;"]),
        ("is_condition", ["if (x) {}", "while (x) {}"], ["if (x > 1) {}", "g(x);"]),
        ("is_index", ["a[x];", "g()[x];"], ["return [x] {};", "x[1];"]),
        ("initialized", ["int a = x;", "if (auto a = x) {}"], ["int a; a = x;", "int a = x + 1;", "a == x;"]),
        ("loop_variable", ["for (auto a : x) {}", "for (auto &[a, b] : x) {}"], ["g(a ? b : x);"]),
        (
            "is_modified",
            [
                "x = 1;",
                "x <<= 1;",
                "++x;",
                "(x)--;",
                "g(&x);",
                "int &a = x;",
                "int &a(x);",
                "const auto g = [&a = x] {};",
            ],
            ["x == 1;", "a && x;", "const int &a = x;", "g(&x->a);", "change(x);"],
        ),
        ("may_be_written", ["change(x);", "std::swap(a, x);", "x.consume_front(a);"], ["look(x);", "change(x + 1);"]),
    ],
)
def test_questions(question, hits, misses):
    assert [each for each in hits + misses if getattr(usage(each), question)] == hits


def test_an_argument_knows_its_call_and_position():
    argument = usage("a.g<T>(h(1, 2), x);").argument
    assert (argument.call.name, argument.position) == ("g", 1)
    assert usage("g(x + 1);").argument is None


def test_members_chain():
    first = usage("x->template as<A, B>(1).size;").member
    assert (first.name, first.through_arrow, len(first.template_arguments), len(first.arguments)) == ("as", True, 2, 1)
    second = first.result.member
    assert (second.name, second.arguments, second.result.is_statement) == ("size", None, True)


@pytest.mark.parametrize(
    ("statement", "other"),
    [("x == a.b(1).c && d;", "a.b(1).c"), ("d && a::b() <= x;", "a::b()"), ("x != -1;", "-1"), ("a << x;", None)],
)
def test_the_other_side_of_a_comparison(statement, other):
    found = usage(statement)
    assert text(found, found.compared_with) == other
