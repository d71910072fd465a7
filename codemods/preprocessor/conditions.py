"""The branches of a file's `#if`s, and which of them the target release takes.

A condition is settled by LLVM's version macros, the project's macros that build on those, and `__has_include` of
LLVM's headers. Any other macro may have any value, so both branches of its `#if` are live.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from codemods import upstream
from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.preprocessor.condition_values import Evaluator, KnownMacro
from codemods.preprocessor.directives import Directive, Scanned, scan
from codemods.preprocessor.units import is_translation_unit

_NAMES_THE_VERSION = re.compile(r"(?:LLVM|MLIR)\w*_(?:VERSION|MAJOR)")
# A project's build often defines its own: `ACME_LLVM_VERSION` to compare, or `ACME_LLVM_OLDER_THAN_16` to test for.
_MAY_HOLD_THE_VERSION = re.compile(r"(?:LLVM|MLIR)\w*_(?:VERSION|VER|MAJOR)(?![A-Z])")
_NAMES_A_RELEASE = re.compile(r"(?:LLVM|MLIR)(?:\w*_)?[12]\d0?(?![A-Za-z\d])")
_HAS_INCLUDE = re.compile(r"__has_include\s*\([^()]*\)")
_OPENERS = ("if", "ifdef", "ifndef")
_ALTERNATIVES = ("elif", "elifdef", "elifndef", "else")
_CONDITIONAL = re.compile(r"#[ \t]*(?:if|el)")
_GUARD = re.compile(r"#ifndef[ \t]+(\w+)\s*#define[ \t]+\1[ \t]*[\r\n]")


class Taken(Enum):
    """Whether a branch is compiled on the target."""

    ALWAYS = auto()
    MAYBE = auto()
    NEVER = auto()
    UNSETTLED = auto()
    """It depends on LLVM's version, in a way that cannot be worked out."""


class Branch(NamedTuple):
    """One branch of an `#if`."""

    start: int
    """The offset of its directive."""
    heads: tuple[str, ...]
    """The directives of its `#if` up to its own, such as `("#ifdef A", "#else")`."""
    taken: Taken
    group: int
    """Where its `#if` starts."""
    is_about_version: bool
    is_last_chance: bool
    """Whether its own test holds, so that no later branch is ever taken."""

    @property
    def is_live(self) -> bool:
        """Whether the target may compile it."""
        return self.taken in (Taken.ALWAYS, Taken.MAYBE)


Condition = tuple[str, ...]
"""The `heads` of a branch. Equal heads are taken to be the same condition, in any file."""
_NO_CONDITIONS: frozenset[Condition] = frozenset()


