"""Qualify the bare name of a class where MLIR has gained another of that name.

With both namespaces open, the name has become ambiguous, and it meant the older class. Where the new class hides the
older one, the code may still compile, so the name is qualified only if `--from` shows that the code is old. A class
that the project defines in the very namespace of MLIR's new one is reported.
"""

from typing import NamedTuple

from codemods import Example, Fix, Language, Project, Results, Rule, Source, cpp, error, tablegen, upstream
from codemods.cpp import Match
from codemods.cpp.semantics.index import Index
from codemods.cpp.semantics.namespaces import Namespaces, Path, Usings, opened_namespaces
from codemods.tables.reachable import reachable_at

rule = Rule(
    "ambiguous-names",
    __doc__,
    available=14,
    due=14,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        #include "mlir/Dialect/Arith/IR/Arith.h"
        #include "mlir/Dialect/Linalg/IR/Linalg.h"
        using namespace mlir;
        using namespace mlir::arith;
        using namespace mlir::linalg;
        Value condition(SelectOp op) { return op.getCondition(); }
        """,
        """
        #include "mlir/Dialect/Arith/IR/Arith.h"
        #include "mlir/Dialect/Linalg/IR/Linalg.h"
        using namespace mlir;
        using namespace mlir::arith;
        using namespace mlir::linalg;
        Value condition(arith::SelectOp op) { return op.getCondition(); }
        """,
    ),
)


class _Meaning(NamedTuple):
    """A class that a bare name may find."""

    namespace: Path
    since: int
    """The position of the API that gained it. 0 if it is the project's, or older than the run."""
    depth: int
    """How many of the namespaces around the name count as holding it. Lookup stops at the deepest."""


def _gained_in(project: Project, word: str) -> dict[Path, int]:
    """For each namespace that has such a class on the target, its `_Meaning.since`."""
    apis = upstream.apis(project)
    homes = [each for each in apis.history.homes_of(word) if each.kind == "class" and each.namespace != "td"]
    since = {}
    for namespace in {each.namespace for each in homes if apis.target.is_in(each.lifetime)}:
        start = min(each.lifetime.start for each in homes if each.namespace == namespace)
        is_new = apis.crosses(start) and start > apis.history.apis[0].position
        since[tuple(namespace.split("::"))] = start if is_new else 0
    return since


def _contested(source: Source) -> set[str]:
    """The names of gained classes that may be open in the file, and that have a namesake."""
    project = source.project
    names = upstream.target_api(project).names_among(source.words)
    words = [word for word in names if word[0].isupper() and any(project.derived_for(_gained_in, word).values())]
    opened = source.derived(_namespace_words) if words else set()
    return {
        word
        for word in words
        if any(since and path[-1] in opened for path, since in project.derived_for(_gained_in, word).items())
        and len(project.derived(Index).classes(word, source)) > 1
    }


def _namespace_words(source: Source) -> set[str]:
    opened = source.derived(opened_namespaces)
    files = cpp.include_graph(source.project).with_included(source)
    used = {using.target[-1] for each in files for using in each.derived(Usings).directives}
    return {"mlir", "llvm", *opened, *used}


@rule.on(cpp.Words(among_file=_contested, languages=[Language.CPP]))
def qualify_name(match: Match) -> Results:
    if (
        match.qualifier
        or match.scope.nearest(cpp.Kind.EMBEDDED)
        or match.resolver.outline.is_member_access(match.start)
    ):
        return
    if match.name.follows_class_key:
        yield from _report_redefinition(match)
        return
    meanings = _meanings(match)
    found = _deepest(meanings)
    if len(meanings) < 2 or _is_nearer_name(match):
        return
    oldest = min(each.since for each in meanings)
    meant = _deepest([each for each in meanings if each.since == oldest])
    if len(meant) != 1 or found == meant or not any(each.since > oldest for each in found):
        return
    if len(found) > 1 or (match.project.origin_source == "--from" and not oldest):
        yield Fix(cpp.insert(match.start, _qualifier(match, meant[0].namespace)))


def _deepest(meanings: list[_Meaning]) -> list[_Meaning]:
    return [each for each in meanings if all(other.depth <= each.depth for other in meanings)]


def _is_nearer_name(match: Match) -> bool:
    """Whether lookup may end before it reaches a namespace's classes."""
    resolver, source = match.resolver, match.code.source
    if cpp.is_being_declared(match) or cpp.is_template_parameter(match) or match.word in match.scope.placeholders:
        return True
    if resolver.declarations.local(match.word, match.start) or resolver.owner_declaring(match.word, match.start):
        return True
    if any(owner.is_a(match.word) for owner in resolver.context(match.start).owners()):
        return True
    is_imported = source.derived(Namespaces).visible(match.scope, match.start).imports(match.word)
    return bool(is_imported or match.project.derived(Index).globals(match.word, source))


def _meanings(match: Match) -> list[_Meaning]:
    since = _upstream_in_reach(match)
    for each in match.project.derived(Index).classes(match.word, match.code.source):
        if not each.is_upstream and _is_included(match.code.source, each):
            since[each.path[:-1]] = 0
    depths = {namespace: _depth(match, namespace) for namespace in since}
    return [_Meaning(namespace, since[namespace], depth) for namespace, depth in depths.items() if depth is not None]


def _upstream_in_reach(match: Match) -> dict[Path, int]:
    reachable = reachable_at(match).headers
    homes = upstream.target_api(match.project).homes_of(match.word)
    in_reach = {each.namespace for each in homes if each.header in reachable}
    gained = match.project.derived_for(_gained_in, match.word)
    return {namespace: since for namespace, since in gained.items() if "::".join(namespace) in in_reach}


def _is_included(source: Source, own: cpp.Class) -> bool:
    files = cpp.include_graph(source.project).with_included(source)
    if own.scope:
        return any(each.path == own.scope.code.source.path for each in files)
    generated = {each.header for file in files for each in cpp.includes_in(file) if each.header.endswith(".h.inc")}
    return any(own.record in tablegen.generated_from(source.project, header) for header in generated)


def _depth(match: Match, namespace: Path) -> int | None:
    """None if it is not open. A `using namespace` adds its names to the namespace that holds both it and its target."""
    if match.scope.path[: len(namespace)] == namespace:
        return len(namespace)
    visible = match.code.source.derived(Namespaces).visible(match.scope, match.start)
    if namespace not in visible.namespaces:
        return None
    own = visible.own.reaching(visible.own.directives, match.scope, match.start)
    directives = (*own, *(using for each in visible.included for using in each.directives if using.scope.is_namespace))
    places = [
        using.scope.path
        for using in directives
        if using.is_namespace and namespace[-len(using.target) :] == using.target
    ]
    return max((_shared_length(place, namespace, match.scope.path) for place in places), default=0)


def _shared_length(*paths: Path) -> int:
    return max(length for length in range(min(map(len, paths)) + 1) if len({each[:length] for each in paths}) == 1)


def _qualifier(match: Match, namespace: Path) -> str:
    if namespace[:1] == ("mlir",) and len(namespace) > 1:
        return cpp.spell(match, "::".join(namespace)) + "::"
    # From the root, if an enclosing namespace or one of MLIR's could be taken for the first part.
    is_plain = namespace and namespace[0] not in match.scope.path[1:]
    if is_plain and not upstream.history_of(match.project).is_mlir_namespace(namespace[:1]):
        return "".join(f"{part}::" for part in namespace)
    return "::" + "".join(f"{part}::" for part in namespace)


def _report_redefinition(match: Match) -> Results:
    since = _upstream_in_reach(match).get(match.scope.path)
    is_anonymous = any(each.kind is cpp.Kind.NAMESPACE and not each.name for each in match.scope.chain)
    if since and match.code.followed_by(match.end, "{", ":", "final") and not is_anonymous:
        when = upstream.apis(match.project).when(since)
        yield error(
            match.start, f"MLIR has a class of this name in this namespace from {when}: rename yours", match.word
        )
