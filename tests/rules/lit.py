"""Migrates the text of one lit test."""

from codemods import Project, Source
from codemods.engine.catalogue import Catalogue
from codemods.engine.rewrite import Rewriting, Settings


def migrated(text, *named, target=22, origin=None, path="/test.mlir"):
    """The new text and the findings. A second run must change nothing."""
    rules = Catalogue().choose(named, (), origin, target)

    def run(text):
        return Rewriting(Source(Project([], target=target, origin=origin), path, text), Settings(rules)).outcome()

    outcome = run(text)
    new = outcome.new_text or text
    assert run(new).new_text is None
    return new, [finding.message for finding in outcome.findings]
