"""Seeded random receivers in random contexts: the output compiles, keeps each comment, and is final."""

import random
import re

import pytest

HEAD = """
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
using namespace mlir;
template <typename... T> int use(T...) { return 0; }
Type pick(Type, int);
struct Holder { Type type, *pointer; OpBuilder builder; OpBuilder &get() { return builder; } };
"""
PARAMETERS = (
    "Type t, Value v, std::optional<Type> o, ArrayRef<Type> all, Holder &h, "
    "OpBuilder &b, OpBuilder *p, Location l, int n"
)
CONTEXTS = [
    "use(@);",
    "use(n < use(@), n > 1);",
    "if (use(@)) use(); else use(@);",
    "for (int i = 0; i < use(@); ++i) use(@);",
    "{ auto cast = @; use(@); }",
    "use([&] { return @; });",
    "switch (n) { case 0: @; default:@; }",
    "(void)@;",
    "do @; while (false);",
    "\n#ifndef OTHER\n@;\n#else\n@;\n#endif\n",
]


class Generator(random.Random):
    comments = 0

    def gap(self):
        self.comments += 1
        return self.choice(["", "", "", " ", "\n    ", f"/* c{self.comments} */", f" // c{self.comments}\n"])

    def member(self, name):
        return f"{self.gap()}.{self.gap()}{self.choice(['', '', 'template '])}{name}"

    def type(self, depth):
        if not depth:
            return self.choice(["t", "(*o)", "all[n - 1]", "h.type", "(&h)->pointer[0]", "Type()", "Type{t}"])
        return self.choice(
            [
                lambda: f"{self.type(depth - 1)}{self.member('cast<ShapedType>()')}.getElementType()",
                lambda: f"{self.type(depth - 1)}{self.member('dyn_cast_or_null< ::mlir::IndexType >( )')}",
                lambda: f"pick({self.type(depth - 1)},{self.gap()} n > 2)",
                lambda: f"(n ? Type({self.type(depth - 1)}) : t)",
                lambda: f"o{self.gap()}->cast<IntegerType>()",
                lambda: f"{self.value(depth - 1)}.getType()",
            ]
        )()

    def value(self, depth):
        if not depth:
            return "v"
        builder = self.choice(["b", "(*p)", "h.builder", "h.get()"])
        callee = self.choice([builder + self.member("create"), f"p{self.gap()}->create"])
        return f"{callee}<arith::BitcastOp>({self.gap()}l, {self.type(depth - 1)}, {self.value(depth - 1)}).getOut()"

    def function(self, index):
        expression = self.choice([self.type, self.value])
        body = re.sub("@", lambda _: expression(self.randint(1, 4)), self.choice(CONTEXTS))
        return f"void f{index}({PARAMETERS}) {{ {body} }}\n"


@pytest.fixture
def migrated(tree, migrate):
    generator = Generator(7)
    before = HEAD + "".join(generator.function(index) for index in range(300))
    root = tree({"a.cpp": before})
    assert migrate("--to", 22, "--output-format", "json", ".").json["findings"] == []
    return before, root / "a.cpp"


def test_nothing_old_is_left_and_no_comment_is_lost(migrated, migrate):
    before, after = migrated[0], migrated[1].read_text()
    assert not re.search(r"create<|cast\w*<[^<>]*>\( ?\)", after)
    assert sorted(re.findall(r" c\d+", after)) == sorted(re.findall(r" c\d+", before))
    assert migrate("--to", 22, "--check", ".").status == 0


def test_it_compiles(migrated, mlir):
    mlir(22).check_syntax(migrated[1].parent)
