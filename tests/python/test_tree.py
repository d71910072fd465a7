"""Statements are parsed one at a time, and must come out as they do from a parse of the whole file."""

from pathlib import Path

import libcst
import pytest

from tests.python.oracle import differences, tree_of

ROOT = Path(__file__).parents[2]
LAYOUTS = '''\
import os.path, re as regex
from tests.python import (near,  # else:
far)
@decorate(
near)
# between
@other
async def work(first, second=near, *rest: far, key=lambda near: near) -> far:
\tif first: near = 1; far = 2
\telif (second,
  first): pass
\telse:  # note
\t\ttext = """
else:
\t(""" + \\
first
# at the margin
\t\tasync with text as (one, [two, *more]): one, two, more, text
\telse_ = {first: [
\tsecond for second in second if second]}
\ttry:
\t  import json
\texcept near as fault :
\t  fault, json, else_
\tfinally: del first
match = 1
match: int = match
match match:
    case 1: os
    case {"a":
  2} if regex:
        near
    case _:

        far
class Outer(near):
  near = far
  near, [near for _ in near]
  def method(self, value=near):
    global late
    late = counter = near
    def inner():
      nonlocal counter
      counter += 1
      return counter, self
é = late, f"{near!r:{far}}", Outer
é, work'''


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_odd_layouts_agree_with_libcst(newline):
    assert list(differences(LAYOUTS.replace("\n", newline))) == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("samples/bindings/**/*.py")), ids=lambda path: path.name)
def test_programs_agree_with_libcst(path):
    assert list(differences(path.read_text())) == []


def test_syntax_newer_than_the_running_python_is_read():
    assert list(differences('def f[T](x):\n  return f"{x["("]}", x\n')) == []


@pytest.mark.parametrize(
    "code", ["match a:\n    case [*x]: pass", "match a:\n    case {**x}: pass", "[(x := each) for each in a]"]
)
def test_captures_and_assignment_expressions_bind_in_the_function(code):
    text = f"x = 1\ndef f():\n  {code}\n  return x"
    tree = tree_of(text)
    assert [each.start for each in tree.scopes.bindings("x", tree.at(len(text) - 1))] == [text.index("x", 1)]


def test_only_the_statements_that_are_looked_at_are_parsed(monkeypatch):
    text = "import wanted\nskipped()\ndef f():\n  skipped()\n  if skipped:\n    skipped()\n  wanted.call()\n"
    parsed, parse = [], libcst.parse_module
    monkeypatch.setattr(libcst, "parse_module", lambda text: parsed.append(text) or parse(text))
    assert tree_of(text).at(text.index("call")).name == "wanted.call"
    assert parsed == ["def f():\n  pass\n", "wanted.call()\n", "import wanted\n"]


def test_many_different_names_are_all_found():
    text = "".join(f"name{n} = {n}\n" for n in range(300))
    tree = tree_of(text)
    assert [[node.parent.parent.text for node in tree.named(f"name{n}")] for n in range(300)] == [
        [line] for line in text.splitlines()
    ]
