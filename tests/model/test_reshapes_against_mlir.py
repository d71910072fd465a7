"""The model and real `mlir-opt` judge the same seeded random reshapes and casts."""

import random
import re

import pytest

from codemods import model
from codemods.model import InvalidType, MemRefType, RankedTensorType, Reinterpretation, StridedLayout
from codemods.model.layouts import size_text
from codemods.model.strides import product, row_major_strides

CASES = 6000


class Questions(random.Random):
    def __init__(self, release):
        super().__init__(release)
        self.release = release

    def sizes(self, rank, among=(1, 1, 2, 3, 4, None)):
        return tuple(self.choices(among, k=rank))

    def shaken(self, numbers, chance):
        return tuple(self.choice([1, 2, 8, None]) if self.random() < chance else each for each in numbers)

    def groups(self, rank):
        cuts = sorted(self.sample(range(1, rank), self.randint(0, rank - 1)))
        groups = [list(range(*pair)) for pair in zip([0, *cuts], [*cuts, rank], strict=True)]
        return self.choices([groups, groups[::-1], groups[:-1]], [18, 1, 1])[0]

    def memref(self, shape):
        step = self.choice([1, 1, 2])
        strides = self.shaken([product((stride, step)) for stride in row_major_strides(shape)], 0.2)
        layout = StridedLayout(strides, self.choice([0, 5, None])) if shape and self.random() < 0.75 else None
        return MemRefType.get(shape, "f32", layout, self.choice([None, "1"]))

    def ranked(self, shape):
        return self.memref(shape) if self.random() < 0.8 else RankedTensorType.get(shape, "f32")

    def reshape(self, is_collapse):
        """The result is the model's, or one near it. Where the model has none, MLIR must refuse a plausible one."""
        large = self.sizes(self.randint(1, 4))
        groups = self.groups(len(large))
        small = self.shaken([product(large[index] for index in group) for group in groups], 0.05)
        # 22 lets a tensor of any size collapse to rank 0, which the model refuses.
        make = self.ranked if groups or self.release < 19 or set(large) == {1} else self.memref
        source = make(large if is_collapse else small)
        try:
            if is_collapse:
                expected = model.collapsed_type(source, groups, self.release)
            else:
                expected = model.expanded_type(source, groups, large, self.release)
        except InvalidType:
            expected = None
        shape = small if is_collapse else large
        result = expected
        if not expected or self.random() < 0.15:
            is_tensor = isinstance(source, RankedTensorType)
            result = (
                source.get(shape, "f32")
                if is_tensor
                else source.get(shape, "f32", self.memref(shape).layout, source.space)
            )
        sizes = f"output_shape {operands(large)}" if self.release >= 19 and not is_collapse else ""
        op = f"{str(source)[:6]}.{'collapse' if is_collapse else 'expand'}_shape"
        return source, f"{op} %m {groups} {sizes} : {source} into {result}", result == expected

    def cast(self):
        result = self.memref(self.sizes(self.randint(1, 3)))
        source = MemRefType.get((64,), "f32", None, result.space if self.random() < 0.95 else "2")
        layout = model.strides_and_offset(result)
        (offset,), sizes, strides = (
            self.shaken(each, 0.15) for each in ([layout.offset], result.shape, layout.strides)
        )
        try:
            model.verify_reinterpret_cast(source, Reinterpretation(offset, sizes, strides), result, self.release)
            is_valid = True
        except InvalidType:
            is_valid = False
        lists = f"offset: {operands([offset])}, sizes: {operands(sizes)}, strides: {operands(strides)}"
        return source, f"memref.reinterpret_cast %m to {lists} : {source} to {result}", is_valid


def operands(numbers):
    return f"[{', '.join(map(size_text, numbers))}]".replace("?", "%n")


@pytest.mark.parametrize("release", [16, 22])
def test_collapse_expand_and_reinterpret_cast(release, mlir):
    questions = Questions(release)
    asked = [questions.reshape(index % 3 == 1) if index % 3 else questions.cast() for index in range(CASES)]
    functions = (
        f"func.func @f{index}(%m: {source}, %n: index) {{\n%0 = {op}\nreturn\n}}\n"
        for index, (source, op, _) in enumerate(asked)
    )
    done = mlir(release).attempt("mlir-opt", "--split-input-file", stdin="// -----\n".join(functions))
    assert done.returncode == 1
    accepted = set(map(int, re.findall(r"@f(\d+)", done.stdout)))
    assert [(op, is_valid) for index, (_, op, is_valid) in enumerate(asked) if is_valid != (index in accepted)] == []
    assert 0.3 < len(accepted) / CASES < 0.8


@pytest.mark.parametrize("release", [14, 16, 17, 22])
def test_what_clone_returns(release, mlir, tmp_path):
    calls = [("clone", False, "e"), ("clone", True, "s, e"), ("cloneWith", True, "s, e")]
    lines = ['#include "mlir/IR/BuiltinTypes.h"', "using namespace mlir;", "Type e;", "ArrayRef<int64_t> s;"]
    for receiver in "ShapedType RankedTensorType UnrankedTensorType MemRefType UnrankedMemRefType VectorType".split():
        for method, takes_shape, arguments in calls:
            if result := model.clone_result_class(receiver, method, takes_shape, release):
                lines.append(f"static_assert(std::is_same_v<decltype({receiver}().{method}({arguments})), {result}>);")
    (tmp_path / "returns.cpp").write_text("\n".join(lines))
    mlir(release).check_syntax(tmp_path)
