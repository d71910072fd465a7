"""A file test for `rule.on(..., when=)`."""

from collections.abc import Callable

from codemods import Change, Source


def crossing(change: Change) -> Callable[[Source], bool]:
    """Accepts every file if the run crosses the change, and none otherwise. That saves searching for common words."""
    return lambda source: source.project.crosses(change)
