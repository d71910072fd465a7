"""Old forms among `#if`s, comments and namesakes, where a careless edit would break the file."""

import re
from textwrap import dedent

import pytest

from codemods.engine.catalogue import all_rules, load_rule
from codemods.engine.project import Project
from codemods.engine.rewrite import Settings
from codemods.engine.run import run
from codemods.testing import check

renames, optional, create = map(load_rule, ("renames", "std-optional", "op-create"))
BUILDERS = '#include "mlir/IR/Builders.h"\n'
DEAD = "\n#if LLVM_VERSION_MAJOR < 10\nold\n#endif\n"


def migrated(tmp_path, text, rules):
    path = tmp_path / "a.cpp"
    path.write_text(text)
    result = run(Project([str(path)], lambda: iter(()), target=22, origin=13, rules=rules), Settings(rules))
    assert not result.failures
    return path.read_text()


@pytest.mark.parametrize("name", [rule.name for rule in all_rules() if rule.example.path.endswith(".cpp")])
def test_an_if_between_any_two_tokens_survives(name, tmp_path):
    rule = load_rule(name)
    text = dedent(rule.example.before)
    for token in re.finditer(r'#.*|\w+|::|->|"[^"]*"|\S', text):
        assert DEAD in migrated(tmp_path, text[: token.end()] + DEAD + text[token.end() :], [rule])


def test_a_call_that_an_if_splits_is_reported():
    check(load_rule("string-equals"), f'bool f(StringRef s) {{ return s.equals({DEAD}"a"); }}', findings=["`#if`"])


def test_a_builder_goes_ahead_of_an_if_among_the_arguments():
    rest = "\n#ifdef A\n  loc\n#endif\n); }"
    head = "void f(OpBuilder &b, Location loc) { "
    check(create, f"{head}b.create<ModuleOp>({rest}", f"{head}ModuleOp::create(b,{rest}")


@pytest.mark.parametrize(
    "test", ["if ACME_LLVM_VERSION < 160", "if LDC_LLVM_VER < 1600", "ifdef LLVM_OLDER_THAN_16_0", "ifdef HAS_LLVM15"]
)
def test_a_version_macro_from_the_build_leaves_a_branch_unsettled(test):
    code = f"#{test}\nllvm::Optional<int> a;\n#endif\n"
    check(optional, code)
    check(load_rule("version-guards"), code, findings=["was not migrated"])


@pytest.mark.parametrize(
    "test", ["ifdef ACME_LLVM_VERSION", "ifdef LLVM_HAS_64BIT", "if MLIR_VERBOSE > 2", "if CLANG_VERSION_MAJOR > 15"]
)
def test_other_macros_leave_a_branch_live(test):
    check(optional, f"#{test}\nllvm::Optional<int> a;\n#endif\n", f"#{test}\nstd::optional<int> a;\n#endif\n")


def test_clang_has_llvms_version():
    check(optional, "#if CLANG_VERSION_MAJOR < 16\nllvm::Optional<int> a;\n#endif\n")


def test_a_using_line_stays_if_another_branch_declares_the_name():
    code = "#ifdef A\nusing llvm::Optional;\n#else\ntemplate <class T> struct Optional {};\n#endif\nOptional<int> a;"
    check(optional, code, findings=["only under this `#if`"])


@pytest.mark.parametrize(
    "code",
    [
        "template <template <class> class Optional> Optional<int> f();",
        "enum class Kind { None }; bool f(Kind k) { using enum Kind; return k == None; }",
        "namespace a { namespace llvm { template <class> struct Optional {}; } llvm::Optional<int> b; }",
        "namespace a { class BlockAndValueMapping; void f(BlockAndValueMapping &); }",
        "struct A { friend int makeArrayRef(A) { return 1; } }; int f(A a) { return makeArrayRef(a); }",
        "int f(int (*makeArrayRef)(int)) { return makeArrayRef(1); }",
    ],
)
def test_namesakes_stay(code, tmp_path):
    text = f'#include "mlir/IR/BlockAndValueMapping.h"\n{BUILDERS}using namespace mlir;\n{code}'
    assert migrated(tmp_path, text, [optional, renames]).endswith(code)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("using Optional::Optional;", "using optional::optional;"),
        ("using llvm::Optional<int>::Optional;", "using std::optional<int>::optional;"),
        ("S() : Optional(1) {}", "S() : optional(1) {}"),
        ("void f() { this->~Optional<int>(); }", "void f() { this->~optional<int>(); }"),
    ],
)
def test_the_name_of_an_optional_base(before, after):
    check(optional, f"struct S : llvm::Optional<int> {{ {before} }};", f"struct S : std::optional<int> {{ {after} }};")


