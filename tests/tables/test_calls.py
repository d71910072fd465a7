"""What a row's `call` does with the arguments, and which rows a table may have."""

import pytest

from codemods import read_table
from codemods.engine.failure import Failure

PRELUDE = "#include <mlir/IR/Builders.h>\nnamespace acme { struct Wire; }\n"


@pytest.fixture
def apply(tree, migrate):
    """Gives what a row makes of a line, and the findings."""

    def run(row, line, section="names"):
        folder = tree({"t.toml": f"[{section}]\n{row}\n", "src/a.cpp": f"{PRELUDE}{line}\n"})
        result = migrate("--to", 22, "--rule", "renames", "--table", "t.toml", "--output-format", "json", "src")
        text = (folder / "src/a.cpp").read_text().removeprefix(PRELUDE).strip()
        return text, [each["message"] for each in result.json["findings"]]

    return run


@pytest.mark.parametrize(
    ("call", "before", "after"),
    [
        ("{0}.size()", "acme::f(*p)", "(*p).size()"),
        ("{0}->size()", "acme::f(c ? p : q)", "(c ? p : q)->size()"),
        ("{0} * {1}", "acme::f(a + 1, b)", "(a + 1) * b"),
        ("{0} + 1", "2 * acme::f(a)", "2 * (a + 1)"),
        ("{0} + 1", "g(acme::f(a))", "g(a + 1)"),
        ("!{0}", "acme::f(a == b).x", "(!(a == b)).x"),
        ("{0}", "2 * acme::f(a + b)", "2 * (a + b)"),
        ("({0} + {1}) / 2", "acme::f(a, b)", "(a + b) / 2"),
        ("g<int>({0})", "2 * acme::f(a + b)", "2 * g<int>(a + b)"),
        ("g({0...}, 1)", "acme::f()", "g(1)"),
        ("g(1,{0...})", "acme::f()", "g(1)"),
        ("g({0}, {})", "acme::f({a, b})", "g({a, b}, {})"),
        ("g({1}, {0})", "acme::f(next(), b)", "g(b, next())"),
        ("g({0}, {0})", 'acme::f("x")', 'g("x", "x")'),
        ("g({1})", "acme::f(a + 1, next())", "g(next())"),
    ],
)
def test_a_call_is_rewritten(apply, call, before, after):
    line = "int h() { return %s; }"
    assert apply(f'"acme::f" = {{ call = "{call}" }}', line % before) == (line % after, [])


def test_a_macro_parameter_is_an_operand_only_in_parentheses(apply):
    assert apply('"acme::f" = { call = "{0}.size()" }', "#define F(x) acme::f(x)") == ("#define F(x) (x).size()", [])


@pytest.mark.parametrize(
    ("options", "call", "part"),
    [
        ('call = "{0}.size()"', "acme::f(a, b)", "has 2 arguments"),
        ('call = "{0}.size()"', "acme::f()", "has 0 arguments"),
        ('call = "{0}.size()"', "acme::f({a, b})", "give the braces a type"),
        ('call = "g({0})", arguments = ["_"]', "acme::f(a, b)", "has 2 arguments"),
        ('call = "g({0}, {1})", arguments = ["_", "..."]', "acme::f(a)", "has 1 argument"),
        ('call = "g({0})", arguments = ["_", "_"]', "acme::f(a, next())", "may have effects"),
        ('call = "g({0}, {0})"', "acme::f(i++)", "may have effects"),
        ('call = "g({1}, {0})"', "acme::f(next(), next())", "may have effects"),
        ('call = "{0}.g({1})"', "acme::f(next(), next())", "may have effects"),
        ('call = "g({0})"', "acme::f(rest...)", "pack"),
    ],
)
def test_a_call_is_reported(apply, options, call, part):
    line = f"int h() {{ return {call}; }}"
    text, [message] = apply(f'"acme::f" = {{ {options} }}', line)
    assert text == line and part in message


def test_a_row_that_keeps_the_name_expects_the_new_calls(apply):
    line = "int h() { return acme::f(%s) + acme::f(b, 2); }"
    assert apply('"acme::f" = { call = "({0}, 1)" }', line % "a") == (line % "a, 1", [])


