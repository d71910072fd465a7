"""A rule that is only a before and an after."""

from collections.abc import Collection, Iterator, Mapping

from codemods.cpp.patterns.holes import HOLE
from codemods.cpp.patterns.parsing import BadPattern, parse_pattern
from codemods.cpp.patterns.pattern import Pattern
from codemods.engine.edits import Fix
from codemods.engine.findings import Finding
from codemods.engine.project import Source


class Rewrite:
    """A pattern and what replaces it, for `Rule.add`."""

    languages = Pattern.languages

    def __init__(self, match: str, replace: str, types: Mapping[str, str] = {}) -> None:
        self.pattern = Pattern(match, types, cure=f"write `{replace}` for `{match}`")
        self.replace = replace

    def check(self) -> None:
        """Raises `BadPattern` if it could never match, or would spoil what it matches."""
        self.pattern.check()
        holes, new = {hole[0] for hole in HOLE.finditer(self.pattern.tree.text)}, parse_pattern(self.replace)
        if strangers := {hole[0] for hole in HOLE.finditer(self.replace)} - (holes - {"$_"}):
            raise BadPattern(f"`replace` has `{min(strangers)}`, which `match` does not fill")
        if len(HOLE.findall(self.replace)) != len(HOLE.findall(new.text)):
            raise BadPattern("`replace` has a hole inside a string or a comment")
        if not self.pattern.types and self.pattern.matches_part_of(new):
            raise BadPattern("`match` would match its own replacement")

    def triggers(self) -> Collection[str]:
        return self.pattern.triggers()

    def matches(self, source: Source) -> Iterator[Fix | Finding]:
        """A fix for each match in the file, or a finding where it may not keep the meaning."""
        for match in self.pattern.matches(source):
            yield match if isinstance(match, Finding) else match.rewrite(self.replace)
