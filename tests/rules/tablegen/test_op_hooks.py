import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("op-hooks")


@pytest.mark.parametrize(
    "text",
    [
        'class D_Op : Op<D, "a"> { let verifier = [{ return success(); }]; }',
        'def D_AOp : Op<D, "a"> { let parser = [{ return success(); }]; }',
        'def D_AOp : Op<D, "a"> { let verifier = ?; }',
    ],
)
def test_a_hook_that_cannot_move_is_reported(text):
    check(RULE, text, path="Ops.td", findings=["gone from 15 on"])


def test_a_field_of_another_class_is_no_hook():
    text = 'def D_Size : TypeParameter<"int", ""> { let parser = "parse()"; let printer = "print()"; }'
    check(RULE, text, path="Ops.td")


def test_a_full_run_reports_a_hook_once(tree, migrate):
    tree({"Ops.td": 'class D_Op : Op<D, "a"> { let verifier = [{ return success(); }]; }'})
    findings = migrate("--to", "22", "--output-format", "json", ".").json["findings"]
    assert [finding["rule"] for finding in findings] == ["op-hooks"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_hooks_code_moves_byte_for_byte(newline):
    start, end = 'def D_AOp : Op<D, "a"> {\n', "\n  }];\n}\n"
    before = start + '  let verifier = [{\n\n    return emitError("Å…"); // voilà' + end
    after = (
        f"{start}  let hasVerifier = 1;\n  let extraClassDefinition = [{{\n"
        f'    ::mlir::LogicalResult $cppClass::verify() {{\n      return emitError("Å…"); // voilà\n    }}{end}'
    )
    check(RULE, before.replace("\n", newline), after.replace("\n", newline), path="Ops.td")


def test_a_hook_with_a_raw_string_stays():
    text = 'def A : Op<D, "a"> { let verifier = [{ return f(R"(a\n b)"); }]; }'
    check(RULE, text, path="Ops.td", findings=["hasVerifier"])


def test_code_is_added_after_a_comment_that_ends_in_an_accent():
    code = 'def A : Op<D, "a"> {\n  let %s;\n  let extraClassDefinition = [{\n    // voilà%s\n  }];\n}'
    verify = "\n    ::mlir::LogicalResult $cppClass::verify() {\n      return f();\n    }"
    before, after = code % ("verifier = [{ return f(); }]", ""), code % ("hasVerifier = 1", verify)
    check(RULE, before, after, path="Ops.td")
