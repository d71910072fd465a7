"""Older imports of these names. `Source` is in `project`, `Language` in `language`, and the rest in `text`."""

from codemods.engine.language import Language, language_of
from codemods.engine.project import Source
from codemods.engine.text import BYTES, LINE_END, MAX_MEGABYTES, read

__all__ = ["BYTES", "LINE_END", "MAX_MEGABYTES", "Language", "Source", "language_of", "read"]
