import os
import shutil

import pytest

from tests.cli.program import git
from tests.cli.snippets import NEW, OLD

UNKNOWN = "Origin: not known"
LLVM = "third party/llvm"


def by_submodule(release):
    return f"Origin: MLIR {release}, given by the LLVM submodule."


@pytest.fixture
def check_out(tree):
    """Makes the submodule's newest commit one of this version."""

    def check_out(version):
        major, minor, _ = version.split(".")
        text = f"set(LLVM_VERSION_MAJOR {major})\nset(LLVM_VERSION_MINOR {minor})\n"
        text += f"set(LLVM_VERSION_SUFFIX{' git' if version.endswith('git') else ''})\n"
        file = "cmake/Modules/LLVMVersion.cmake" if int(major) > 18 else "llvm/CMakeLists.txt"
        tree({f"{LLVM}/llvm/CMakeLists.txt": "project(LLVM)", f"{LLVM}/{file}": text})
        for command in (["init"], ["add", "."], ["commit", "-m", version]):
            git(*command, folder=LLVM)

    return check_out


@pytest.fixture
def record(tree, check_out):
    """Commits the project with its submodule at this version."""

    def record(version):
        check_out(version)
        modules = f'[submodule "a"]\npath = {LLVM}\n[submodule "b"]\npath = other\n'
        root = tree({".gitmodules": modules, "other/mlir/notes": "", "lib/a.cpp": OLD})
        for command in (["init"], ["add", "."], ["commit", "-m", version]):
            git(*command)
        return root

    return record


@pytest.mark.parametrize(
    ("recorded", "origin"), [("15.0.7", 15), ("16.0.0git", 15), ("19.1.0git", 19), ("20.0.0git", 19), ("21.1.8", 21)]
)
def test_the_commit_in_head_counts_and_not_a_bump_that_is_staged(recorded, origin, record, check_out, migrate):
    record(recorded)
    check_out("22.1.0")
    git("add", ".")
    assert by_submodule(origin) in migrate("--to", 22, "lib").out


@pytest.mark.parametrize("version", ["22.1.0", "22.0.0git", "23.0.0git"])
def test_a_bump_that_is_committed_switches_no_rule_off(version, record, migrate):
    record("15.0.7")
    root = record(version)
    assert UNKNOWN in migrate("--to", 22, ".").out
    assert (root / "lib/a.cpp").read_text() == NEW


@pytest.mark.parametrize("is_checked_out", [True, False])
def test_the_recorded_commit_is_missing(is_checked_out, record, check_out, migrate):
    root = record("17.0.6")
    shutil.rmtree(root / LLVM)
    if is_checked_out:
        check_out("20.1.0")
    assert UNKNOWN in migrate("--to", 22, ".").out
    assert (root / "lib/a.cpp").read_text() == NEW


def test_with_no_git_program(record, migrate, monkeypatch):
    record("15.0.7")
    monkeypatch.setenv("PATH", "")
    assert UNKNOWN in migrate("--to", 22, ".").out


def test_in_a_git_hook(record, migrate, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(record("15.0.7") / ".git"))
    assert by_submodule(15) in migrate("--to", 22, ".").out


def test_the_submodule_speaks_only_for_its_own_repository(record, migrate, tmp_path_factory):
    record("20.1.0")
    assert UNKNOWN in migrate("--to", 22, os.curdir, tmp_path_factory.mktemp("elsewhere")).out


def test_the_option_wins_over_the_config_and_that_over_the_submodule(record, tree, migrate):
    record("15.0.7")
    tree({"migrate.toml": "from = 16"})
    assert "Origin: MLIR 16, given by the config." in migrate("--to", 22, ".").out
    assert "Origin: MLIR 14, given by --from." in migrate("--to", 22, "--from", 14, ".").out
    assert "16 by the config, is later than the target" in migrate("--to", 15, ".").err


def test_a_shallow_clone_has_the_recorded_commit(record, check_out, migrate):
    check_out("14.0.0")
    root = record("15.0.7")
    (root / LLVM).rename(root / "whole")
    git("clone", "--depth=1", (root / "whole").as_uri(), LLVM)
    assert by_submodule(15) in migrate("--to", 22, "lib").out


@pytest.mark.parametrize(
    ("config", "options", "is_rewritten"), [("", ["--from", 15], True), ("from = 15", [], False), ("", [], False)]
)
def test_only_the_option_rewrites_a_form_that_is_valid_on_both_sides(
    config, options, is_rewritten, record, tree, migrate
):
    record("15.0.7")
    table = 'release = 17\n[names]\n"acme::Old" = { new = "acme::New", crossing = true }'
    root = tree({"migrate.toml": config, "own.toml": table, "lib/a.cpp": "acme::Old x;"})
    out = migrate("--to", 22, "--table", "own.toml", *options, "lib").out
    assert (root / "lib/a.cpp").read_text() == ("acme::New x;" if is_rewritten else "acme::Old x;")
    assert ("lib/a.cpp:1" in out) != is_rewritten


@pytest.mark.parametrize(("origin", "is_contradicted"), [(15, False), (19, True)])
def test_an_origin_that_the_code_contradicts(origin, is_contradicted, tree, migrate):
    tree({"a.cpp": '#include "mlir/IR/BlockAndValueMapping.h"\n'})
    status, out, _ = migrate("--to", 22, "--from", origin, ".")
    assert (status, "The code is older at 1 site" in out) == (is_contradicted, is_contradicted)
