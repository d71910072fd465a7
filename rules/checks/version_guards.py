"""Report an `#if` on LLVM's version that cannot be worked out.

Code that a condition keeps from the target stays as it is, so a project that builds on two releases still does.
Where it is not clear which branch the target takes, none is migrated.
"""

from collections.abc import Iterator

from codemods import Example, Finding, Language, Rule, Source, cpp, warning

rule = Rule(
    "version-guards",
    __doc__,
    available=14,
    due=14,
    last=True,
    example=Example("#if LLVM_VERSION_MAJOR < OLDEST_SUPPORTED\nint old;\n#endif\n", finding="was not migrated"),
)

UNSETTLED = (
    "this branch was not migrated, as it is not clear whether the target takes it: "
    "compare `LLVM_VERSION_MAJOR` with a number, or migrate it by hand"
)


class _UnsettledBranches:
    languages = (Language.CPP,)

    def matches(self, source: Source) -> Iterator[int]:
        if cpp.may_have_conditions(source):
            yield from cpp.conditions_of(source).unsettled


@rule.on(_UnsettledBranches())
def report_branch(directive_start: int) -> Iterator[Finding]:
    yield warning(directive_start, UNSETTLED)
