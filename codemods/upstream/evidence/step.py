"""Two neighbouring APIs, and the questions that every kind of evidence asks about them."""

import re
from collections.abc import Sequence

from codemods.upstream.api import Api
from codemods.upstream.declarations import Declaration
from codemods.upstream.differences import Difference
from codemods.upstream.renames import UNPROVEN, Rename

TYPES = ("class", "enum", "alias")
_NAMED = (*TYPES, "function", "variable", "enumerator")
_HIDDEN = frozenset(("private", "protected", "deleted"))
_INTERNAL = re.compile(r"::(?:\w*detail|impl|python)\b")
_NOISE = re.compile(r"(?:::)?(?:\w+::)+|\bconst\b|\s")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def is_public(declaration: Declaration) -> bool:
    return _HIDDEN.isdisjoint(declaration.specifiers)


def is_current(declarations: Sequence[Declaration]) -> bool:
    """Whether new code may use one of them."""
    return any(is_public(each) and not each.is_deprecated for each in declarations)


def words_of(name: str) -> list[str]:
    """`getFooBar` and `get_foo_bar` have the same."""
    return [word.lower() for word in _WORD.findall(name)]


def qualified(api: Api, scope: str, written: str) -> str:
    """What a name means in a scope. Empty if the API has nothing of that name."""
    parts = [] if written.startswith("::") else scope.split("::")
    candidates = ("::".join((*parts[:length], written.removeprefix("::"))) for length in range(len(parts), -1, -1))
    return next((each for each in candidates if api.look_up(each)), "")


def _is_plain_name(found: Difference) -> bool:
    """Whether users write it as a name. That leaves out operators, constructors, TableGen and LLVM's internals."""
    is_cpp = found.owner.startswith(("mlir", "llvm"))
    is_named = all(each.kind in (*_NAMED, "interface method") for each in (*found.old, *found.new))
    return is_cpp and is_named and found.name.isidentifier() and not _INTERNAL.search(found.owner)


class Step:
    def __init__(self, old: Api, new: Api, found: Sequence[Difference]) -> None:
        self.old, self.new, self.differences = old, new, found
        self.renames: dict[str, Rename] = {}
        """Those found so far, by old name."""
        plain = [each for each in found if _is_plain_name(each)]
        self.added = [each for each in plain if not each.old and is_current(each.new)]
        self._retired = [each for each in plain if _is_retired(each)]
        self._new_words: dict[str, str] = {}
        self._renames_seen = 0

    @property
    def retired(self) -> list[Difference]:
        """The names that this step removed or deprecated, and that have no rename yet."""
        return [each for each in self._retired if each.qualified_name not in self.renames]

    def rename(self, found: Difference, evidence: str, new: str) -> Rename:
        """`new` is a qualified name or a call."""
        is_enumerator = found.old[0].kind == "enumerator"
        if not self.old.is_type(found.owner) or is_enumerator:
            return Rename("names", found.qualified_name, evidence, new)
        return Rename("members", found.qualified_name, evidence, new if "(" in new else new.rpartition("::")[2])

    def successor(self, name: str) -> str:
        """The new name of a type, a function or a namespace, as far as that is proven. Else the name itself."""
        rename = self.renames.get(name)
        return rename.new if rename and rename.evidence not in UNPROVEN else name

    def is_same_type(self, old: str, new: str) -> bool:
        """Whether two types or values are spelled alike, but for namespaces, `const` and the renames so far."""
        if self._renames_seen != len(self.renames):
            self._renames_seen = len(self.renames)
            names = (each for each, rename in self.renames.items() if rename.section == "names")
            self._new_words = {each.rpartition("::")[2]: self.successor(each).rpartition("::")[2] for each in names}
        old, new = _NOISE.sub("", old), _NOISE.sub("", new)
        return new in (old, re.sub(r"\w+", lambda word: self._new_words.get(word[0], word[0]), old))

    def stands_in(self, new: Declaration, old: Declaration) -> bool:
        """Whether each use of the old declaration fits the new one, and has the same type."""
        if new.kind != old.kind or not is_current([new]) or len(new.template) != len(old.template):
            return False
        if not old.header and ("static" in old.specifiers) != ("static" in new.specifiers):
            return False
        if old.kind == "variable" and not self.is_same_type(old.value, new.value):
            return False
        pairs = list(zip(old.parameters, new.parameters, strict=False))
        return (
            self.is_same_type(old.type, new.type)
            and new.takes(len(old.parameters))
            and all(self.is_same_type(before.type, now.type) for before, now in pairs)
            and all(self.is_same_type(before.default, now.default) for before, now in pairs if before.default)
        )

    def covers(self, new: Sequence[Declaration], old: Sequence[Declaration]) -> bool:
        """Whether each public overload has a stand-in."""
        callable = [each for each in old if is_public(each) and each.kind != "interface method"]
        return bool(callable) and all(any(self.stands_in(now, each) for now in new) for each in callable)


def _is_retired(found: Difference) -> bool:
    if not any(map(is_public, found.old)) or any(each.owner != found.owner for each in found.old):
        return False
    if found.old[0].header and found.old[0].kind not in TYPES and len(words_of(found.name)) == 1:
        return False  # A bare `floor` or `Standard` may well be another library's.
    return not found.new or (is_current(found.old) and all(each.is_deprecated for each in found.new))
