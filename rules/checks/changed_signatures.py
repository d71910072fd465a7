"""Report each call that fitted one of MLIR's functions, methods or op builders, and fits none in the target.

It works from an index of each real release's declarations, and judges a call by the number and the kinds of its
arguments. It also reports overrides with the old parameters, and the getters that MLIR's ops have lost or changed.
"""

from collections.abc import Sequence

from codemods import Example, Finding, Project, Results, Rule, Source, cpp, error, upstream, warning
from codemods.cpp import Match, Span
from codemods.cpp.sites.argument_kinds import kind_of
from codemods.cpp.sites.built_ops import built_at
from codemods.cpp.sites.external_models import modelled_interface
from codemods.tables.selection import rows_in
from codemods.upstream import Function, Overload

rule = Rule(
    "changed-signatures",
    __doc__,
    available=14,
    due=14,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        "auto f() { return mlir::bufferization::getBuffer(rewriter, value, options); }", finding="BufferizationState"
    ),
)

_RARE_FROM_LENGTH = 16
_OVERLOADS_SHOWN = 2


def _words_by_sign(project: Project) -> dict[str, set[str]]:
    """The changed functions, by the word that a file must hold for them to be checked.

    That is the function's own name if it is long enough to be rare, and else that of its class or namespace.
    """
    history, target, origin = upstream.apis(project)
    words: dict[str, set[str]] = {}
    for word, owner in history.functions_changed(origin, target):
        is_rare = len(word) >= _RARE_FROM_LENGTH and not owner.endswith("Op")
        words.setdefault(word if is_rare else owner, set()).add(word)
    return words


def _changed_words(source: Source) -> set[str]:
    by_sign = source.project.derived(_words_by_sign)
    return {word for sign in source.words & by_sign.keys() for word in by_sign[sign] & source.words}


def _classes(source: Source) -> set[str]:
    return {word for word in source.derived(_changed_words) if word[0].isupper()}


def _functions(source: Source) -> set[str]:
    return source.derived(_changed_words) - _classes(source)


@rule.on(cpp.Words(among_file=_classes, followed_by=r">\(|::create\(|::get\("))
def check_construction(match: Match) -> Results:
    """Checks the arguments of an op's builder, or of a type's or an attribute's `get`."""
    code, named = match.code, match.named_type
    for function in upstream.history_of(match.project).changed_functions(match.word):
        if not named or named.name != function.owner or _has_row(match.project, function):
            continue
        if function.name == "get" and code.followed_by(match.end, "::get("):
            yield from _check(match, function, code.items(code.text.index("(", match.end)))
        elif function.name == "build" and (built := built_at(match))[0]:
            yield from _check(match, function, built[1])


@rule.on(cpp.Calls(among_file=_functions, followed_by=r"\(", unreadable=None))
def check_call(match: Match) -> Results:
    for function in _suspects(match, len(match.call.arguments)):
        if _is_member(match.holder, function) if match.holder else _is_free_function(match, function):
            yield from _check(match, function, match.call.arguments)


@rule.on(cpp.Words(among_file=_functions, followed_by=r"\([^;{]*\)\s*(?:const\s*)?(?:override|final|\{)"))
def check_override(match: Match) -> Results:
    """Without `override`, only a model's method, or an op's definition of an interface's, is surely meant as one."""
    method = match.signature
    if not method:
        return
    count = len(match.name.arguments)
    is_marked = "override" in method.specifiers or "final" in method.specifiers
    this = match.declaring_class if is_marked or match.body else None
    interface = modelled_interface(this) if this else ""
    if not this or not (is_marked or interface or (match.qualifier and this.is_llvm("OpState"))):
        return
    if interface:
        count -= 1  # A model's methods take the op first.
    bases = {"::".join(each.path) for each in this.lineage}
    for function in _suspects(match, count):
        old, current = _dropped(match.project, function, [None] * count), _current(match, function)
        is_inherited = function.owner.endswith("::" + interface) if interface else function.owner in bases
        if old and is_inherited and current and all(len(each.parameters) != count for each in current):
            yield _mismatch(match, function, old)


def _suspects(match: Match, count: int) -> list[Function]:
    return match.project.derived_for(_changed_for, (match.word, count))


def _changed_for(project: Project, call: tuple[str, int]) -> list[Function]:
    word, count = call
    functions = upstream.history_of(project).changed_functions(word)
    return [each for each in functions if _dropped(project, each, [None] * count) and not _has_row(project, each)]


