"""Prints the argument list that `changed-arguments` derives for each declaration that a release has lost."""

from collections.abc import Iterator

from codemods.cpp.adapting.arguments import Adapter
from codemods.cpp.adapting.retyping import Code
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.conversions import Conversions
from codemods.upstream import Declaration, Difference, History, differences


def derived(old: Declaration, found: Difference, old_types: Conversions, types: Conversions) -> Iterator[str]:
    """A line for the call with all arguments, and one for the call with the fewest."""
    candidates = [Member(each) for each in found.new if each.kind == old.kind]
    for count in sorted({len(old.parameters), sum(not each.default for each in old.parameters)}):
        given = [
            each._replace(reference=each.reference or "&") for each in old_types.parameter_types(Member(old), count)
        ]
        if types.overloads(candidates, given):
            continue
        if plan := Adapter(old_types, Member(old), types, candidates).plan([Code("x", each) for each in given]):
            evidence = ", ".join(sorted(set(plan.evidence))) or "names"
            safety = "unsafe" if plan.doubts else "safe"
            yield "\t".join(
                (found.new_api.name, safety, evidence, old.owner, str(old), str(plan.declaration), plan.text)
            )


def main() -> None:
    history = History.open()
    for old_api, new_api in history.steps(None, history.apis[-1]):
        old_types, types = Conversions(old_api), Conversions(new_api)
        for found in differences(old_api, new_api):
            for old in found.lost:
                if old.kind in ("function", "constructor", "builder") and old.owner == found.owner:
                    for line in derived(old, found, old_types, types):
                        print(line)


if __name__ == "__main__":
    main()
