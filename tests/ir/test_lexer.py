import random

from codemods import Project, Source, ir
from tests.rules.ir.test_against_mlir import FORMS
from tests.rules.lit import migrated


def views(text):
    return ir.views(Source(Project([]), "a.mlir", text))


def test_a_type_may_hold_arrows_and_commas():
    type = "memref<4xvector<2xf32>, affine_map<(i, j) -> (i)>>"
    pieces = views(f"%a#1 [1, (2, 3)] : {type} rest")[0].read(0, "% [] {}? : T")
    assert [piece.text for piece in pieces] == ["%a#1", "[1, (2, 3)]", "", ":", type]
    assert [item.text for item in pieces[1].items] == ["1", "(2, 3)"]


def test_brackets_in_patterns_do_not_count():
    view = views("// CHECK: [%[[A:[a-z]+]], {{[(,]}}] :\n// CHECK: T\n")[1]
    start = view.text.index("[")
    assert [item.text for item in view.read(start, "[]")[0].items] == ["%[[A:[a-z]+]]", "{{[(,]}}"]
    assert view.read(start, "[] : T") is None


def test_parent():
    text = 'func.func @f() attributes {a.b = "}"} {\n scf.if %c { one } else { two }\n "x.y"() ({ three })\n four }'
    parents = [views(text)[0].parent(text.index(word)) for word in ("func", "one", "two", "three", "four")]
    assert parents == ["", "scf.if", "scf.if", "x.y", "func.func"]


def test_cut_off_text_never_fails_a_rule():
    generator = random.Random(1)
    for _, body in FORMS.values():
        for _ in range(10):
            start, end = sorted(generator.choices(range(len(body) + 1), k=2))
            for text in (
                body[:end],
                body[:start] + body[end:],
                "// CHECK: " + body[:end].replace("\n", "\n// CHECK: "),
            ):
                assert migrated(text + "\n// end")[0].endswith("// end")
