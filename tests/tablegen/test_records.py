import pytest

from codemods import Project
from codemods.tablegen.library import records_in, sources_building_on
from codemods.tablegen.values import UNKNOWN


@pytest.fixture
def read(tree):
    def read(text, **others):
        root = tree({"main.td": text, **{f"{name}.td": content for name, content in others.items()}})
        project = Project([str(path) for path in root.glob("*.td")])
        return {record.name: record for record in records_in(project.files[str(root / "main.td")])}

    return read


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('def X { string v = "a" "b" # "c" # 1; }', "abc1"),
        ("class A<int n, int m = !add(n, 1)> { int v = m; } def X : A<2>;", 3),
        ("class A<int n = 1, int m = 2> { int v = m; } def X : A<m = 5>;", 5),
        ("class A { int w = 1; int v = w; } def X : A { let w = 2; }", 2),
        ("class A { int v = 1; } let v = 2 in { def X : A; }", 2),
        ("class A { int v = 1; } let v = 2 in def X : A { let v = 3; }", 3),
        ("class A<int n> { int w = n; } def X { int v = A<4>.w; }", 4),
        ("defvar all = [1, 2]; def X { list<int> v = !foreach(n, all, !mul(n, 2)); }", [2, 4]),
        ("def X { int v = !foldl(0, [1, 2, 3], sum, n, !add(sum, n)); }", 6),
        ('def X { string v = !cond(!eq(1, 2): "a", true: "b"); }', "b"),
        ('multiclass M<int n> { def "" { int v = n; } } defm X : M<7>;', 7),
        ("if !gt(1, 2) then def X { int v = 1; } else def X { int v = 2; }", 2),
        ("/* a /* nested */ def X; */ def X { code v = [{ } // ]}]; }", " } // ]"),
        ("#ifndef G\n#define G\ndef X { int v = -3; }\n#endif // G", -3),
        ("def Broken : < ; def X { int v = 1; }", 1),
        ("def X { int v = !mystery(1); }", UNKNOWN),
        ("def X { int v = w; int w = v; }", UNKNOWN),
        ("class A : A { int w = 1; } def X : A, Missing { int v = w; }", UNKNOWN),
    ],
)
def test_value(text, value, read):
    assert read(text)["X"]["v"] == value


def test_computed_names(read):
    text = "foreach i = 1...2 in def A # i # Op; multiclass M { def _b; def c # NAME; } defm Z : M;"
    assert list(read(text)) == ["A1Op", "A2Op", "Z_b", "cZ"]


def test_a_class_comes_from_the_file_that_is_compiled_with_this_one(read):
    found = read(
        "def X : Base;",
        mine="class Base { int v = 1; }",
        theirs="class Base { int v = 2; }",
        root='include "mine.td"\ninclude "main.td"\ninclude "root.td"',
    )
    assert found["X"]["v"] == 1


def test_the_files_that_build_on_a_name_are_found_through_subclasses_and_multiclasses(tree):
    root = tree(
        {
            "base.td": 'class Kind<string d>; class Mine : Kind<"Demo">; class Helper;',
            "many.td": 'include "base.td"\nmulticlass Both { def _a : Mine; }',
            "user.td": 'include "many.td"\ndefm X : Both;',
            "other.td": 'include "base.td"\ndef Y : Helper;',
        }
    )
    found = sources_building_on(Project([str(path) for path in root.glob("*.td")]), "Demo", "Kind")
    assert [each.path for each in found] == [str(root / f"{name}.td") for name in ("base", "many", "user")]
