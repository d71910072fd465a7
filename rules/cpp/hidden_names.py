"""Qualify a call of the project's own function that a new function of MLIR's now hides.

Inside `namespace mlir`, a bare name finds MLIR's function before one at global scope. A call gets `::` only where
MLIR's could not take its arguments.
"""

import re

from codemods import Example, Fix, Language, Results, Rule, Source, cpp, upstream
from codemods.cpp import Match

rule = Rule(
    "hidden-names",
    __doc__,
    available=14,
    due=14,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        static void printDimensionList(int rank);
        void mlir::demo::print() { printDimensionList(2); }
        """,
        """
        static void printDimensionList(int rank);
        void mlir::demo::print() { ::printDimensionList(2); }
        """,
    ),
)

_FUNCTION_AT_THE_MARGIN = re.compile(r"\nstatic [^(;=]*?(\w+)\(")


def _shared_with_mlir(source: Source) -> set[str]:
    target, names = upstream.target_api(source.project), set(_FUNCTION_AT_THE_MARGIN.findall(source.text))
    return {name for name in names if any(each.namespace == "mlir" for each in target.homes_of(name))}


@rule.on(cpp.Words(among_file=_shared_with_mlir, followed_by=r"\(", languages=[Language.CPP]))
def qualify_call(match: Match) -> Results:
    resolver = match.resolver
    this = resolver.this(match.start)
    path = this.classes[0].path if this else match.scope.path
    if path[:1] != ("mlir",) or match.qualifier or resolver.outline.is_member_access(match.start):
        return
    if resolver.declarations.local(match.word, match.start) or resolver.owner_declaring(match.word, match.start):
        return
    own = resolver.declarations.members(match.word, resolver.outline.file)
    count = len(match.name.arguments)
    is_global = (
        own and all(not each.scope.path for each in own) and any(cpp.Member.of(each).takes(count) for each in own)
    )
    if is_global and not any(each.takes(count) for each in cpp.upstream_functions(match.project, match.word)):
        yield Fix(cpp.insert(match.start, "::"))