@pytest.mark.parametrize(
    ("call", "before", "after", "part"),
    [
        ("{this}.ends()", "p->getContext()", "p->ends()", None),
        ("{this}[0]", "p->getContext()", "(*p)[0]", None),
        ("g({this})", "p->getContext()", "g(*p)", None),
        ("g()", "p->getContext()", "g()", None),
        ("g()", "next()->getContext()", None, "may have effects"),
        ("g({this}, {this})", "next()->getContext()", None, "may have effects"),
        ("g({0}, {this})", "next()->getContext(i++)", None, "may have effects"),
        ("{this}.g({0})", "next()->getContext(i++)", "next()->g(i++)", None),
        ("{this}.g()", "p->getContext<int>()", None, "template arguments"),
    ],
)
def test_a_receiver(apply, call, before, after, part):
    line = "mlir::Builder *next(); int h(mlir::Builder *p) { return %s; }"
    text, messages = apply(f'"Builder::getContext" = {{ call = "{call}" }}', line % before, "members")
    assert text == line % (after or before)
    assert [part in each for each in messages] == [True] * bool(part)


@pytest.mark.parametrize(
    ("section", "row", "part"),
    [
        ("names", '"a::f" = { call = "{5}.g()" }', "`{5}`"),
        ("names", '"a::f" = { call = "g({1})", arguments = ["_"] }', "lists only 1"),
        ("names", '"a::f" = { call = "{self}.g()" }', "`{self}`"),
        ("names", '"a::f" = { call = "g({0..})" }', "`{0..}`"),
        ("names", '"a::f" = { call = "{this}.g()" }', "only for a `call` in [members]"),
        ("names", '"a::f" = { call = "g({0}" }', "not closed"),
        ("names", '"a::f" = { call = "g({0}); h()" }', "one expression"),
        ("names", '"a::f" = { call = \'g("{0}")\' }', "inside a string"),
        ("names", '"a::f" = { call = "({1}, {0})" }', "its own result"),
        ("names", '"a::f" = { call = "a::f({0...}, 1)" }', "its own result"),
        ("names", '"a::f" = { call = "" }', "needs"),
        ("names", '"a::f" = { new = "g", arguments = ["...", "_"] }', "only at its end"),
        ("names", '"a::f" = "{0}.g()"', "must be a name"),
        ("names", '"a::f" = ""', "must be a name"),
        ("names", '"a::f()" = "g"', "must be a C++ name"),
        ("names", '"a::f" = "a::g"\n"a::g" = "a::f"', "lead back"),
        ("members", 'size = "width"', "`Class::member`"),
        ("members", '"::size" = "width"', "`Class::member`"),
        ("overrides", 'size = { advice = "no" }', "`Class::method`"),
        ("overrides", '"A::f" = { new = ["int"] }', "too few"),
        ("fields", 'size = "width"', "`Class::field`"),
        ("headers", '"a.h" = { call = "g()" }', "only for [names]"),
        ("strings", "old = 'a\"b'", "must be a name"),
        ("keywords", '"mlir.f" = "g"', "keyword"),
    ],
)
def test_a_bad_row_is_refused_by_file_and_name(tree, section, row, part):
    tree({"t.toml": f"[{section}]\n{row}\n"})
    with pytest.raises(Failure) as failure:
        read_table("t.toml")
    key = row.partition(" =")[0].strip('"')
    assert str(failure.value).startswith(f"t.toml: [{section}] {key}: ") and part in str(failure.value)


@pytest.mark.parametrize("call", ["g({0}, {true})", "Size{width}", "g({0}, {16})", "g({0}, {kMax})", "g(')', {0})"])
def test_braces_and_literals_of_cpp_are_accepted(tree, call):
    tree({"t.toml": f'[names]\n"a::f" = {{ call = "{call}" }}'})
    assert [row.call for row in read_table("t.toml")] == [call]


def test_a_row_with_no_successor_says_to_remove_it(tree):
    tree({"t.toml": '[headers]\n"a.td" = []'})
    assert "remove it" in read_table("t.toml")[0].report(0).cause


def test_an_argument_that_is_one_of_two_listed_classes_fits(apply):
    line = "void h(bool c, mlir::Type type, mlir::Value value) { acme::%s(c ? type : value); }"
    assert apply('"acme::f" = { arguments = ["Type|Value"], new = "acme::g" }', line % "f") == (line % "g", [])
