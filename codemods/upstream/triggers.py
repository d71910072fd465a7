"""What a run searches C++ for, to find each use that a difference may break.

Finding the types at a site is slow, so the index rules out what it can beforehand: the differences that no use can
notice, and the sites that have the wrong shape or number of arguments.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple

from codemods.upstream.api import Api
from codemods.upstream.declarations import Declaration
from codemods.upstream.differences import Difference
from codemods.upstream.store import Store

_NOT_CPP = ("td", "op", "pass", "header", "library")
_CALLABLE = ("function", "constructor", "builder")
_RARE_FROM_LENGTH = 16
_FEW_OWNERS = 3
_MANY_ARGUMENTS = 99
_NUMBERS = {"int", "unsigned", "size_t", "int32_t", "uint32_t", "int64_t", "uint64_t"}
_SAME_TO_A_CALLER = (
    (r"\b(?:std::)?optional<|\b(?:llvm::)?Optional<", "optional<"),
    (r"^const ([^*]*?)(?: &)?$", r"\1"),
    (r"\b(?:\w+::)*operand_range\b", "OperandRange"),
    (r"\b(?:\w+::)*result_range\b", "ResultRange"),
    (r"\bllvm::(?=SM|Logical|Failure|Parse)", ""),
)


class Trigger(NamedTuple):
    """One way of using a word."""

    word: str
    shape: str
    """`method` (called on a receiver), `static` (called on the sign), `call` (with no receiver), `build` (an op's
    class), `field`, `name`, or `hook` (a virtual method or an interface's, where the project defines it)."""
    effect: str
    """What has become of the declaration: `gone`, other `arguments`, another `type`, or `deprecated`."""
    counts: range = range(_MANY_ARGUMENTS)
    """The numbers of arguments that are affected."""
    sign: str = ""
    """The word that a file must hold too. A rare name is its own sign, and any other has that of its class."""

    def __str__(self) -> str:
        word = "" if self.word == self.sign else self.word
        return f"{word}/{self.shape}/{self.effect}/{self.counts.start}/{self.counts.stop}"

    @staticmethod
    def parse(text: str, sign: str) -> "Trigger":
        word, shape, effect, start, stop = text.split("/")
        return Trigger(word or sign, shape, effect, range(int(start), int(stop)), sign)


def trigger_rows(differences: Iterable[Difference], new: Api) -> Iterator[tuple[str, str]]:
    """Each sign with its triggers, for the differences that lead to this API."""
    keys = {key for key, _ in new.store.at(new.position, "declarations")}
    owners = Counter(key.partition(" ")[2] for key in keys)
    by_sign: dict[str, set[str]] = {}
    for each in differences:
        if each.name.isidentifier() and each.owner.partition("::")[0] not in _NOT_CPP:
            is_rare = len(each.name) >= _RARE_FROM_LENGTH or (
                owners[each.name] <= _FEW_OWNERS and not each.name.islower()
            )
            for trigger in _triggers(each, is_rare and not each.owner.endswith("Op")):
                by_sign.setdefault(trigger.sign, set()).add(str(trigger))
    return ((sign, " ".join(sorted(triggers))) for sign, triggers in by_sign.items())


def _triggers(difference: Difference, is_rare: bool) -> Iterator[Trigger]:
    word, outer = difference.name, difference.owner.rpartition("::")[2]
    is_member = difference.old_api.is_type(difference.owner)
    sign = word if is_rare or difference.owner in ("", "mlir", "llvm") else outer
    if outer == "detail":
        return
    if not is_member and _is_left_to_other_tables(difference):
        return
    for old in difference.lost:
        if is_member and _is_lost_hook(old, difference.new):
            yield Trigger(word, "hook", "arguments", sign=word)
        if old.kind == "constructor" and [_plain(each.type).removesuffix(" &&") for each in old.parameters] == [word]:
            continue  # The compiler declares it now.
        if old.kind in _CALLABLE:
            for effect, counts in _effects(old, difference.new):
                if word == "build":
                    yield Trigger(outer, "build", effect, sign=outer)
                else:
                    yield from (Trigger(word, each, effect, counts, sign) for each in _shapes(old, is_member, sign))
        elif old.kind == "variable" and is_member and "static" not in old.specifiers:
            if not difference.new:
                yield Trigger(word, "field", "gone", sign=sign)
            elif _plain(old.type) != _plain(difference.new[0].type):
                yield Trigger(word, "field", "type", sign=sign)
        elif not difference.new and old.kind != "interface method":
            yield Trigger(word, "name", "gone", sign=sign)


def _is_left_to_other_tables(difference: Difference) -> bool:
    """Whether the name is gone and `names` shows that, or a `using` line has taken its place."""
    if difference.new:
        return any(each.kind == "using" for each in difference.new)
    return any(each.namespace == difference.owner for each in difference.old_api.homes_of(difference.name))


def _is_lost_hook(old: Declaration, new: Sequence[Declaration]) -> bool:
    def head(each: Declaration) -> object:
        return each.kind, each.type, [one.type for one in each.parameters], "const" in each.specifiers

    return (old.kind == "interface method" or "virtual" in old.specifiers) and head(old) not in map(head, new)


def _shapes(old: Declaration, is_member: bool, sign: str) -> tuple[str, ...]:
    if not is_member or old.kind == "constructor":
        return ("call",)
    if sign == old.name:
        return "method", "call"
    return ("static",) if "static" in old.specifiers else ("method",)


def _effects(old: Declaration, new: Sequence[Declaration]) -> Iterator[tuple[str, range]]:
    """Each effect on calls of a lost overload, with the numbers of arguments that have it."""
    counts: dict[str, list[int]] = {}
    has_pack = any(each.is_pack for each in old.parameters)
    for count in filter(old.takes, range(len(old.parameters) + 1)):
        if effect := _effect(old, [each for each in new if each.kind in _CALLABLE], count):
            counts.setdefault(effect, []).append(count)
    return (
        (effect, range(found[0], _MANY_ARGUMENTS if has_pack else found[-1] + 1)) for effect, found in counts.items()
    )


def _effect(old: Declaration, new: Sequence[Declaration], count: int) -> str:
    """Empty if a call with this many arguments notices nothing."""
    if not new:
        return "arguments" if old.kind != "function" else "gone"
    possible = [each for each in new if each.takes(count) and "deleted" not in each.specifiers]
    heirs = [each for each in possible if each.template or _parameters(each, count) == _parameters(old, count)]
    if not heirs:
        has_same_result = all(_has_same_result(old, each) for each in possible)
        return "arguments" if has_same_result else "type"
    if not any(_has_same_result(old, each) for each in heirs):
        return "type"
    return "deprecated" if all(each.is_deprecated for each in heirs) and not old.is_deprecated else ""


def _parameters(function: Declaration, count: int) -> list[str]:
    return [_plain(each.type) for each in function.parameters[:count]]


def _has_same_result(old: Declaration, new: Declaration) -> bool:
    before, now = _plain(old.type), _plain(new.type)
    converts = before == "Value" and now.startswith("TypedValue<")
    converts = converts or {before, now} <= _NUMBERS
    return before in (now, "void") or converts or bool(old.template) or "auto" in (before, now)


@cache
def _plain(type: str) -> str:
    for pattern, replacement in _SAME_TO_A_CALLER:
        type = re.sub(pattern, replacement, type)
    return type


class Triggers:
    """Those of the APIs on the way from an origin to a target."""

    def __init__(self, arrivals: Sequence[Api], store: Store) -> None:
        self._arrivals = arrivals
        self._store = store
        self._signs = store.keys_where("triggers", self._is_on_the_way)
        self._by_sign: dict[str, dict[str, set[Trigger]]] = {}

    def _is_on_the_way(self, lifetime: range) -> bool:
        return any(each.is_in(lifetime) for each in self._arrivals)

    def among(self, words: Set[str]) -> dict[str, list[Trigger]]:
        """The triggers for a file that holds these words, by word."""
        found: dict[str, list[Trigger]] = {}
        for under_sign in map(self._under, self._signs & words):
            for word in under_sign.keys() & words:
                found.setdefault(word, []).extend(under_sign[word])
        return found

    def _under(self, sign: str) -> dict[str, set[Trigger]]:
        if sign not in self._by_sign:
            by_word = self._by_sign[sign] = {}
            rows = (row for row in self._store.rows("triggers", sign) if self._is_on_the_way(row.lifetime))
            for trigger in (Trigger.parse(text, sign) for row in rows for text in row.value.split()):
                by_word.setdefault(trigger.word, set()).add(trigger)
        return self._by_sign[sign]