def test_the_name_of_a_renamed_base():
    code = "struct S : mlir::{0} {{ using {0}::map; }};"
    check(renames, code.format("BlockAndValueMapping"), code.format("IRMapping"))


def test_none_type_keeps_its_name_for_its_uses():
    check(optional, "using llvm::NoneType;\nNoneType a;", "using NoneType = std::nullopt_t;\nNoneType a;")


def test_equals_of_braces_or_of_a_macros_parameter():
    rule = load_rule("string-equals")
    check(rule, "bool f(StringRef s) { return s.equals({p, 3}); }", findings=["in braces"])
    check(rule, '#define IS(x) llvm::StringRef("a").equals(x)', '#define IS(x) llvm::StringRef("a") == (x)')


def test_a_flag_in_a_chain_of_assignments_does_not_become_a_level():
    code = "void f(GreedyRewriteConfig c, bool b) { b = c.enableRegionSimplification = true; }"
    check(load_rule("greedy-config"), code, findings=["statement of its own"], origin=17)


def test_an_include_in_a_comment_is_none():
    comment = '/*\n#include <optional>\n#include "llvm/ADT/None.h"\n*/\n'
    check(optional, comment + '#include "llvm/ADT/Optional.h"\n', comment + "#include <optional>\n")
    check(optional, '// a/*\n#include "llvm/ADT/Optional.h"\n', "// a/*\n#include <optional>\n")


@pytest.mark.parametrize(
    "code",
    [
        '#include "mlir/IR/Builders.h" /* one\ntwo */\n@mlir::ModuleOp m;\n',
        BUILDERS + "#define WANTED 1\n#if WANTED\n@mlir::ModuleOp m;\n#endif\n",
        BUILDERS + "@#define WANTED 1\nnamespace a {\n#if WANTED\nmlir::ModuleOp m;\n#endif\n}\n",
    ],
)
def test_a_new_include_goes_where_it_is_compiled(code):
    after = code.replace("@", '#include "mlir/IR/BuiltinOps.h"\n')
    check(load_rule("missing-includes"), code.replace("@", ""), after, origin=14)


@pytest.mark.parametrize(
    "types",
    [
        "template <int N> struct S : S<N - 1>, S<N - 2>, S<N - 3>, S<N - 4>, S<N - 5> {}; using T = S<9>;",
        "namespace a { typedef ::b::T T; } namespace b { typedef ::a::T T; } using a::T;",
    ],
)
@pytest.mark.parametrize("name", ["renames", "missing-api"])
def test_types_that_lead_back_to_themselves(name, types):
    code = f"{BUILDERS}{types}\nint f(T t) {{ return t.size(); }}"
    check(load_rule(name), code)


def test_a_record_of_an_unrelated_file_is_no_namesake():
    code = 'include "mlir/IR/OpBase.td"\ndef A : Op<D, "a", [%s]>;'
    check(renames, code % "NoSideEffect", code % "Pure", path="a.td", others={"b.td": "def NoSideEffect;"})
    together = {"b.td": 'def NoSideEffect;\ninclude "a.td"'}
    check(renames, code % "NoSideEffect", path="a.td", others=together)


def test_every_rule_spells_a_cast_as_the_file_does(tmp_path):
    code = "using namespace mlir;\nShapedType f(Type t) { DenseElementsAttr::get(t, 0); t.isFloat8E5M2(); return t; }"
    assert "llvm::" not in migrated(tmp_path, BUILDERS + code, [rule for rule in all_rules() if rule.is_due(13, 22)])


