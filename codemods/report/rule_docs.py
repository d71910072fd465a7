"""`--list-rules` and `--explain`."""

from collections.abc import Sequence
from textwrap import dedent, indent

from codemods.engine.rule import Rule


def catalogue(rules: Sequence[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    return "\n".join(
        f"{rule.name:{width}}  {f'--to {rule.due}+' if rule.due else 'by name':8}  {rule.summary}" for rule in rules
    )


def explanation(rule: Rule) -> str:
    """Reads as plain text and as Markdown."""
    before, after = (indent(dedent(code).strip("\n"), "    ") for code in rule.example[:2])
    parts = rule.summary, rule.reason, _releases(rule), "Before:", before, "After:", after
    return "\n\n".join(part for part in parts if part)


def _releases(rule: Rule) -> str:
    when = f"`--to {rule.due}` and later run it" if rule.due else "it runs only when named with `--rule`"
    removal = f" The old form is gone in {rule.removed}." if rule.removed else ""
    return f"Needs release {rule.available} or later; {when}.{removal}"
