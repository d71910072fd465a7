"""Finds the built-in rules, and chooses those that a run needs."""

import importlib
import os
from collections.abc import Sequence

from codemods.engine.failure import Failure
from codemods.engine.rule import Rule

_PACKAGE = "mlir_migrate_rules"


def rule_names() -> list[str]:
    files = os.listdir(importlib.import_module(_PACKAGE).__path__[0])
    return sorted(file[:-3].replace("_", "-") for file in files if file.endswith(".py") and file[0] != "_")


def load_rule(name: str) -> Rule:
    names = rule_names()
    if name not in names:
        from difflib import get_close_matches

        nearest = get_close_matches(name, names, n=1, cutoff=0.4)
        advice = f"did you mean {nearest[0]}?" if nearest else "see --list-rules"
        raise Failure(f"there is no rule {name!r}: {advice}")
    rule: Rule = importlib.import_module(f"{_PACKAGE}.{name.replace('-', '_')}").rule
    return rule


def all_rules() -> list[Rule]:
    return [load_rule(name) for name in rule_names()]


def choose_rules(named: Sequence[str], skipped: Sequence[str], origin: int | None, target: int) -> list[Rule]:
    left_out = [load_rule(name) for name in skipped]
    if not named:
        return [rule for rule in all_rules() if rule.is_due(origin, target) and rule not in left_out]
    rules = [rule for rule in map(load_rule, sorted(set(named))) if rule not in left_out]
    for rule in rules:
        if target < rule.available:
            raise Failure(f"{rule.name} needs release {rule.available} or later, and the target is {target}")
    return rules
