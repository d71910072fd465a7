"""Runs the installed program, for what only a real process shows."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

BIN = Path(sys.executable).parent
MIGRATE = str(BIN / "migrate")


def run(*arguments, **options):
    return subprocess.run([MIGRATE, *map(str, arguments)], capture_output=True, timeout=60, **options)


def git(*arguments, folder="."):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True).stdout.decode()


def on_terminal(*arguments, **environment):
    reader, terminal = pytest.importorskip("pty").openpty()
    variables = {**{k: v for k, v in os.environ.items() if k != "NO_COLOR"}, "COLUMNS": "80", **environment}
    output = b""
    with subprocess.Popen([MIGRATE, *arguments], stdout=terminal, stderr=terminal, env=variables):
        os.close(terminal)
        try:
            while data := os.read(reader, 65536):
                output += data
        except OSError:  # How Linux says that the other end has closed.
            os.close(reader)
    return output.decode()


def rule_that(body):
    """A module for `--load`, whose rule does this on each `boom`."""
    return f"""
import os, signal, time
from codemods import Example, Fix, Rule, cpp
rule = Rule("own", "", available=14, due=14, example=Example(""))
@rule.on(cpp.Words("boom"))
def handle(match):
    {body}
    yield Fix(match.rename("done"))
"""
