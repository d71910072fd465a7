"""Tells the findings about the tool's own limits from those about the user's code."""

from codemods.engine.findings import Finding


class Limitation(Finding):
    """A place that the tool cannot read or write. It is no evidence that the code there is old."""
