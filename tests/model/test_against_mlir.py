"""The model and real libMLIR answer the same seeded random questions."""

import random
from pathlib import Path

import pytest

from codemods.model import (
    AffineLayout,
    Builder,
    InvalidType,
    MemRefType,
    RankedTensorType,
    StridedLayout,
    UnrankedMemRefType,
    VectorType,
    clone,
    parse_type,
)

CASES = 4500


class Questions(random.Random):
    def __init__(self, release):
        super().__init__(release)
        self.release = release

    def shape(self, sizes=(0, 1, 2, 3, 8, None), least=0):
        return tuple(self.choices(sizes, k=self.randint(least, 3)))

    def lanes(self):
        return self.shape((1, 2, 4), least=1)

    def element(self):
        return self.choice(["f32", "i1", "i64", "index", "bf16"])

    def space(self):
        return self.choice([None, None, "0", "0 : i32", "1", "3", "3 : i32", '"shared"'])

    def encoding(self):
        return self.choice([None, '"sparse"', "7 : i32"])

    def layout(self, rank):
        rank = rank if self.random() < 0.8 else self.randint(0, 3)
        dimensions = [f"d{index}" for index in range(rank)]
        self.shuffle(dimensions)
        strided = StridedLayout(tuple(self.choices([1, 1, 4, None], k=rank)), self.choice([0, 0, 5, None]))
        shifted = AffineLayout(rank, (*dimensions, "s0 + 1"), 1)
        return self.choice([None, AffineLayout.identity(rank), AffineLayout(rank, tuple(dimensions)), strided, shifted])

    def scalable(self, rank):
        first = rank - 1 if self.release < 17 else 0  # Before 17, only trailing dimensions can be.
        return tuple(index >= first and self.random() < 0.4 for index in range(rank))

    def get(self):
        kind, shape, element = (
            self.choice(["memref", "memref", "unranked", "tensor", "vector"]),
            self.shape(),
            self.element(),
        )
        if kind == "vector":
            shape = self.lanes() if self.random() < 0.8 else shape
            flags = self.scalable(len(shape))
            return (
                "get",
                kind,
                shape,
                element,
                "".join(str(int(f)) for f in flags),
                None,
            ), lambda: VectorType.get(shape, element, flags)
        other, space = self.encoding() if kind == "tensor" else self.layout(len(shape)), self.space()
        answers = {
            "memref": lambda: MemRefType.get(shape, element, other, space),
            "unranked": lambda: UnrankedMemRefType.get(element, space),
            "tensor": lambda: RankedTensorType.get(shape, element, other),
        }
        return ("get", kind, shape, element, other, space), answers[kind]

    def build(self):
        source = None
        while not isinstance(source, MemRefType | RankedTensorType | VectorType):
            source = answer(self.get()[1])
        if isinstance(source, VectorType) and not source.shape and self.release < 18:
            return self.build()  # These releases' builder turns a vector of rank 0 into its element.
        builder, steps = Builder(source), []
        values = {
            "shape": self.lanes if isinstance(source, VectorType) else self.shape,
            "element": self.element,
        }
        if isinstance(source, MemRefType):
            values |= {"layout": lambda: self.layout(len(source.shape)), "space": self.space}
        elif isinstance(source, RankedTensorType):
            values["encoding"] = self.encoding
        for part in self.choices(list(values), k=self.randint(0, 3)):
            value = values[part]()
            builder.set(part, value)
            steps.append(f"{part}={text(value)}")
        return ("build", source, *steps), builder.build

    def clone(self):
        source = answer(self.get()[1]) if self.random() < 0.9 else parse_type("tensor<*xf32>")
        if source == "invalid":
            return self.clone()
        source, element = parse_type(str(source)), self.element()
        is_vector = isinstance(source, VectorType)
        shape = self.choice([None, tuple(self.choices((1, 2, 4), k=len(source.shape))) if is_vector else self.shape()])
        return ("clone", source, "same" if shape is None else shape, element), lambda: clone(source, shape, element)


def text(value):
    if type(value) is tuple:
        return ",".join("?" if size is None else str(size) for size in value)
    return "" if value is None else str(value)


def answer(compute):
    try:
        return compute()
    except InvalidType:
        return "invalid"


@pytest.mark.parametrize("release", [16, 22])
def test_get_builder_and_clone(release, mlir, tmp_path):
    real, questions = mlir(release), Questions(release)
    oracle = real.compile(Path(__file__).with_name("oracle.cpp"), tmp_path / "oracle")
    asked = [(questions.get, questions.build, questions.clone)[index % 3]() for index in range(CASES)]
    lines = ["|".join(map(text, question)) for question, _ in asked]
    answers = [answer(compute) for _, compute in asked]
    ours = [f"{each} with {each.layout}" if isinstance(each, MemRefType) else str(each) for each in answers]
    theirs = real.run(oracle, stdin="\n".join(lines)).splitlines()
    assert [row for row in zip(lines, ours, theirs, strict=True) if row[1] != row[2]] == []
    assert 0.05 < theirs.count("invalid") / CASES < 0.3
