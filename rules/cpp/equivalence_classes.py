"""Follow the iterators of `llvm::EquivalenceClasses`, which give pointers from 21.

The entries now come in the order of their insertion, and no longer sorted. So the fix is an unsafe one.
They are kept in a `DenseMap`, so a comparator, and an element class with no `DenseMapInfo`, are reported.
"""

import re

from codemods import Change, Edit, Example, Fix, Language, Project, Results, Rule, Source, cpp, error
from codemods.cpp import Match

rule = Rule(
    "equivalence-classes",
    __doc__,
    available=21,
    due=21,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        bool startsWithLeader(llvm::EquivalenceClasses<int> &groups) {
          auto first = groups.begin();
          return first->isLeader();
        }
        """,
        finding="order of insertion",
    ),
)

POINTERS_TO_ENTRIES = Change(
    "equivalence-class-pointers",
    21,
    has="llvm::EquivalenceClasses::erase",
    advice="from 21 `EquivalenceClasses` iterates over pointers to its entries, in the order of insertion and not "
    "sorted: if any order will do, dereference this once more",
)

_ENTRY_MEMBERS = ("isLeader", "getData", "getNext")
_TAKE_AN_ENTRY = ("member_begin", "findLeader")
_NO_COMPARATOR = "from 21 `EquivalenceClasses` takes no comparator: it finds its elements through `llvm::DenseMapInfo`"
_NO_HASH = "from 21 `EquivalenceClasses` hashes its elements: specialize `llvm::DenseMapInfo` for this class"
_SPECIALIZATION = re.compile(r"(?:struct|class)\s+(?:\w*::)*DenseMapInfo\s*<([^{;]*)")


def _may_iterate(source: Source) -> bool:
    is_used = any(map(source.holds, ("isLeader", "member_begin", "findLeader", "EquivalenceClasses")))
    return is_used and source.project.crosses(POINTERS_TO_ENTRIES)


def _is_container(type: cpp.Type | None) -> bool:
    return type is not None and type.is_llvm("EquivalenceClasses")


@rule.on(cpp.Calls(*_ENTRY_MEMBERS, query=cpp.METHOD_CALL, after=".", unreadable=None), when=_may_iterate)
def dereference_receiver(match: Match) -> Results:
    receiver = match["receiver"]
    variable = cpp.local_at(match.code, receiver.span)
    if match.call.through_arrow and _is_iterator(match, variable):
        yield _unsafe(match, cpp.insert(receiver.start, "(*"), cpp.insert(receiver.end, ")"))
    elif not match.call.through_arrow and _is_entry(match, variable):
        yield _unsafe(match, match.replace(receiver.end, match.start, "->"))


@rule.on(cpp.Calls(*_TAKE_AN_ENTRY, unreadable=None), when=_may_iterate)
def dereference_argument(match: Match) -> Results:
    for argument in match.call.arguments[:1]:
        if _is_iterator(match, cpp.local_at(match.code, argument)):
            yield _unsafe(match, cpp.insert(argument.start, "**"))


@rule.on(cpp.Words("EquivalenceClasses", followed_by="<"), when=_may_iterate)
def report_element(match: Match) -> Results:
    code, opening = match.code, match.code.after(match.end)
    if code.closing(opening) < 0 or not _is_container(match.named_type):
        return
    element, *comparator = code.items(opening) or [cpp.Span(opening, opening)]
    if comparator:
        yield error(comparator[0].start, _NO_COMPARATOR)
    elif unhashed := _without_hash(match.project, match.resolver.named_type(element)):
        yield error(element.start, _NO_HASH, unhashed)


def _without_hash(project: Project, type: cpp.Type | None) -> str:
    """The project's class that keeps the type from being a key of a `DenseMap`, or empty."""
    if type is None or type.pointers:
        return ""
    if type.is_llvm("pair"):
        return _without_hash(project, type.argument(0)) or _without_hash(project, type.argument(1))
    is_written = type.is_fully_known and all(each.scope and not each.is_upstream for each in type.lineage)
    has_hash = any(each.name in project.derived(_hashed_names) for each in type.lineage)
    return type.short_name if type.lineage and is_written and not has_hash else ""


def _hashed_names(project: Project) -> set[str]:
    """The words in the heads of the project's specializations of `DenseMapInfo`."""
    sources = project.sources_holding("DenseMapInfo", Language.CPP)
    heads = (head for source in sources for head in _SPECIALIZATION.findall(cpp.code_of(source).text))
    return {word for head in heads for word in cpp.words_in(head)}


def _unsafe(match: Match, *edits: Edit) -> Fix:
    return Fix(*edits, unsafe=POINTERS_TO_ENTRIES.report(match.start))


def _is_iterator(match: Match, variable: cpp.Declaration | None) -> bool:
    value = variable.initializer if variable and variable.role == "variable" else None
    node = cpp.parse_expression(match.code, *value) if value else None
    call = cpp.call_parts(node) if node else None
    return call is not None and call.name == "begin" and _is_container(match.resolver.holder_of(call))


def _is_entry(match: Match, variable: cpp.Declaration | None) -> bool:
    entries = variable.initializer if variable and variable.role == "element" else None
    return entries is not None and _is_container(match.resolver.type_at(entries))
