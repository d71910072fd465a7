"""Finds the built-in rules and the user's own, and chooses those that a run needs."""

import importlib
import os
from collections.abc import Sequence

from codemods.engine.failure import Failure
from codemods.engine.rule import Rule

_PACKAGE = "mlir_migrate_rules"


def _built_in_modules() -> dict[str, str]:
    """The module or package of each rule, by the rule's name. No rule is imported."""
    root = rules_folder()
    groups = (group for group in os.listdir(root) if group.isidentifier() and not group.startswith("_"))
    entries = (
        (group, entry.removesuffix(".py")) for group in groups for entry in os.listdir(os.path.join(root, group))
    )
    return {
        module.replace("_", "-"): f"{_PACKAGE}.{group}.{module}"
        for group, module in entries
        if module.isidentifier() and not module.startswith("_")
    }


def rules_folder() -> str:
    return str(importlib.import_module(_PACKAGE).__path__[0])


def rule_names() -> list[str]:
    return sorted(_built_in_modules())


def load_rule(name: str) -> Rule:
    return Catalogue().rule(name)


def all_rules() -> list[Rule]:
    return Catalogue().all()


class Catalogue:
    """The built-in rules and those of `--load`. A built-in rule is imported when it is first needed."""

    def __init__(self, own_modules: Sequence[str] = ()) -> None:
        self._own = {rule.name: rule for rule in map(_rule_in, own_modules)}
        self._modules = _built_in_modules()
        self._names = sorted({*self._modules, *self._own})

    def rule(self, name: str) -> Rule:
        if name not in self._names:
            from difflib import get_close_matches

            nearest = get_close_matches(name, self._names, n=1, cutoff=0.4)
            advice = f"did you mean {nearest[0]}?" if nearest else "see --list-rules"
            raise Failure(f"there is no rule {name!r}: {advice}")
        return self._own.get(name) or importlib.import_module(self._modules[name]).rule

    def all(self) -> list[Rule]:
        return [self.rule(name) for name in self._names]

    def choose(self, named: Sequence[str], skipped: Sequence[str], origin: int | None, target: int) -> list[Rule]:
        """The named rules, or else all that are due, less the skipped ones."""
        left_out = [self.rule(name) for name in skipped]
        if not named:
            return [rule for rule in self.all() if rule.is_due(origin, target) and rule not in left_out]
        rules = [rule for rule in map(self.rule, sorted(set(named))) if rule not in left_out]
        for rule in rules:
            if target < rule.available:
                raise Failure(f"{rule.name} needs release {rule.available} or later, and the target is {target}")
        return rules


def _rule_in(path: str) -> Rule:
    from importlib.machinery import SourceFileLoader
    from types import ModuleType

    module = ModuleType(os.path.basename(path).removesuffix(".py"))
    module.__file__ = path
    try:
        SourceFileLoader(module.__name__, path).exec_module(module)
    except Exception as fault:
        raise Failure(f"{path} could not be loaded: {fault!r}") from None
    if not isinstance(rule := getattr(module, "rule", None), Rule):
        raise Failure(f"{path} has no `rule = Rule(...)`")
    return rule
