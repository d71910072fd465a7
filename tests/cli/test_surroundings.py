"""What the process inherits, and what else the tree holds."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from codemods.engine import write
from tests.cli.program import BIN, MIGRATE, git, rule_that, run
from tests.cli.snippets import FOLD, NEW, OLD, WARNING

MANY = {f"src/{index}.cpp": OLD for index in range(40)}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def texts(root):
    return {(root / name).read_text() for name in MANY}


@posix
@pytest.mark.parametrize(("style", "status", "text"), [("DisableFormat: true", 0, NEW), ("Unknown: 1", 2, OLD)])
def test_sigchld_inherited_as_ignored(style, status, text, tree, monkeypatch):
    monkeypatch.setenv("CLANG_FORMAT", str(BIN / "clang-format"))
    root = tree({**MANY, ".clang-format": style})
    done = run(*FOLD, "--format", "-j", 2, ".", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert (done.returncode, texts(root)) == (status, {text})


def run_bound_by_permissions(*arguments):
    prefix = []
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root reads everything")
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    return subprocess.run([*prefix, MIGRATE, *arguments], capture_output=True, text=True)


@posix
@pytest.mark.parametrize("mode", [0o000, 0o400, 0o100])
@pytest.mark.parametrize(
    ("arguments", "is_reported"),
    [(["lib"], False), (["--exclude", "locked", "."], False), (["."], True), (["lib", "locked"], True)],
)
def test_an_unreadable_folder_matters_only_if_it_is_named(mode, arguments, is_reported, tree):
    root = tree({".git/HEAD": "", "lib/a.cpp": OLD, "locked/b.cpp": OLD, "ignored/c.cpp": "", ".gitignore": "ignored"})
    for folder in ("locked", "ignored"):
        (root / folder).chmod(mode)
    done = run_bound_by_permissions("--to", "22", *arguments)
    for folder in ("locked", "ignored"):
        (root / folder).chmod(0o700)
    complaint = f"migrate: locked{'/b.cpp' if mode == 0o400 else ''} was left as it is: Permission denied\n"
    assert (done.returncode, done.stderr) == ((2, complaint) if is_reported else (0, ""))
    assert (root / "lib/a.cpp").read_text() == NEW


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("is_in_git", [True, False])
@pytest.mark.parametrize("named", [".", "d\udce9", "d\udce9/\udcff.cpp"])
@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("text", r"d\xe9/\xff.cpp:4"),
        ("github", r"file=d\xe9/\xff.cpp,"),
        ("sarif", '"d%E9/%FF.cpp"'),
        ("json", json.dumps("d\udce9/\udcff.cpp")),
    ],
)
def test_a_file_name_that_is_not_utf_8(is_in_git, named, form, shown, tree):
    others = {"d\udce9/\udcfe.h": "struct S;", "d\udce9/\udcfe.td": "def A;", "d\udce9/\udcfe.py": "import mlir"}
    root = tree({"d\udce9/\udcff.cpp": OLD + WARNING, "d\udce9/\udcfe.mlir": "", **others})
    tree({".gitignore": b"\xfd*\n", "d\udce9/\udcfd.cpp": OLD})
    if is_in_git:
        git("init")
    patch = run("--to", 22, "--dry-run", named).stdout
    subprocess.run(["git", "apply", "--check"], input=patch, check=True)
    done = run("--to", 22, "--output-format", form, named)
    assert (done.returncode, done.stderr) == (0, b"")
    assert shown in done.stdout.decode()
    assert (root / "d\udce9/\udcff.cpp").read_text() == NEW + WARNING
    assert (root / "d\udce9/\udcfd.cpp").read_text() == OLD


def test_git_ignores_no_file_that_it_tracks(tree, migrate):
    tracked = ["lib/build/a.cpp", "lib/gen.cpp", "lib/build/copy/CMakeCache.txt", "lib/build/copy/b.cpp", "gone.cpp"]
    root = tree({".gitignore": "build\ngen*\ngone*", **dict.fromkeys([*tracked, "lib/build/made.cpp"], OLD)})
    git("init")
    git("add", "--force", *tracked)
    (root / "gone.cpp").unlink()
    for path in (".", "lib"):
        assert migrate(*FOLD, "--check", "--output-format", "json", path).json["changed"] == tracked[:2]


def test_a_tracked_file_that_gitignore_matches_gives_facts(tree, migrate):
    ops = 'def A : Op<D, "a"> { let arguments = (ins I1:$x); }'
    root = tree({".gitignore": "*.td", "A.td": ops, "lib/a.cpp": OLD.replace("f(in)", "in[0]")})
    git("init")
    git("add", "--force", ".")
    migrate(*FOLD, "lib")
    assert "adaptor.getX()" in (root / "lib/a.cpp").read_text()


def run_with_closed(descriptors, *arguments):
    return run(*arguments, preexec_fn=lambda: [os.close(each) for each in descriptors])


@posix
@pytest.mark.parametrize("descriptors", [[0], [1], [2], [0, 1, 2]])
def test_a_closed_stream_does_not_stop_a_run(descriptors, tree):
    root = tree(MANY)
    done = run_with_closed(descriptors, *FOLD, "-j", 2, ".")
    assert (done.returncode, done.stderr, texts(root)) == (0, b"", {NEW})
    assert run_with_closed(descriptors, *FOLD, "missing").returncode == 2


@posix
@pytest.mark.parametrize(
    ("descriptor", "options"),
    [(0, ["-i", "."]), (0, ["--stdin-filename=a.cpp"]), (1, ["--stdin-filename=a.cpp"]), (1, ["--dry-run", "."])],
)
def test_a_run_that_needs_a_closed_stream_says_so(descriptor, options, tree):
    tree({"a.cpp": OLD})
    done = run_with_closed([descriptor], *FOLD, *options)
    assert done.returncode == 2
    assert f"{('stdin', 'stdout')[descriptor]} is closed" in done.stderr.decode()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
def test_streams_that_take_nothing_fail_the_run(tree):
    tree({"a.cpp": OLD})
    with open("/dev/full", "w") as full:
        assert subprocess.run([MIGRATE, *FOLD, "."], stdout=full, stderr=full).returncode == 2


@pytest.mark.parametrize(("other_rule", "status"), [("fold-adaptor", 0), ("free-casts", 2)])
def test_another_run_writes_the_file_while_this_one_has_a_draft(other_rule, status, tree, migrate, monkeypatch):
    cast, free = "bool b = t.isa<mlir::IndexType>();", "bool b = llvm::isa<mlir::IndexType>(t);"
    root, write_draft = tree({"a.cpp": OLD + cast}), write._write_draft

    def be_overtaken(*arguments):
        write_draft(*arguments)
        assert run("--rule", other_rule, ".").returncode == 0

    monkeypatch.setattr(write, "_write_draft", be_overtaken)
    result = migrate(*FOLD, ".")
    assert (result.status, "changed during the run" in result.err) == (status, bool(status))
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.cpp": OLD + free if status else NEW + cast}


def test_runs_at_once(tree):
    root = tree({f"{index}.cpp": OLD for index in range(500)})
    runs = [subprocess.Popen([MIGRATE, *FOLD, "."], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait() for each in runs] == [0] * 3
    assert [path.read_text() for path in root.iterdir()] == [NEW] * 500


def run_without_fork(*arguments):
    program = "import os; vars(os).pop('fork', None); from codemods.cli.main import command; command()"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, timeout=120)


def test_workers_need_no_fork(tree):
    in_a_worker = "import multiprocessing; assert multiprocessing.parent_process()"
    root = tree({**MANY, "src/own.cpp": "boom", "own.py": rule_that(in_a_worker)})
    done = run_without_fork("--load", "own.py", "--to", "22", "-j2", "src")
    assert (done.returncode, done.stderr) == (0, "")
    assert (texts(root), (root / "src/own.cpp").read_text()) == ({NEW}, "done")


def test_without_fork_a_worker_that_dies_costs_one_file(tree):
    root = tree({**MANY, "src/2bad.cpp": "boom", "own.py": rule_that("os._exit(1)")})
    done = run_without_fork("--load", "own.py", "--rule", "own", *FOLD, "-j2", "src")
    assert done.stderr == "migrate: src/2bad.cpp was left as it is: the worker process that had it died\n"
    assert texts(root) == {NEW}
