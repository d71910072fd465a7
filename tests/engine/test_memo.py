from codemods.engine.memo import TextCopy


def test_a_large_copy_outlasts_many_small_ones_but_not_many_large_ones():
    def copy_of(size):
        copy = TextCopy("a" * size, str.upper)
        copy.make()
        return copy

    large = copy_of(2_000_000)
    for _ in range(5000):
        copy_of(100)
    assert large.kept == "A" * 2_000_000
    for _ in range(50):
        copy_of(1_000_000)
    assert not large.kept
