"""`--list-rules` and `--explain`."""

from collections.abc import Sequence
from textwrap import dedent, indent

from codemods.engine.rule import Rule


def listing(rules: Sequence[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    return "\n".join(
        f"{rule.name:{width}}  {f'--to {rule.due}+' if rule.due else 'by name':8}  {rule.summary}" for rule in rules
    )


def explanation(rule: Rule) -> str:
    """A rule's summary, reason, releases and example. The result is valid as plain text and as Markdown."""
    example = rule.example
    if example.after is None:
        shown = ["It reports:", _code(example.before)]
    else:
        shown = ["Before:", _code(example.before), "After:", _code(example.after)]
    parts = rule.summary, rule.reason, _releases(rule), *shown
    return "\n\n".join(part for part in parts if part)


def _code(text: str) -> str:
    return indent(dedent(text).strip("\n"), "    ")


def _releases(rule: Rule) -> str:
    when = f"`--to {rule.due}` and later run it" if rule.due else "it runs only when named with `--rule`"
    removal = f" The old form is gone in {rule.removed}." if rule.removed else ""
    return f"Needs release {rule.available} or later; {when}.{removal}"