def _is_member(holder: cpp.Type, function: Function) -> bool:
    """Whether the function is a member of the receiver, in any instance of a template. Adaptors count as their ops."""
    owners = (found or own for found, own in zip(holder.declarers(function.name), holder.classes, strict=True))
    return any(each.is_upstream and "::".join(each.path).removesuffix("Adaptor") == function.owner for each in owners)


def _is_free_function(match: Match, function: Function) -> bool:
    """Whether the call means this function. False if the target has a namesake that the arguments may find."""
    homes = {each.namespace for each in upstream.target_api(match.project).homes_of(match.word)}
    is_only_one = homes == {function.owner} or (bool(match.qualifier) and function.owner in homes)
    is_inherited = not match.qualifier and cpp.is_project_method(match.project, match.word)
    return is_only_one and not is_inherited and cpp.may_mean(match, (*function.owner.split("::"), match.word))


def _has_row(project: Project, function: Function) -> bool:
    """Whether a table row already reports this function, with better advice than this rule has."""
    name = function.owner if function.name == "build" else f"{function.owner}::{function.name}"
    sections = (rows_in(project, section) for section in ("names", "members", "overrides"))
    rows = (row for section in sections for row in section.get(name.rpartition("::")[2], ()))
    return any(row.advice and f"::{name}".endswith(f"::{row.old}") for row in rows)


def _dropped(project: Project, function: Function, kinds: Sequence[str | None]) -> Overload | None:
    """The newest overload that may have taken these arguments, of those that the run leaves behind."""
    apis = upstream.apis(project)
    fitting = (each for each in function.overloads if apis.crosses(each.lifetime.stop) and each.may_take(kinds))
    return max(fitting, key=lambda each: each.lifetime.stop, default=None)


def _current(match: Match, function: Function) -> list[Overload]:
    return [each for each in function.overloads if upstream.target_api(match.project).is_in(each.lifetime)]


def _check(match: Match, function: Function, arguments: list[Span]) -> Results:
    if cpp.has_pack(match.code, arguments) or not _dropped(match.project, function, [None] * len(arguments)):
        return
    kinds, current = [kind_of(match, argument) for argument in arguments], _current(match, function)
    old, fitting = _dropped(match.project, function, kinds), [each for each in current if each.may_take(kinds)]
    if old and not current:
        yield from _report_lost_getter(match, function, old)
    elif old and not fitting:
        yield _mismatch(match, function, old)
    elif old and all(each.gives_other_than(old) for each in fitting):
        cause = f"`{function.owner}::{function.name}` returns `{fitting[0].returns}` now, and not `{old.returns}`"
        yield warning(match.start, f"{cause}: check this use")


def _report_lost_getter(match: Match, function: Function, old: Overload) -> Results:
    op, apis = match.resolver.context(match.start).resolve("::" + function.owner), upstream.apis(match.project)
    if function.name == "build" and op and op.classes and apis.target.has_lost(op.classes[0].lifetime):
        return  # The whole op is gone, which `missing-api` reports.
    if op and op.classes and not any(each.written_members(match.word) for each in op.lineage):
        slots, lifetime = op.classes[0].slots or (), op.classes[0].lifetime_of
        parts = ", ".join(slot.name for slot in slots if slot.name and apis.target.is_in(lifetime("$" + slot.name)))
        cause = f"`{function.owner}` lost this getter in {apis.when(old.lifetime.stop)}, and its parts are now: {parts}"
        yield error(match.start, cause, match.word)


def _mismatch(match: Match, function: Function, old: Overload) -> Finding:
    def distance(new: Overload) -> int:
        return len(set(new.parameters) ^ set(old.parameters))

    nearest = sorted(_current(match, function), key=distance)[:_OVERLOADS_SHOWN]
    was, now = _spelled(old), " or ".join(map(_spelled, nearest))
    name = f"the builder of `{function.owner}`" if function.name == "build" else f"`{function.owner}::{function.name}`"
    when = upstream.apis(match.project).when(old.lifetime.stop)
    return error(match.start, f"{name} changed in {when}: it took {was}, and takes {now}")


def _spelled(overload: Overload) -> str:
    return f"`({', '.join(each.replace('=', ' = ...') for each in overload.parameters)})`"
