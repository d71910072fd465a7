import errno
import os
import signal
import threading

import pytest

from codemods.engine import walk
from codemods.engine.background import in_background
from codemods.engine.failure import Failure

FILES = {"a.cpp": "", "lib/b.cpp": "", "lib/notes.txt": ""}


def at_entry(monkeypatch, name, action):
    def lstat(path, real=os.lstat):
        if str(path).endswith(name):
            action()
        return real(path)

    monkeypatch.setattr(os, "lstat", lstat)


def refuse():
    raise OSError(errno.EACCES, "Permission denied")


def test_an_interrupt_ends_the_walk_and_does_not_just_drop_a_file(tree, monkeypatch):
    root, main, is_over = tree(FILES), threading.get_ident(), threading.Event()

    def interrupt():
        signal.pthread_kill(main, signal.SIGINT)
        is_over.wait(10)

    at_entry(monkeypatch, "b.cpp", interrupt)
    with pytest.raises(KeyboardInterrupt):
        walk.named_files([str(root)])
    is_over.set()


def test_a_source_file_that_cannot_be_examined_fails_the_run(tree, migrate, monkeypatch):
    tree(FILES)
    at_entry(monkeypatch, "b.cpp", refuse)
    for jobs in (1, 2):
        assert migrate("--to", 22, "-j", jobs, ".")[::2] == (2, "migrate: [Errno 13] Permission denied\n")


def test_any_other_file_may_be_out_of_reach(tree, monkeypatch):
    root = tree(FILES)
    at_entry(monkeypatch, "notes.txt", refuse)
    assert walk.named_files([str(root)]) == {str(root / "a.cpp"), str(root / "lib/b.cpp")}


def test_a_background_task_gives_its_result_or_its_error():
    with in_background(os.getpid) as process:
        assert process() != os.getpid()
    with in_background(lambda: walk.named_files(["missing"])) as files, pytest.raises(Failure, match="no such file"):
        files()
