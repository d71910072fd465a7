import os

import pytest

from codemods.engine import run
from tests.cli.program import git
from tests.cli.snippets import FOLD, NEW, OLD


def changed(migrate, *paths):
    return migrate(*FOLD, "--check", "--output-format", "json", *paths).json["changed"]


@pytest.mark.parametrize(
    "marker",
    ["sub/.git", "sub/CMakeCache.txt", "sub/llvm/include/llvm/ADT/X.h", "sub/include/mlir/IR/OpBase.td"],
)
def test_foreign_folders_are_walked_only_when_named(marker, tree, migrate):
    tree({"a.cpp": OLD, "sub/b.cpp": OLD, marker: ""})
    assert changed(migrate, ".") == ["a.cpp"]
    assert changed(migrate, "sub") == ["sub/b.cpp"]


@pytest.mark.parametrize("repository", ["none", "broken", "untracked", "tracked"])
def test_ignored_files_are_read_only_when_named(repository, tree, migrate):
    sources = ["lib/gen/a.cpp", "lib/gen/sub/b.cpp", "lib/gen.cpp", "lib/general.cpp", "lib/own/a.cpp"]
    tree(dict.fromkeys(sources, OLD))
    tree({".gitignore": "\ufeffgen*\r\n!\nodd\\\n!general.cpp", "lib/.gitignore": "/own/"})
    if repository == "broken":
        tree({".git/HEAD": ""})
    elif repository != "none":
        git("init")
    if repository == "tracked":
        git("add", ".")
    assert changed(migrate, "lib/gen/sub") == ["lib/gen/sub/b.cpp"]
    assert changed(migrate, "lib") == ["lib/general.cpp"]
    assert changed(migrate, "lib/gen.cpp", "lib/gen") == ["lib/gen.cpp", "lib/gen/a.cpp", "lib/gen/sub/b.cpp"]


def test_mode_and_symlinks_are_kept(tree, migrate):
    root = tree({"lib/a.h": OLD})
    (root / "lib/a.h").chmod(0o755)
    (root / "link.h").symlink_to("lib/a.h")
    assert "fold-adaptor 1\n" in migrate(*FOLD, "link.h", "lib").out
    assert (root / "link.h").is_symlink()
    assert ((root / "lib/a.h").read_text(), (root / "lib/a.h").stat().st_mode & 0o777) == (NEW, 0o755)
    assert os.listdir(root / "lib") == ["a.h"]


def test_links_out_of_the_named_folder_and_loops_are_not_followed(tree, migrate):
    root = tree({"outside/a.cpp": OLD, "src/b.cpp": NEW})
    for name, target in {"a.cpp": "../outside/a.cpp", "folder": "../outside", "loop": "."}.items():
        (root / "src" / name).symlink_to(target)
    assert changed(migrate, "src") == []


def test_a_file_that_changed_since_it_was_read_is_not_overwritten(tree, migrate, monkeypatch):
    root = tree({"a.cpp": OLD, "b.cpp": OLD})
    map_files = run.map_files

    def edit_meanwhile(*arguments):
        outcomes = list(map_files(*arguments))
        (root / "a.cpp").write_text("// mine")
        return outcomes

    monkeypatch.setattr(run, "map_files", edit_meanwhile)
    status, _, err = migrate(*FOLD, ".")
    assert (status, err) == (2, "migrate: a.cpp was left as it is: it changed during the run\n")
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.cpp": "// mine", "b.cpp": NEW}


def test_a_read_only_file_is_left(tree, migrate):
    root = tree({"a.cpp": OLD})
    (root / "a.cpp").chmod(0o444)
    assert migrate(*FOLD, ".").err == "migrate: a.cpp was left as it is: it is read-only\n"
    assert (root / "a.cpp").read_text() == OLD


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_wide_encoding_is_a_finding(encoding, tree, migrate):
    tree({"a.cpp": OLD.encode(encoding)})
    status, out, _ = migrate(*FOLD, ".")
    assert status == 1
    assert "save it as UTF-8" in out
