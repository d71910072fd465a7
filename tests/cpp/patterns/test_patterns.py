import pytest

from codemods import Example, Fix, Rule, cpp
from codemods.testing import check

HEAD = '#include "mlir/IR/Builders.h"\nusing namespace mlir;\nusing namespace llvm;\n'
FUNCTION = HEAD + "bool f(Value v, Value *p, Operation *op, Block &b, int n) {\n%s\n}\n"
ONE_USE = "llvm::hasSingleElement($VALUE.getUses())", "$VALUE.hasOneUse()", {"VALUE": "mlir::Value"}
EMPTY = "$B.getOperations().size() == 0", "$B.empty()", {"B": "mlir::Block"}


def rule_of(*pattern):
    rule = Rule("own", "", available=14, example=Example(""))
    cpp.Rewrite(*pattern).check()
    rule.add(cpp.Rewrite(*pattern))
    return rule


@pytest.mark.parametrize(
    ("pattern", "before", "after"),
    [
        (ONE_USE, "return llvm::hasSingleElement(v.getUses());", "return v.hasOneUse();"),
        (ONE_USE, "if (n && !hasSingleElement(\n  p->getUses() ))  g();", "if (n && !p->hasOneUse())  g();"),
        (
            ONE_USE,
            "g(1, h([&] { return hasSingleElement((v.getUses())); }));",
            "g(1, h([&] { return v.hasOneUse(); }));",
        ),
        (ONE_USE, "hasSingleElement(op->getResult(0).getUses());", "op->getResult(0).hasOneUse();"),
        (ONE_USE, "hasSingleElement(/* why */ v.getUses());", " /* why */v.hasOneUse();"),
        (ONE_USE, "#define ONE hasSingleElement(v.getUses())", "#define ONE v.hasOneUse()"),
        (EMPTY, "return b.getOperations().size()==0;", "return b.empty();"),
        (EMPTY, "bool e = n > 1 && (b.getOperations()\n.size() == 0);", "bool e = n > 1 && (b.empty());"),
        (EMPTY, "for (; b.getOperations().size() == 0; ++n) g();", "for (; b.empty(); ++n) g();"),
        (EMPTY, "if (n) g(); else e = b.getOperations().size() == 0;", "if (n) g(); else e = b.empty();"),
        (EMPTY, "const bool &e = b.getOperations().size() == 0;", "const bool &e = b.empty();"),
        (EMPTY, "g(k<1, 2>(), {1, b.getOperations().size() == 0});", "g(k<1, 2>(), {1, b.empty()});"),
        (("twice($X)", "$X * 2"), "return -twice(n + 1) + twice(n);", "return -((n + 1) * 2) + (n * 2);"),
        (("twice($X)", "$X * 2"), "g(twice(twice(n)));", "g((n * 2) * 2);"),
        (("same($X)", "$X"), "g(same(n + 1), -same(n + 1), -same(n));", "g(n + 1, -(n + 1), -n);"),
        (("old($A, $$$REST)", "$A.now($$$REST)"), "old(v); old(*p, 1,\n 2);", "v.now(); (*p).now(1,\n 2);"),
        (("old($$$FIRST, $Z)", "now($Z, $$$FIRST)"), "old(1, 2, n); old(n);", "now(n, 1, 2); now(n);"),
        (("$X.as<$T>()", "cast<$T>($X)"), "p->as<a::B<int>>();", "cast<a::B<int>>(*p);"),
        (("min($X, $X)", "$X"), "g(min(n, n), min(n, 1));", "g(n, min(n, 1));"),
        (('find("a", $_)', "none()"), 'g(find("a", 1), find("b", 1));', 'g(none(), find("b", 1));'),
    ],
)
def test_rewrites(pattern, before, after):
    check(rule_of(*pattern), FUNCTION % before, FUNCTION % after)


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        (ONE_USE, "hasSingleElement(op->getUses());"),
        (ONE_USE, "hasSingleElement(v.getUsers()); v.getUses();"),
        (ONE_USE, "hasSingleElement(v.getUses(), 1);"),
        (ONE_USE, "other::hasSingleElement(v.getUses());"),
        (ONE_USE, "b.hasSingleElement(v.getUses());"),
        (ONE_USE, "auto hasSingleElement = g(); hasSingleElement(v.getUses());"),
        (ONE_USE, '// hasSingleElement(v.getUses())\ng("hasSingleElement(v.getUses())");'),
        (EMPTY, "return b.getOperations().size() == 0 + n;"),
        (EMPTY, "return n + b.getOperations().size() == 0;"),
        (EMPTY, "return b.getOperations().size() != 0;"),
    ],
)
def test_near_misses_stay(pattern, code):
    check(rule_of(*pattern), FUNCTION % code)


