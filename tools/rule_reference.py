"""Prints `docs/rules.md`."""

from codemods.engine.catalogue import all_rules
from codemods.report.rule_docs import explanation


def reference() -> str:
    sections = (f"## {rule.name}\n\n{explanation(rule)}\n" for rule in all_rules())
    return "\n".join(("# Rules\n\nMade from the rules themselves by `make docs`.\n", *sections))


if __name__ == "__main__":
    print(reference(), end="")
