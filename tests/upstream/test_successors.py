import pytest

from codemods.upstream import History, listed_successors

SHIPPED = History.open()


@pytest.mark.parametrize(
    ("word", "evidence", "new"),
    [
        ("spv.IMul", "mnemonic", "spirv.IMul"),
        ("loop-coalescing", "flag", "affine-loop-coalescing"),
    ],
)
def test_ops_and_passes_of_real_releases(word, evidence, new):
    found = [each for step in SHIPPED.differences_under(word) for each in listed_successors(step)]
    assert (evidence, new) in [(each.evidence, each.new) for each in found]
