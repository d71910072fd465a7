"""Lists the functions, methods and op builders of MLIR's that have stopped taking some call."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

from codemods import Project, Source
from codemods.cpp.semantics.classes import Member
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import Kind
from codemods.indexer.names import chosen_passes
from codemods.upstream.signatures import Overload, accepted_kinds
from codemods.upstream.store import Store

Signatures = dict[tuple[str, str], set[tuple[str, ...]]]
"""By class or namespace and name. Each overload is what it returns, and then its parameters."""

_FUNCTION = re.compile(r"\b[a-z]\w*(?=\s*\()")
_USING_MEMBER = re.compile(r"\busing [^;=]*::([a-z]\w*);")
_GENERATED = re.compile(r'^#include "([^"]+\.inc)"', re.MULTILINE)
_HELPER_CLASS = re.compile(r"^(?:class \w+Adaptor(?:Base)?|struct \w+InterfaceTraits)\b[^;\n]*\{.*?^\};", re.M | re.S)
_HELPER_METHOD = re.compile(r"^  static \w+ create\(::mlir::(?:OpBuilder|ImplicitLocOpBuilder) .*;$", re.MULTILINE)
_NOISE = re.compile(r"(?:::)?\b(?:[a-z_]\w*::|LLVM::)+|\b(?:const|static|inline|virtual|constexpr|typename)\b ?|^::")
_GIVES_OPS_MEMBERS = re.compile(r"OpTrait|Op(?:State|Interface)?$")
_UNCALLED = re.compile(r"ODS|Properties|Prop$|Inherent|AttributeName|^(?:fold|parse|print|verify\w*|classof)$")


def read_signatures(prefix: Path) -> Signatures:
    include = (prefix / "include").resolve()
    signatures: Signatures = {}
    project = Project([])
    for path in (include / "mlir").resolve().rglob("*.h"):
        _read(signatures, Source(project, str(path)), (), include)
    return signatures


def _read(signatures: Signatures, source: Source, outer: tuple[str, ...], include: Path) -> None:
    declarations = source.derived(Declarations)
    outline = declarations.outline
    for name in _FUNCTION.finditer(outline.code.text):
        scope = outline.at(name.start())
        path = outer + scope.path
        if path[:1] != ("mlir",) or {"detail", "impl"} & set(path) or _UNCALLED.search(name[0]):
            continue
        found = declarations.at(name.start(), name[0]) if scope.is_namespace or scope.kind is Kind.CLASS else None
        if found and found.role == "function":
            member = Member.of(found)
            generic = {*member.template_parameters, *(scope.template_parameters if scope.kind is Kind.CLASS else ())}
            parameters = member.parameters[2:] if name[0] == "build" else member.parameters
            overload = tuple(_plain(text, generic) for text in (member.type, *parameters))
            signatures.setdefault(("::".join(path), name[0]), set()).add(overload)
    for inherited in _USING_MEMBER.finditer(outline.code.text):  # It brings in overloads that are not listed here.
        if (scope := outline.at(inherited.start())).kind is Kind.CLASS:
            signatures.setdefault(("::".join(outer + scope.path), inherited[1]), set()).add(("auto", "auto..."))
    for included in _GENERATED.finditer(source.text):
        file = include / included[1] if "/" in included[1] else Path(source.path).with_name(included[1])
        text = _HELPER_METHOD.sub(
            "", _HELPER_CLASS.sub("", chosen_passes(Source(source.project, str(file)).text, source.text))
        )
        _read(
            signatures,
            Source(source.project, "generated.inc", text),
            outer + outline.at(included.start()).path,
            include,
        )


def _plain(text: str, template_parameters: set[str]) -> str:
    text = re.sub(r"\w+", lambda word: "auto" if word[0] in template_parameters else word[0], _NOISE.sub("", text))
    return text.replace(" =", "=").strip()


def with_signatures(store: Store, releases: Mapping[int, Signatures]) -> Store:
    """Adds the overloads of each function that any release changed, and the words that each release changed."""
    changed = {now: set(_changed(releases[before], releases[now])) for before, now in pairwise(releases)}
    ever_changed = set().union(*changed.values())
    for release, signatures in releases.items():
        overloads = [
            (" ".join((_word(*key), *key)), "\t".join(each)) for key in ever_changed for each in signatures.get(key, ())
        ]
        words: dict[str, set[str]] = {}
        for owner, name in changed.get(release, ()):
            words.setdefault(owner.rpartition("::")[2], set()).add(_word(owner, name))
        by_owner = [(str(release), " ".join((owner, *sorted(each)))) for owner, each in words.items()]
        store = store.with_rows(release, {"signatures": overloads, "signature_words": by_owner})
    return store


def _word(owner: str, name: str) -> str:
    return owner.rpartition("::")[2] if name in ("build", "get") else name


def _changed(before: Signatures, now: Signatures) -> Iterator[tuple[str, str]]:
    """Also the getters that an op has lost, or that give another kind of thing."""
    ops = {owner for owner, name in now if name == "build"}
    from_traits = {name for owner, name in now if owner not in ops and _GIVES_OPS_MEMBERS.search(owner)}
    for (owner, name), overloads in before.items():
        is_getter = owner in ops and name.startswith("get")
        if successors := now.get((owner, name)):
            if not all(any(_stands_in(new, old, is_getter) for new in successors) for old in overloads):
                yield owner, name
        elif is_getter and (name not in from_traits or _lost_attribute(owner, name, before, now)):
            yield owner, name


def _lost_attribute(op: str, getter: str, before: Signatures, now: Signatures) -> bool:
    return (op, getter + "AttrName") in before and (op, getter + "AttrName") not in now


def _stands_in(new: tuple[str, ...], old: tuple[str, ...], with_result: bool) -> bool:
    """Whether each call of the old overload may also be one of the new."""
    before, now = (Overload(range(0), each[0], each[1:]) for each in (old, new))
    kinds = [next(iter(accepted_kinds(parameter)), None) for parameter in before.parameters]
    fits = all(now.may_take(kinds[:count]) for count in range(len(old)) if before.takes(count))
    return fits and not (with_result and now.gives_other_than(before))
