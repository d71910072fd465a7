"""Leaves out the commands that a test of LLVM's version keeps from the target release."""

import operator
import re
from collections.abc import Iterator

from codemods.cmake.commands import Command, commands
from codemods.engine.source import Language, Source

_COMPARISONS = {
    "LESS": operator.lt,
    "LESS_EQUAL": operator.le,
    "EQUAL": operator.eq,
    "GREATER_EQUAL": operator.ge,
    "GREATER": operator.gt,
}
_VERSION_TEST = re.compile(
    r"(?P<negated>NOT )?(?:\$\{)?(?:LLVM|MLIR)_(?:(?P<major>VERSION_MAJOR)|(?:PACKAGE_)?VERSION)\}? "
    rf"(?:VERSION_)?(?P<comparison>{'|'.join(_COMPARISONS)}) (?P<release>\d+)(?:\.0)*"
)


class Commands:
    """Each command that the target release may run, in the files that hold the text `trigger`."""

    languages = (Language.CMAKE,)

    def __init__(self, trigger: str) -> None:
        self._trigger = trigger

    def matches(self, source: Source) -> Iterator[Command]:
        if source.holds(self._trigger):
            yield from source.derived(live_commands)


def live_commands(source: Source) -> list[Command]:
    dead_branches: set[int] = set()
    is_settled: dict[tuple[int, ...], bool] = {}  # Whether the latest `if` in these blocks has surely taken a branch.
    for command in source.derived(commands):
        if command.name in ("if", "elseif", "else"):
            was_settled = command.name != "if" and is_settled.get(command.blocks, False)
            holds = _holds(" ".join(command.texts), source.project.target) if command.name != "else" else True
            if was_settled or holds is False:
                dead_branches.add(command.start)
            is_settled[command.blocks] = was_settled or holds is True
    return [command for command in source.derived(commands) if dead_branches.isdisjoint(command.blocks)]


def _holds(condition: str, target: int) -> bool | None:
    """None unless the condition is one test of the version."""
    test = _VERSION_TEST.fullmatch(condition)
    if not test:
        return None
    # A whole version, such as 22.1, is later than its major number.
    version = target if test["major"] else target + 0.1
    return bool(_COMPARISONS[test["comparison"]](version, int(test["release"]))) != bool(test["negated"])
