"""The rule `vector-syntax`."""

import pytest

from tests.rules.lit import assert_reported, assert_rewritten, assert_rewritten_only_with_origin, migrated


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "!v = vector<4xi8>\n// -----\n!v = vector<4xf32>\n%0 = vector.splat %x : !v\n",
            "!v = vector<4xi8>\n// -----\n!v = vector<4xf32>\n%0 = vector.broadcast %x : f32 to !v\n",
        )
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize(
    "text",
    [
        "%0 = vector.extract %v[0] : f32 from vector<4xf32>\n",
        "%0 = vector.reduction <add>, %v : vector<4xf32> into f32\n",
    ],
)
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ('"vector.extract"(%v) {position = [0]} : (T) -> f32\n', "static_position"),
        ('"vector.reduction"(%v) {kind = "add"} : (T) -> f32\n', "#vector.kind"),
    ],
)
def test_is_reported(text, finding):
    assert_reported(text, finding)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "// CHECK: vector.extract %[[V]][0]\n// CHECK-SAME: : vector<4xf32>\n",
            "// CHECK: vector.extract %[[V]][0]\n// CHECK-SAME: : f32 from vector<4xf32>\n",
        )
    ],
)
def test_a_form_that_may_be_new_is_rewritten_only_with_an_origin(old, new):
    assert_rewritten_only_with_origin(old, new)


def test_a_forbidden_broadcast_is_reported_where_a_splat_becomes_one(tree, migrate):
    check = "// CHECK-NOT: vector.broadcast\n"
    tree({"a.mlir": check + "%0 = vector.splat %x : vector<4xf32>\n", "b.mlir": check})
    findings = migrate("--to", 22, "--output-format", "json", ".").json["findings"]
    assert [(each["path"], each["line"]) for each in findings] == [("a.mlir", 1)]
