"""Runs several rules over one text, once."""

from collections.abc import Callable, Iterable

from codemods.engine.edits import Fix
from codemods.engine.failure import Failure, Refusal
from codemods.engine.findings import Finding, error
from codemods.engine.project import Source
from codemods.engine.rule import Handler, Rule
from codemods.engine.schedule import scheduled

Review = Callable[[Rule, Fix | Finding], Fix | Finding | None]


def run_rules(rules: Iterable[Rule], source: Source, review: Review) -> list[tuple[Rule, Fix | Finding]]:
    """Checks `source` with each rule, honouring `last` and `fallback`, and returns the results with their rules.

    `review` sees each result first, and returns it, a replacement, or None to drop it. For text that is embedded in
    another file, such as IR in a Python string, it moves the result to that file's offsets.
    """
    kept: list[tuple[Rule, Fix | Finding]] = []
    reported: dict[tuple[str, int], int] = {}  # For each place, where its finding is in `kept`, or -1.
    has_fixes = False
    for rule, handlers in scheduled(rules, source):
        if rule.last and has_fixes:
            break
        for result in _results(rule, handlers, source):
            finding = _finding_of(result, source)
            place = ((finding.elsewhere or source).path, finding.offset) if finding else None
            if finding and rule.fallback and place in reported:
                if finding.severity == "error" and reported[place] >= 0:
                    _make_an_error(kept, reported[place])
                continue
            reviewed = review(rule, result)
            if place and not rule.fallback:
                reported[place] = len(kept) if isinstance(reviewed, Finding) else -1
            if reviewed:
                kept.append((rule, reviewed))
                has_fixes = has_fixes or _finding_of(reviewed, source) is None
    return kept


def _make_an_error(kept: list[tuple[Rule, Fix | Finding]], index: int) -> None:
    """The better message stands for both findings, so it must not hide that the target refuses the site."""
    rule, finding = kept[index]
    if isinstance(finding, Finding):
        kept[index] = rule, finding._replace(severity="error")


def _finding_of(result: Fix | Finding, source: Source) -> Finding | None:
    """What the user is told about a result. None for a fix that the run applies."""
    if isinstance(result, Finding):
        return result
    return None if source.project.unsafe_fixes else result.unsafe


def _results(rule: Rule, handlers: Iterable[Handler], source: Source) -> list[Fix | Finding]:
    try:
        return rule.check(source, handlers)
    except RecursionError:
        return [error(0, "an expression here is too long or too deep for this rule: migrate the file by hand")]
    except Refusal:
        raise
    except Failure as failure:
        raise Failure(f"rule {rule.name} failed: {failure}") from failure
    except Exception as fault:
        raise Failure(f"rule {rule.name} failed with {fault!r}") from fault
