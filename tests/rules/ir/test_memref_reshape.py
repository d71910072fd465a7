import pytest

from tests.rules.lit import migrated

MAPS = "[affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (k)>]"


def function(body, argument):
    return f"func.func @f(%m: {argument}, %s: memref<3xi32>) {{\n  {body}\n  return\n}}\n"


@pytest.mark.parametrize(
    ("op", "groups", "source", "result", "new"),
    [
        ("reshape", MAPS, "memref<2x3x4xf32>", "memref<6x4xf32>", "memref.collapse_shape %m [[0, 1], [2]] :"),
        ("tensor_reshape", MAPS, "tensor<?x3x4xf32>", "tensor<?x4xf32>", "tensor.collapse_shape %m [[0, 1], [2]] :"),
        ("reshape", "[#ij,\n #k]", "!flat", "memref<2x3x4xf32>", "[[0, 1], [2]] output_shape [2, 3, 4] :"),
        ("tensor_reshape", "[]", "tensor<f32>", "tensor<1x1xf32>", "tensor.expand_shape %m [] output_shape [1, 1] :"),
        (
            "reshape",
            "[(i, j) -> (i, j)]",
            "memref<2x3xf32, offset: 5, strides: [6, 2]>",
            "memref<6xf32, offset: 5, strides: [2]>",
            "into memref<6xf32, strided<[2], offset: 5>>",
        ),
    ],
)
def test_linalg_reshape_is_accepted_by_22(op, groups, source, result, new, mlir):
    aliases = "#ij = affine_map<(a, b, c) -> (a, b)>\n#k = affine_map<(a, b, c) -> (c)>\n!flat = memref<6x4xf32>\n"
    text, findings = migrated(aliases + function(f"%0 = linalg.{op} %m {groups} : {source} into {result}", source))
    assert new in text
    assert findings == []
    mlir(22).run("mlir-opt", stdin=text)


@pytest.mark.parametrize(
    ("rest", "finding"),
    [
        (f"{MAPS} : memref<2x3x4xf32> into memref<5x4xf32>", "they give memref<6x4xf32>"),
        (f"{MAPS} : memref<2x3x4xf32, strided<[99, 4, 1]>> into memref<6x4xf32>", "not contiguous"),
        ("[affine_map<(i, j) -> (j, i)>] : memref<2x3xf32> into memref<6xf32>", "in order"),
        ("[#unknown] : memref<2x3xf32> into memref<6xf32>", "could not be read"),
    ],
)
def test_a_wrong_linalg_reshape_stays_and_is_reported(rest, finding):
    old = f"%0 = linalg.reshape %m {rest}\n"
    new, findings = migrated(old)
    assert new == old
    assert [finding in each for each in findings] == [True]


def test_a_dynamic_output_size_is_reported_only_from_19():
    old = f"%0 = linalg.tensor_reshape %m {MAPS} : tensor<?x4xf32> into tensor<?x3x4xf32>\n"
    assert migrated(old, target=17) == (migrated(old)[0], [])
    assert ["output_shape" in each for each in migrated(old)[1]] == [True]


@pytest.mark.parametrize("target", [15, 19, 22])
def test_expanded_reshapes_verify(target, mlir):
    shapes = "2x3x4", "?x?x?", "2x?x4", "2x3x?", "?x1x?", "2x0x4" if target > 15 else "1x1x1"
    reshape = "%c0 = memref.reshape %m(%s) : (memref<*xf32>, memref<3xi32>) -> memref<{}xf32>"
    old = "// -----\n".join(function(reshape.format(shape), "memref<*xf32>") for shape in shapes)
    new, findings = migrated(old, "memref-reshape", target=target)
    assert (new.count("memref.reinterpret_cast"), findings) == (len(shapes), [])
    mlir(target).run("mlir-opt", "--split-input-file", stdin=new)


def test_other_reshapes_stay():
    old = "%0 = memref.reshape %m(%s) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>\n%1 = tensor.reshape %t(%s)\n"
    assert migrated(old, "memref-reshape") == (old, [])


def test_the_underscore_spelling_is_understood_and_lines_keep_their_distance():
    old = "// expected-remark @+1 {{x}}\n%0 = memref_reshape %m(%s)\n : (memref<*xi8>, memref<1xi8>) -> memref<?xi8>\n"
    new, _ = migrated(old, "memref-reshape")
    assert "memref.reinterpret_cast" in new.splitlines()[1]
    assert new.count("\n") == old.count("\n")


PRINTS = """
memref.global constant @values : memref<2x3xf32> = dense<[[0., 1., 2.], [3., 4., 5.]]>
memref.global constant @sizes : memref<2xi32> = dense<[3, 2]>
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %m = memref.get_global @values : memref<2x3xf32>
  %s = memref.get_global @sizes : memref<2xi32>
  %r = memref.reshape %m(%s) : (memref<2x3xf32>, memref<2xi32>) -> memref<SHAPExf32>
  %u = memref.cast %r : memref<SHAPExf32> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  return
}
"""


@pytest.mark.parametrize("shape", ["3x2", "?x?", "3x?"])
def test_the_expansion_prints_the_same_values(shape, mlir):
    real = mlir(22)

    def printed(text):
        lowered = real.run("mlir-opt", "--convert-to-llvm", "--reconcile-unrealized-casts", stdin=text)
        library = f"--shared-libs={real.prefix / 'lib/libmlir_runner_utils.so'}"
        return real.run("mlir-runner", "--entry-point-result=void", library, stdin=lowered).partition(" rank =")[2]

    old = PRINTS.replace("SHAPE", "3x2")  # MLIR itself lowers only a static reshape from these sizes.
    new, _ = migrated(PRINTS.replace("SHAPE", shape), "memref-reshape")
    assert "memref.reshape" not in new
    assert printed(old) == printed(new)
    assert "".join(printed(new).split()).endswith("[[0,1],[2,3],[4,5]]")