@pytest.mark.parametrize(
    ("pattern", "code", "finding"),
    [
        (ONE_USE, "hasSingleElement(unseen().getUses());", "not known"),
        (("twice($X)", "$X + $X"), "twice(next());", "effects"),
        (("first($X, $Y)", "$X"), "first(n, n++);", "effects"),
        (("old($X, $Y)", "now($Y, $X)"), "old(next(), next());", "effects"),
        (("both($X, $Y)", "$X && $Y"), "both(n, next());", "effects"),
        (("old($X)", "now($X, 1)"), "old(rest...);", "pack"),
        (("old($X, $Y)", "now($X)"), "old(n,\n#ifdef A\n1\n#endif\n);", "#if"),
        (EMPTY, "return b.getOperations().size() == 0 @;", "could not be read"),
    ],
)
def test_doubts_are_reported(pattern, code, finding):
    check(rule_of(*pattern), FUNCTION % code, findings=[finding])


def test_the_projects_own_function_and_an_implicit_receiver():
    code = "namespace acme { int widthOf(int); struct A { int size(); int f() { return %s; } }; }"
    check(rule_of("acme::widthOf($X.size())", "$X.width()"), code % "widthOf(size())", code % "width()")


def test_a_pattern_in_a_table(tree, migrate):
    table = '[[patterns]]\nmatch = "{}"\nreplace = "{}"\ntypes = {{ VALUE = "mlir::Value" }}\n'.format(*ONE_USE)
    table += '[[patterns]]\nmatch = "acme::old($X)"\nadvice = "ask"\n'
    root = tree({"t.toml": table, "a.cpp": FUNCTION % "acme::old(hasSingleElement(v.getUses()));"})
    result = migrate("--to", 22, "--table", "t.toml", "a.cpp")
    assert (result.status, "ask" in result.out) == (1, True)
    assert (root / "a.cpp").read_text() == FUNCTION % "acme::old(v.hasOneUse());"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('match = "f($X"\nreplace = "g()"', "not one C++ expression"),
        ('match = "f($X)"\nreplace = "g($X +)"', "not a C++ expression"),
        ('match = "f($X)"\nreplace = "g($Y)"', "`$Y`"),
        ('match = "f($$$X)"\nreplace = "g($X)"', "`$X`"),
        ('match = "f($$$A, $$$B)"\nreplace = "g()"', "only one"),
        ('match = "$X + $Y"\nreplace = "g()"', "needs a name"),
        ('match = "f($X)"\nreplace = "g(f($X))"', "its own replacement"),
        ('match = "f($X)"\nreplace = "g()"\ntypes = { Y = "int" }', "not one of its holes"),
        ('match = "f($X)"', "either `replace` or `advice`"),
        ('match = "f($X)"\nwith = "g()"', "unknown key"),
    ],
)
def test_a_bad_pattern_is_refused(keys, message, tree, migrate):
    tree({"t.toml": f"[[patterns]]\n{keys}\n", "a.cpp": ""})
    result = migrate("--to", 22, "--table", "t.toml", ".")
    assert result.status == 2
    assert "t.toml: [[patterns]] number 1" in result.err and message in result.err


def marking(word, query):
    rule = Rule("own", "", available=14, example=Example(""))
    rule.on(cpp.Calls(word, query=query))(lambda match: iter([Fix(match.rename("found"))]))
    return rule


@pytest.mark.parametrize(
    ("word", "query", "code"),
    [
        (
            "one",
            "(call_expression arguments: (argument_list (call_expression function: (field_expression))))",
            "%s(v.getUses()); one(v);",
        ),
        ("one", '(call_expression arguments: (_ (string_literal) @s (#eq? @s "\\"a\\"")))', '%s("a"); one("b");'),
        ("size", '(binary_expression left: (call_expression) @call "==")', "g(b.%s() == 0, b.size() != 0);"),
        (
            "inner",
            "(call_expression function: (identifier) arguments: (argument_list (call_expression) @call))",
            "g(%s()); inner();",
        ),
    ],
)
def test_a_query_matches_at_any_depth(word, query, code):
    check(marking(word, query), FUNCTION % (code % word), FUNCTION % (code % "found"))


@pytest.mark.parametrize("query", ["(if_statement) @if", "(binary_expression)"])
def test_a_query_that_could_never_match_is_refused(query):
    with pytest.raises(ValueError, match="must"):
        cpp.Calls("f", query=query)
