"""The matchers as a user's rule sees them."""

import pytest

from codemods import Change, Project, Source, ir, python

CHANGE = Change("nets", 16, advice="write a net")


def count(matcher, text, path="a.mlir", **options):
    return len(list(matcher.matches(Source(Project([], **options), path, text))))


@pytest.mark.parametrize(("change", "after_it"), [(None, 1), (16, 0), (CHANGE, 0)])
def test_a_matcher_takes_a_change_a_release_or_neither(change, after_it):
    code = "from mlir import ir\nir.Module.parse(text)\n"
    for matcher, *file in [
        (ir.Ops("acme.wire", since=change), "acme.wire %a"),
        (ir.Texts("wire", since=change), "acme.wire %a"),
        (python.Calls("mlir.ir.Module.parse", before=change), code, "a.py"),
        (python.Sites("parse", "Attribute", before=change), code, "a.py"),
    ]:
        assert (count(matcher, *file), count(matcher, *file, origin=16)) == (1, after_it)


@pytest.mark.parametrize(("rest", "findings"), [("%a {size = 1}", 1), ("%a {max_size = 1}", 0), ("%a\nsize = 1", 0)])
def test_a_report_skips_to_a_form_on_the_line_of_the_op(rest, findings):
    report = ir.Report(ir.Ops("acme.wire", since=CHANGE), forms=["% ... size = N"])
    assert count(report, f"acme.wire {rest}") == findings


def test_a_report_needs_a_change():
    with pytest.raises(TypeError, match="since=Change"):
        ir.Report(ir.Ops("acme.wire"))