@pytest.mark.parametrize(
    "listing",
    [
        "message(STATUS MLIRSCF)",
        "file(WRITE a.txt MLIRSCF)",
        "target_compile_definitions(t PRIVATE MLIRSCF)",
        "set_target_properties(t PROPERTIES OUTPUT_NAME MLIRSCF)",
        "add_custom_command(OUTPUT x COMMAND echo MLIRSCF)",
    ],
)
def test_text_in_cmake_is_no_library(listing):
    check(renames, listing, path="CMakeLists.txt", origin=14)


def test_a_command_line_may_name_a_library():
    listing = "add_custom_command(OUTPUT x COMMAND cp $<TARGET_FILE:{0}> x DEPENDS {0})"
    check(renames, listing.format("MLIRSCF"), listing.format("MLIRSCFDialect"), path="CMakeLists.txt", origin=14)


@pytest.mark.parametrize("test", ["LLVM_VERSION_MAJOR LESS 15 AND FOO", 'LLVM_PACKAGE_VERSION MATCHES "^14"'])
def test_a_library_under_an_unclear_version_test_is_reported(test):
    listing = f"if({test})\nset(L MLIRSCF)\nelse()\nset(L MLIRMath)\nendif()"
    check(renames, listing, findings=["not clear"] * 2, path="CMakeLists.txt", origin=14)


def test_a_pass_manager_gets_an_anchor_only_after_a_context():
    code = "void f(mlir::MLIRContext *c, mlir::Operation *op) { mlir::PassManager pm(%s, Nesting::Implicit); }"
    check(renames, code % "c", code % 'c, "builtin.module"')
    check(renames, code % "op->getContext()", code % 'op->getContext(), "builtin.module"')
    check(renames, code % "op->getName()")
    check(renames, code % "unknown()", findings=["if the arguments are"])


def test_an_if_in_tablegens_cpp_is_understood():
    block = "#if LLVM_VERSION_MAJOR < 16\nllvm::Optional<int> a();\n#else\n%s<int> a();\n#endif\n"
    code = f'def A : Op<D, "a"> {{ let extraClassDeclaration = [{{\n{block}}}]; }}'
    check(optional, code % "llvm::Optional", code % "std::optional", path="a.td")


@pytest.mark.parametrize("body", ["#ifdef A\nif (c)\n#endif\n%s", "if (c)\n#ifdef A\n%s\n#else\nreturn;\n#endif"])
def test_no_brace_is_opened_across_an_if(body):
    call = "OpBuilder(context).create<ModuleOp>(loc);"
    check(create, f"void f(bool c) {{\n{body % call}\n}}", findings=["give it a name"])


@pytest.mark.parametrize(
    "use",
    [
        'json["a"].get<Value>();',
        'object.attr("a").cast<Type>();',
        "for (auto a : object) a.cast<IntegerType>();",
        "v->type()->cast<TensorType>();",
    ],
)
def test_a_cast_on_what_another_library_hands_out_is_reported(use):
    head = f"{BUILDERS}#include <nlohmann/json.hpp>\n#include <torch/all.h>\nusing namespace mlir;\n"
    code = f"{head}void f(nlohmann::json json, py::object object, torch::jit::Value *v) {{ {use} }}"
    check(load_rule("free-casts"), code, findings=["receiver"])


def test_equals_that_may_be_another_classs_stays():
    rule = load_rule("string-equals")
    check(rule, "struct A : llvm::StringRef { bool equals(A); }; bool f(A a) { return a.equals(a); }")
    two = "struct A {\n#ifdef B\nllvm::StringRef s;\n#else\nText s;\n#endif\n};"
    check(rule, f'#include "other/text.h"\n{two} bool f(A a) {{ return a.s.equals("a"); }}', findings=["not known"])


def test_an_optional_that_a_using_line_takes_from_another_library_stays():
    head = '#include "llvm/ADT/StringRef.h"\n#include <folly/Optional.h>\nusing folly::Optional;\n'
    check(optional, head + "bool f(Optional<int> o) { return o.hasValue(); }", findings=["not known"])
