"""Migrates the text of one lit test."""

from codemods import Project, Source
from codemods.engine.catalogue import choose_rules
from codemods.engine.rewrite import rewrite


def migrated(text, *named, target=22, origin=None, path="/test.mlir"):
    """The new text and the findings. A second run must change nothing."""
    rules = choose_rules(named, (), origin, target)

    def run(text):
        return rewrite(Source(Project([], target=target, origin=origin), path, text), rules)

    outcome = run(text)
    new = outcome.new_text or text
    assert run(new).new_text is None
    return new, [finding.message for finding in outcome.findings]