class Conditions:
    """A file's `#if` branches, and which of them the target takes."""

    def __init__(self, source: Source, macros: Mapping[str, KnownMacro] | None = None) -> None:
        self._source = source
        self._given_macros = macros
        self._offsets = [-1]
        self._stacks: list[tuple[Branch, ...]] = [()]
        self.dead_ranges: list[tuple[int, int]] = []
        self.live_directives: list[Directive] = []
        self.unsettled: list[int] = []
        """Where each `#if` starts whose branches are left out because they are `Taken.UNSETTLED`."""
        if source.language is Language.CPP:
            self._read(scan(source))

    def at(self, offset: int) -> tuple[Branch, ...]:
        """The branches around a place, outermost first. An include guard is not one."""
        return self._stacks[bisect_right(self._offsets, offset) - 1]

    def is_live(self, offset: int) -> bool:
        """Whether the target may compile the code at `offset`."""
        return all(branch.is_live for branch in self.at(offset))

    def needed_for(self, offset: int) -> frozenset[Condition]:
        """The conditions, other than version tests, under which the code at `offset` is compiled."""
        branches = self.at(offset)
        return frozenset(each.heads for each in branches if each.taken is Taken.MAYBE) if branches else _NO_CONDITIONS

    def exclude_each_other(self, first: int, second: int) -> bool:
        """Whether two offsets are in different branches of one `#if`."""
        pairs = zip(self.at(first), self.at(second), strict=False)
        return any(one.group == other.group and one.start != other.start for one, other in pairs)

    def _read(self, scanned: Scanned) -> None:
        groups: list[list[Branch]] = []  # The branches so far of each open `#if`. An include guard has none.
        dead_since: int | None = None
        for index, directive in enumerate(scanned.directives):
            keyword = directive.keyword
            if keyword in _OPENERS:
                groups.append([] if _is_include_guard(scanned, index) else [self._branch(scanned, directive, [])])
            elif groups and keyword in _ALTERNATIVES:
                groups[-1].append(self._branch(scanned, directive, groups[-1]))
            elif groups and keyword == "endif":
                groups.pop()
            else:
                if dead_since is None:
                    self.live_directives.append(directive)
                continue
            stack = tuple(group[-1] for group in groups if group)
            self._offsets.append(directive.start)
            self._stacks.append(stack)
            if all(branch.is_live for branch in stack):
                if dead_since is not None:
                    self.dead_ranges.append((dead_since, directive.start))
                dead_since = None
                self.live_directives.append(directive)
            elif dead_since is None:
                if stack[-1].taken is Taken.UNSETTLED:
                    self.unsettled.append(directive.start)
                # A dead `#if` stays listed to pair with its `#endif`. A dead `#else` is dropped.
                if keyword in _OPENERS:
                    self.live_directives.append(directive)
                dead_since = directive.end if keyword in _OPENERS else directive.start
        if dead_since is not None:
            self.dead_ranges.append((dead_since, len(scanned.text) - 1))

    def _branch(self, scanned: Scanned, directive: Directive, earlier: list[Branch]) -> Branch:
        written = _argument_as_written(self._source, scanned, directive)
        heads = (*(earlier[-1].heads if earlier else ()), f"#{directive.keyword} {written}".rstrip())
        own, is_about_version = self._evaluate(directive.keyword, written)
        before = {branch.taken for branch in earlier}
        if own is Taken.NEVER or any(branch.is_last_chance for branch in earlier):
            taken = Taken.NEVER
        elif Taken.UNSETTLED in {own, *before}:
            taken = Taken.UNSETTLED
        else:
            taken = Taken.MAYBE if Taken.MAYBE in before else own
        is_about_version = is_about_version or any(branch.is_about_version for branch in earlier)
        group = earlier[0].start if earlier else directive.start
        return Branch(directive.start, heads, taken, group, is_about_version, own is Taken.ALWAYS)

    def _evaluate(self, keyword: str, expression: str) -> tuple[Taken, bool]:
        """Whether the condition holds, and whether it is about LLVM's version."""
        if keyword == "else":
            return Taken.ALWAYS, False
        if keyword.endswith("def"):
            expression = f"{'!' if keyword.endswith('ndef') else ''}defined({expression})"
        plain = _HAS_INCLUDE.sub(self._header_test, expression)
        is_about_version = self._is_about_version(plain)
        may_be_about_version = _MAY_HOLD_THE_VERSION.search(plain) or _NAMES_A_RELEASE.search(plain)
        if not is_about_version and not may_be_about_version and not re.search(r"(?<![\w.])[01]\b", plain):
            return Taken.MAYBE, False
        evaluator = Evaluator(self._macros, set(), [])
        value = evaluator.value_of(plain)
        if value is not None:
            return Taken.ALWAYS if value else Taken.NEVER, is_about_version
        is_unsettled = any(map(self._is_about_version, (*evaluator.unknown_names, *evaluator.unsettled)))
        is_unsettled |= any(map(_MAY_HOLD_THE_VERSION.search, evaluator.unsettled))
        is_unsettled |= any(map(_NAMES_A_RELEASE.search, evaluator.unknown_names))
        return (Taken.UNSETTLED, True) if is_unsettled else (Taken.MAYBE, is_about_version)

    def _is_about_version(self, expression: str) -> bool:
        return any(_NAMES_THE_VERSION.match(word) or word in self._macros for word in re.findall(r"\w+", expression))

    def _header_test(self, test: re.Match[str]) -> str:
        """Rewrites a `__has_include` of one of LLVM's headers as a version test with the same value."""
        history, target, _ = upstream.apis(self._source.project)
        lifetime = history.header_lifetime(test[0].partition("(")[2].strip('"<>) '))
        if not lifetime:
            return "HAS_OTHER_HEADER"
        return "defined(LLVM_VERSION_MAJOR)" if target.is_in(lifetime) else "!defined(LLVM_VERSION_MAJOR)"

    @lazy
    def _macros(self) -> Mapping[str, KnownMacro]:
        if self._given_macros is not None:
            return self._given_macros
        shared = self._source.project.derived(_version_macros)
        return _with_macros_of([self._source], shared) if _tests_version(self._source) else shared


