"""A C++ name, a member or a header that has a new spelling, and the evidence for that."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.upstream.api import Api

UNPROVEN = frozenset(("body", "likeness", "place"))
"""The kinds of evidence that have given a wrong result for some release."""


class Rename(NamedTuple):
    """`docs/api-index.md` lists the kinds of evidence."""

    section: str
    """`names`, `members`, `namespaces` or `headers`."""
    old: str
    """Qualified in full."""
    evidence: str
    new: str
    """A qualified name, a member's name, or headers. With parentheses, a call in the form of a table's `call`.

    For the evidence `unused`, the names that the header declared.
    """
    position: int = 0
    """That of the API that made the change."""

    def as_row(self) -> tuple[str, str]:
        return f"{self.section} {self.old}", f"{self.position}\t{self.evidence}\t{self.new}"


def listed_renames(api: Api, section: str = "") -> Iterator[Rename]:
    """Those of this API and the ones before it, unless the old name has since come back."""
    prefix = f"{section} " if section else ""
    for key, value in api.store.at(api.position, "renames", prefix):
        listed_section, _, old = key.partition(" ")
        position, evidence, new = value.split("\t")
        yield Rename(listed_section, old, evidence, new, int(position))


def getter_name(name: str) -> str:
    """`getStaticSizes` for `static_sizes`: what became of an op's accessor when those got a prefix."""
    return "get" + "".join(part[:1].upper() + part[1:] for part in name.split("_"))
