"""Facts about real releases, as the shipped index gives them."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from codemods import Project, upstream
from codemods.cpp.semantics.classes import WrittenClass
from codemods.cpp.semantics.index import Index
from codemods.cpp.text.type_names import type_names
from codemods.upstream import History
from codemods.upstream.history import SHIPPED

HISTORY = History.open()


@pytest.mark.parametrize(
    ("name", "releases"),
    [
        ("mlir::IRMapping", range(16, 23)),
        ("mlir::BlockAndValueMapping", range(13, 16)),
        ("mlir::GreedyRewriteConfig::setMaxIterations", range(21, 23)),
        ("mlir/IR/IRMapping.h", range(16, 23)),
        ("td::Pure", range(16, 23)),
        ("td::Dialect::useFoldAPI", range(16, 17)),
        ("MLIRArithDialect", range(16, 23)),
        ("op::vector.splat", range(15, 22)),
        ("pass::convert-std-to-llvm", range(13, 15)),
        ("mlirOperationGetName", range(13, 23)),
        ("llvm::StringRef::startswith", range(13, 19)),
        ("mlir::PatternRewriter::getContext", range(13, 23)),
        ("mlir::arith::AddIOp::getLoc", range(14, 23)),
        ("mlir::scf::ForOp::getBody", range(13, 23)),
        ("mlir::MemRefType::getRank", range(13, 23)),
        ("mlir::IntegerType::getContext", range(13, 23)),
        ("mlir::SmallVector::push_back", range(13, 23)),
        ("mlir::OpBuilder::eraseOp", ()),
        ("mlir::IRMap", ()),
    ],
)
def test_the_releases_that_have_a_name(name, releases):
    assert [release for release in range(13, 23) if HISTORY.at(release).has(name)] == list(releases)


def test_a_word_gives_each_step_with_the_old_and_the_new_declarations():
    steps = [each for each in HISTORY.differences_under("getBuffer") if each.owner == "mlir::bufferization"]
    [step] = [each for each in steps if each.new_api.name == "21"]
    assert (step.kind, step.old_api.name) == ("changed", "20")
    assert [each.name for each in step.lost[0].parameters] == ["rewriter", "value", "options"]
    assert str(step.gained[0]).endswith("options, const bufferization::BufferizationState &state)")


def test_a_run_knows_only_the_words_of_its_own_steps():
    assert "mlir" in HISTORY.changed_names(HISTORY.at(15), HISTORY.at(16))["BlockAndValueMapping"]
    assert "BlockAndValueMapping" not in HISTORY.changed_names(HISTORY.at(16), HISTORY.at(22))


def test_release_18_has_the_api_of_17_and_may_have_the_changes_of_19():
    apis = upstream.apis(Project([], target=18))
    assert (apis.target.release, apis.target.position) == (18, 17)
    assert (apis.when(19), apis.when(20)) == ("18 or 19", "20")


@pytest.mark.parametrize("path", sorted(Path(SHIPPED).glob("*.tsv")), ids=lambda path: path.name)
def test_each_table_is_sorted(path):
    lines = path.read_bytes().split(b"\n")
    assert lines.pop() == b""
    assert lines == sorted(lines)


def test_a_built_package_has_the_index_packed(tmp_path):
    root, copy = Path(__file__).parents[2], tmp_path / "copy"
    for folder in ("codemods", "rules"):
        shutil.copytree(root / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("README.md", "pyproject.toml", "setup.py"):
        shutil.copy(root / file, copy)
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, copy]
    subprocess.run(pip, check=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "unpacked")
    data = tmp_path / "unpacked/codemods/upstream/data"
    assert sorted(os.listdir(data)) == [name + ".gz" for name in HISTORY.store.names]
    packed = History.open(str(data))
    assert all(packed.store.table(name).text() == HISTORY.store.table(name).text() for name in packed.store.names)


def test_the_prelude_repeats_no_member_of_the_index():
    index = Project([]).derived(Index)
    for name in index.prelude.derived(type_names):
        amended = {"::".join(each.path): each for each in index.classes(name, None) if each.scope}
        for listed in HISTORY.classes(name):
            for member in listed.members if listed.name in amended else ():
                amendments = [each.type for each in WrittenClass.written_members(amended[listed.name], member)]
                assert amendments != [type for _, type, *_ in listed.overloads(member)], (name, member)


def test_names_are_the_same_whether_looked_up_or_listed():
    api = upstream.target_api(Project([], target=22))
    words = {"IRMapping", "BlockAndValueMapping", "myVariable"}
    assert api.names_among(words) == {"IRMapping"}
    assert api.names_among(words | {f"word{n}" for n in range(5000)}) == {"IRMapping"}
