"""All that one LLVM offers."""

import re
from collections.abc import Iterator, Mapping, Set
from sys import intern
from typing import NamedTuple

from codemods.engine.memo import lazy
from codemods.upstream.brackets import flattened, split_list
from codemods.upstream.declarations import Declaration
from codemods.upstream.store import Rows, Store

_MAX_INHERITANCE_DEPTH = 12
_LOOK_UPS_WORTH_A_LIST = 3000
_ARGUMENTS = re.compile(r"<#*>")


class Home(NamedTuple):
    """A header that declares a name at namespace level."""

    lifetime: range
    namespace: str
    """`td` for a TableGen class or record."""
    kind: str
    """`class`, `forward`, `using` or `other`."""
    header: str


def homes_in(store: Store, word: str) -> list[Home]:
    return [Home(row.lifetime, *row.value.split()) for row in store.rows("names", word)]


class Api:
    """It never changes. `codemods.indexer.read_api` reads one from a folder, and a `History` holds several."""

    def __init__(self, name: str, store: Store, position: int, release: int | None = None) -> None:
        self.name = name
        """For messages: a release's number, or whatever the user called it."""
        self.release = release
        """None for an LLVM that was read from a folder."""
        self.store = store
        self.position = position
        """Its place among the APIs of its history, in the units of their lifetimes."""
        self._homes: dict[str, list[Home]] = {}
        self._includes: dict[str, frozenset[str]] = {}
        self._reachable: dict[str, frozenset[str]] = {}
        self._words_asked = 0
        self._ancestors: dict[str, list[str]] = {}

    @staticmethod
    def of(name: str, tables: Mapping[str, Rows]) -> "Api":
        return Api(name, Store().with_rows(0, tables), 0)

    def __repr__(self) -> str:
        return f"Api({self.name!r})"

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Api, (self.name, self.store, self.position, self.release)

    def is_in(self, lifetime: range) -> bool:
        return self.position in lifetime

    def has_lost(self, lifetime: range) -> bool:
        """Whether the lifetime ended before this API."""
        return bool(lifetime) and lifetime.stop <= self.position

    def has(self, name: str) -> bool:
        """Whether it has a header, a library, or anything for which `look_up` finds a declaration.

        One overload is named with its parameters' types: `llvm::ArrayRef::ArrayRef(std::nullopt_t)`.
        """
        if name.endswith(")"):
            function, _, types = name[:-1].partition("(")
            return any(", ".join(each.type for each in one.parameters) == types for one in self.look_up(function))
        if "/" in name:
            return bool(self.values("headers", name))
        return bool(self.look_up(name) or self.values("libraries", name))

    def look_up(self, qualified_name: str) -> list[Declaration]:
        """The declarations of `mlir::IRMapping`, `mlirTypeEqual`, `td::Pure`, `op::arith.addi` or `pass::cse`.

        A member may be inherited, and is then given with the base class as its owner.
        """
        owner, _, name = qualified_name.removeprefix("::").rpartition("::")
        return self.members(owner, name)

    def declarations(self, owner: str, name: str) -> list[Declaration]:
        """The overloads that the namespace or class declares itself."""
        return [each for lifetime, each in self.store.declarations(f"{owner} {name}") if self.position in lifetime]

    def is_type(self, qualified_name: str) -> bool:
        """Whether it is a class, an enum or an alias."""
        owner, _, name = qualified_name.rpartition("::")
        return any(each.kind in ("class", "enum", "alias", "using") for each in self.declarations(owner, name))

    def declared_in(self, owner: str) -> list[Declaration]:
        """All that a namespace or class declares itself."""
        return [Declaration.of_row(*row) for row in self.store.at(self.position, "declarations", owner + " ")]

    def members(self, owner: str, name: str) -> list[Declaration]:
        """The overloads in the nearest of the class and its bases that has the name, and those that `using` adds."""
        found = self.declarations(owner, name)
        if found and found[-1].kind != "using":  # Most need no search through the bases.
            return found
        found = []
        for each in (owner, *self.ancestors(owner)):
            declared = self.declarations(each, name)
            found += [one for one in declared if one.kind != "using" or one.header]
            if declared and not any(one.kind == "using" and not one.header for one in declared):
                break
        return found

    def ancestors(self, class_name: str) -> list[str]:
        """The qualified names of its public bases and theirs, depth first. Those of an op include its traits."""
        if class_name not in self._ancestors:
            self._ancestors[class_name] = []  # A cycle ends here.
            if self.is_type(class_name):
                found = dict.fromkeys(self._lineage(class_name, "", 0))
                self._ancestors[class_name] = [each for each in found if each != class_name]
        return self._ancestors[class_name]

    def _lineage(self, type: str, scope: str, depth: int) -> Iterator[str]:
        """The class that a type names, and its ancestors. A base may be one of the template arguments."""
        definition, arguments = self._class_named(type, scope)
        if not definition or depth > _MAX_INHERITANCE_DEPTH:
            return
        if definition.kind == "class":
            yield definition.qualified_name
            bases = [each.type for each in definition.parameters]
        else:
            bases = [definition.type]
        if definition.owner == "td":
            bases = [f"td::{each}" for each in split_list(definition.type)]
        for base in bases:
            for each in _substituted(base, definition, arguments):
                yield from self._lineage(each, definition.owner, depth + 1)

    def _class_named(self, type: str, scope: str) -> tuple[Declaration | None, list[str]]:
        flat = flattened(type)
        arguments = split_list(type[flat.rindex("<") + 1 : -1]) if flat.endswith(">") and "<" in flat else []
        name = _ARGUMENTS.sub("", flat)
        for prefix in ("mlir::", "", "llvm::", scope + "::"):
            owner, _, word = (prefix + name).rpartition("::")
            found = self.members(owner, word)
            if definition := next((each for each in found if each.kind in ("class", "alias", "using")), None):
                return definition, arguments
        return None, []

    @lazy
    def mnemonics(self) -> dict[str, str]:
        """Each op's, by the qualified name of its class."""
        return {f"mlir::{each.type}": each.name for each in self.declared_in("op")}

    def homes_of(self, word: str) -> list[Home]:
        if word not in self._homes:
            self._homes[word] = [each for each in homes_in(self.store, word) if self.position in each.lifetime]
        return self._homes[word]

    def names_among(self, words: Set[str]) -> set[str]:
        """The words that have a home. After many look-ups, it is quicker to list all the names."""
        self._words_asked += len(words)
        if self._words_asked > _LOOK_UPS_WORTH_A_LIST:
            return self._names.intersection(words)
        return {word for word in words if self.homes_of(word)}

    @lazy
    def _names(self) -> set[str]:
        return self.store.keys_at(self.position, "names")

    def reachable_headers(self, header: str) -> frozenset[str]:
        """The header and those that it includes, directly or not."""
        if header not in self._reachable:
            reached, queue = {header}, [header]
            for current in queue:
                new = self.direct_includes(current) - reached
                reached |= new
                queue += new
            self._reachable[header] = frozenset(reached)
        return self._reachable[header]

    def direct_includes(self, header: str) -> frozenset[str]:
        if header not in self._includes:
            names = (name for value in self.values("headers", header) for name in value.split())
            self._includes[header] = frozenset(map(intern, names))
        return self._includes[header]

    @lazy
    def unread_headers(self) -> dict[str, str]:
        """Those that could not be read in full, each with the reason. What they declare is unknown."""
        return dict(self.store.at(self.position, "unread"))

    def lost_names(self) -> set[str]:
        """The names that this API, or one before it, took out of some namespace."""
        return self.store.keys_at(self.position, "lost_names")

    @lazy
    def lost_methods(self) -> dict[str, bool]:
        """The rare method names that some class has lost by this API, and whether any header still has the word."""
        return {name: bool(is_used) for name, is_used in self.store.at(self.position, "lost_methods")}

    def values(self, table: str, key: str) -> list[str]:
        return [value for _, value in self.store.at(self.position, table, key + "\t")]


def _substituted(base: str, template: Declaration, arguments: list[str]) -> list[str]:
    """The base with the template's arguments filled in. A pack expansion gives one base for each argument."""
    given = {each.name: each.default for each in template.template if each.default}
    given.update((each.name, argument) for each, argument in zip(template.template, arguments, strict=False))
    if template.template and template.template[-1].is_pack:
        pack, packed = template.template[-1].name, arguments[len(template.template) - 1 :]
        if re.fullmatch(rf"{pack}\b.*\.\.\.", base):
            return packed
        base = base.replace(f"{pack}...", pack) if packed else base.replace(f", {pack}...", "")
        given[pack] = ", ".join(packed)
    return [re.sub(r"(?<![\w:])\w+", lambda word: given.get(word[0], word[0]), base)]
