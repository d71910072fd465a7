from codemods.model import InvalidType, Term, counterexample, variable

t, shape, default = variable("t", "memref"), variable("shape", "shape"), Term("default")
flatten = Term("memref", (shape, t.then("part", "element"), default, t.then("part", "space")))
reshaped = t.then("builder").then("set", "shape", shape)


def test_a_builder_that_resets_the_layout_equals_the_call():
    assert counterexample(flatten, reshaped.then("set", "layout", default).then("build")) is None


def test_a_lost_layout_reset_is_refused():
    found = counterexample(flatten, reshaped.then("build"))
    assert (str(found.inputs["t"]), str(found.old)) == ("memref<4xf32>", "memref<2x2xf32>")
    assert isinstance(found.new, InvalidType)


def test_a_lost_layout_reset_is_refused_when_the_shape_stays():
    call = Term("memref", (t.then("part", "shape"), *flatten.operands[1:]))
    found = counterexample(call, t.then("builder").then("build"))
    assert (str(found.old), str(found.new)) == (
        "memref<4x?xf32>",
        "memref<4x?xf32, strided<[?, 1], offset: 2>>",
    )


def test_a_dropped_memory_space_shows():
    found = counterexample(Term("memref", flatten.operands[:2]), flatten)
    assert (str(found.old), str(found.new)) == ("memref<2x2xf32>", "memref<2x2xf32, 3>")
