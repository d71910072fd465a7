import pytest

from codemods import Project, Source
from codemods.cpp import Code


def visible(text, path="a.cpp"):
    masked = Source(Project([]), path, text).derived(Code).text
    assert len(masked) == len(text) + 1
    return " ".join(masked.translate({1: "«", 2: "»"}).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a // b \\\n c\nd /* e\n*/ f", "a d f"),
        ("a // b\rc", "a c"),
        ('a "b \\" // c" d', 'a " " d'),
        ("a '\"' b '\\'' 1'000'000 c", "a ___ b ____ 1'000'000 c"),
        ('R"x(a )" b)x" c', "R____________ c"),
        ("#include <a//b>\n  # error don't\nc", "c"),
        ("\xef\xbb\xbf#define A(x) x##y \\\r\n z\r\nb", "« x$$y z» b"),
        ("caf\xe9 \x01", "caf_"),
    ],
)
def test_cpp(text, expected):
    assert visible(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'include "a.td"\ndef A { let summary = "b"; let description = [{ c }]; let x = [{ d // e }]; }',
            "« d »",
        ),
        ('def A : CPred<"a<" # b.c # ">()" " && d">;', "«a<$$$$$$$$$$$>() && d»"),
        ('def A : CPred<b # ".c()">;', "«$.c()»"),
        ('def A : CPred<"f(\\"g\\")">;', '«f(" " )»'),
        ('def A : I32EnumAttrCase<"None", 0>;', ""),
        ('def A : InterfaceMethod<"prose", "Type", "get">;', "«Type» «get»"),
    ],
)
def test_tablegen(text, expected):
    assert visible(text, "a.td") == expected