def may_have_conditions(source: Source) -> bool:
    """Whether the file may have an `#if` other than an include guard. It is much quicker than a scan."""
    count = len(_CONDITIONAL.findall(source.text)) if source.language is Language.CPP else 0
    return count > 1 or (count == 1 and not _GUARD.search(source.text))


def _is_include_guard(scanned: Scanned, index: int) -> bool:
    """An `#ifndef X` that is the file's first `#if`, and has a `#define X` after it."""
    directive, following = scanned.directives[index], scanned.directives[index + 1 : index + 2]
    defined = scanned.definition(following[0]) if following else None
    if not defined or any(each.keyword in _OPENERS for each in scanned.directives[:index]):
        return False
    tested = re.findall(r"\w+|\S", f"{directive.keyword} {scanned.argument(directive)}")
    return tested in (["ifndef", defined.name], ["if", "!", "defined", "(", defined.name, ")"])


def _argument_as_written(source: Source, scanned: Scanned, directive: Directive) -> str:
    """A directive's argument on one line, without comments. Strings, which the scan emptied, are restored."""
    start = directive.argument_start
    pieces = re.finditer(r'"[^"]*"|[^\s"]+|\s+', scanned.text[start : directive.end])
    return "".join(
        " " if piece[0].isspace() else source.text[start + piece.start() : start + piece.end()] for piece in pieces
    ).strip()


def _tests_version(source: Source) -> bool:
    return source.holds("LLVM_VERSION") or source.holds("__has_include")


def _version_macros(project: Project) -> Mapping[str, KnownMacro]:
    # From 18 on, a release is numbered x.1.0.
    parts = {"MAJOR": project.target, "MINOR": int(project.target >= 18), "PATCH": 0}
    llvms = {
        f"{owner}_VERSION_{part}": KnownMacro(str(number))
        for owner in ("LLVM", "CLANG")
        for part, number in parts.items()
    }
    headers = (source for source in project.sources(Language.CPP) if not is_translation_unit(source))
    return _with_macros_of([header for header in headers if _tests_version(header)], llvms)


def _with_macros_of(sources: list[Source], known: Mapping[str, KnownMacro]) -> Mapping[str, KnownMacro]:
    """Adds the macros that depend only on LLVM's version. They build on each other, so it takes several passes."""
    macros = dict(known)
    for _ in range(3):
        meanings: dict[str, set[KnownMacro | None]] = {}
        for source in sources:
            for name, meaning in _definitions(source, macros):
                meanings.setdefault(name, set()).add(meaning)
        for name, possible in meanings.items():
            [meaning, *others] = possible - {KnownMacro(None)} or possible
            if meaning and not others:
                macros.setdefault(name, meaning)
    return macros


def _definitions(source: Source, macros: Mapping[str, KnownMacro]) -> Iterator[tuple[str, KnownMacro | None]]:
    """The macros of this file that depend on LLVM's version, with a None for each definition that is in doubt."""
    scanned, conditions = scan(source), Conditions(source, macros)
    heads = [(directive, head) for directive in scanned.directives if (head := scanned.definition(directive))]
    bodies = {head: " ".join(scanned.text[head.body_start : directive.end].split()) for directive, head in heads}
    names = {
        head.name
        for directive, head in heads
        if any(branch.is_about_version for branch in conditions.at(directive.start))
        or not macros.keys().isdisjoint(re.findall(r"\w+", bodies[head]))
        or _NAMES_THE_VERSION.match(head.name)
    }
    for directive, head in heads:
        if head.name in names:
            taken = {branch.taken for branch in conditions.at(directive.start)}
            if Taken.NEVER in taken:
                yield head.name, KnownMacro(None)
            else:
                yield head.name, KnownMacro(bodies[head], head.parameters) if taken <= {Taken.ALWAYS} else None
