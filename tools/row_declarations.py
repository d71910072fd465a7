"""Compares the old and the new declaration of each row, in the real headers: `python -m tools.row_declarations 22`.

Namespaces, parameter names and what the tables rename do not count as differences.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from codemods import Project, Row, Source, upstream
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.scopes import Kind, Scope
from codemods.tables.derived import as_row, is_proven
from codemods.tables.selection import built_in_rows, moves_of
from tools.mlir_sdk import RELEASES, fetch

_GENERATED = re.compile(r'^#include "([^"]+\.inc)"', re.MULTILINE)
_NOISE = re.compile(r"(?:::)?\b(?:[a-z_]\w*::|LLVM::)+|(?<![\w>])::|\b(?:static|inline|virtual|constexpr|typename)\b")
_NAMED = re.compile(r"(.*[\w>*&.]\s*[\s*&.>])(\w+)")
_FIELD = re.compile(r"\w+(?=\s*(?:;|=[^=]))")
_ENUM = re.compile(r"\benum (?P<scoped>class )?(?P<name>\w+)[^{;]*\{(?P<body>[^}]*)\}")
_PASS = re.compile(r"unique_ptr<\w+Pass(?:<\w*>)?>")  # A pass manager takes any.
_SYNONYMS = {"Optional": "optional", "None": "nullopt", "class": ""}


class Parameter(NamedTuple):
    type: str
    default: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}".strip() + (f" = {self.default}" if self.default else "")


class Form(NamedTuple):
    """One overload, constructor, `build`, field, constant or alias, or the head of a class."""

    role: str
    type: str
    """What it is or returns. A reference can be assigned to."""
    parameters: tuple[Parameter, ...] = ()

    def __str__(self) -> str:
        return f"{self.type} {self.role}({', '.join(map(str, self.parameters))})".strip()

    def stands_in_for(self, old: "Form") -> bool:
        """A new parameter is a difference even if it has a default, since that may not be what the old code did."""
        names, old_names = ([each.name for each in form.parameters] for form in (self, old))
        is_reordered = names != old_names and sorted(names) == sorted(old_names)
        if (self.role, self.type, len(names)) != (old.role, old.type, len(old_names)) or is_reordered:
            return False
        pairs = zip(self.parameters, old.parameters, strict=True)
        return all(new.type == each.type and each.default in ("", new.default) for new, each in pairs)


class Headers:
    """One release's. `synonyms` are applied to each word of a declaration."""

    def __init__(self, release: int, prefix: Path, synonyms: Mapping[str, str]) -> None:
        self._release = release
        self._include = prefix / "include"
        self._synonyms = {**synonyms, **_SYNONYMS}
        self._project = Project([])
        self._sources: dict[Path, Source] = {}

    def homes(self, name: str) -> list[str]:
        """The headers that declare a name. A class's namespace may be left out."""
        namespace, _, word = name.rpartition("::")
        declared = (
            each
            for each in upstream.history_of(self._project).at(self._release).homes_of(word)
            if each.kind in ("class", "other")
        )
        homes = sorted({each.header for each in declared if namespace in ("", each.namespace)})
        if homes or namespace != "llvm":
            return homes
        # The index has none of LLVM's functions.
        files = (path for folder in ("ADT", "Support") for path in (self._include / "llvm" / folder).glob("*.h"))
        return sorted(str(path.relative_to(self._include)) for path in files if self._source(path).holds(word))

    def old_name(self, word: str) -> str:
        """A member's row names its class as the new release does."""
        olds = (old for old, new in self._synonyms.items() if new == word)
        return word if self.homes(word) else next(olds, word)

    def of_name(self, name: str) -> list[Form]:
        *namespace, word = name.split("::")
        forms = [form for scope in self._classes(name) for form in self._of_class(scope)]
        for declarations in self._files(name):
            for declared in declarations.members(word, declarations.outline.at(0).chain[-1]):
                # The passes' generated files have no namespace of their own.
                if declared.scope.path in ((), tuple(namespace)):
                    forms.append(self._form(declared))
        return forms or self._of_enum(name)

    def _of_enum(self, name: str) -> list[Form]:
        """An enum with its enumerators in order, or one enumerator. Only an unscoped one is a number."""
        owner, _, word = name.rpartition("::")
        # The index has no enumerators, and none of LLVM's enums.
        for declarations in (*self._files(name), *self._files(owner), *self._files(f"llvm::{word}")):
            for found in _ENUM.finditer(declarations.code.text) if word in declarations.code.source.words else ():
                kind = "scoped enum" if found["scoped"] else "enum"
                enumerators = re.findall(r"(\w+)[^,]*", found["body"])
                namespace = "::".join(declarations.outline.at(found.start()).path)
                if found["name"] == word and owner.endswith(namespace):
                    return [Form(kind, "", tuple(Parameter(each, "", "") for each in enumerators))]
                if word in enumerators and owner.endswith(found["name"] if found["scoped"] else namespace):
                    return [Form("enumerator", kind)]
        return []

    def of_template(self, word: str) -> list[Form]:
        """A TableGen class with its parameters, or a record."""
        for home in self.homes(f"td::{word}"):
            text = (self._include / home).read_text("latin-1")
            if found := re.search(rf"^(class|def) {word}\b\s*(?:<([^:{{;]*)>)?", text, re.MULTILINE):
                listed = re.findall(r"([\w<>]+) (\w+)(?:\s*=\s*([^,]*))?", found[2] or "")
                return [Form(found[1], "", tuple(Parameter(type, default, name) for type, name, default in listed))]
        return []

    def of_member(self, owner: str, word: str) -> list[Form]:
        """Its own, or else those of its bases."""
        for scope in self._classes(owner):
            if found := scope.code.source.derived(Declarations).members(word, scope):
                return [self._form(each) for each in found]
            if nested := self._class_in(scope.code.source.derived(Declarations), word):
                return list(self._of_class(nested))
        bases = (self._plain(base.partition("<")[0]) for scope in self._classes(owner) for base in scope.bases)
        return [form for base in bases if base != owner for form in self.of_member(base, word)]

    def _source(self, path: Path) -> Source:
        if path not in self._sources:
            self._sources[path] = Source(self._project, "header.h", path.read_text("latin-1"))
        return self._sources[path]

    def _files(self, name: str) -> Iterator[Declarations]:
        for home in self.homes(name):
            header = self._include / home
            generated = _GENERATED.findall(self._source(header).text)
            for path in (
                header,
                *(self._include / each if "/" in each else header.parent / each for each in generated),
            ):
                if path.exists() and self._source(path).holds(name.rpartition("::")[2]):
                    yield self._source(path).derived(Declarations)

    def _classes(self, name: str) -> Iterator[Scope]:
        outer, _, word = name.rpartition("::")
        files = self._files(outer if outer[:1].isupper() else name)
        return filter(None, (self._class_in(declarations, word) for declarations in files))

    @staticmethod
    def _class_in(declarations: Declarations, word: str) -> Scope | None:
        code = declarations.code
        for head in re.finditer(rf"\b(?:class|struct) (?:\S+ )*?{word}\b[^;{{]*\{{", code.text):
            body = declarations.outline.by_start.get(head.end() - 1)
            if body and body.kind is Kind.CLASS and body.name == word:
                return body
        return None

    def _of_class(self, scope: Scope) -> Iterator[Form]:
        code, declarations = scope.code, scope.code.source.derived(Declarations)
        yield Form("class", "", tuple(Parameter("template parameter", "", "") for _ in scope.template_parameters))
        for use in code.words(scope.name, scope.start, scope.end):
            opening = code.after(use + len(scope.name))
            starts_member = code.preceded_by(use, ";", "}", "{", "public:", "explicit")
            if starts_member and code.text[opening] == "(" and declarations.outline.at(use) is scope:
                yield Form("constructor", "", self._parameters(declarations, opening))
        yield from (self._form(each)._replace(role="build") for each in declarations.members("build", scope))
        if scope.name.endswith("Options"):
            words = dict.fromkeys(_FIELD.findall(code.text, scope.start, scope.end))
            fields = (each for word in words for each in declarations.members(word, scope) if each.role == "variable")
            for place, field in enumerate(fields):  # Braces fill the fields in this order.
                yield self._form(field)._replace(role=f"field {place}, {field.name}")

    def _form(self, declared: Declaration) -> Form:
        code, type = declared.code, _PASS.sub("unique_ptr<Pass>", self._plain(declared.type))
        if declared.role == "function":
            declarations = code.source.derived(Declarations)
            return Form("function", type, self._parameters(declarations, code.after(declared.name_end)))
        value = declared.initializer if declared.role == "variable" else None
        return Form(declared.role, f"{type} = {self._plain(code.spelling(*value))}" if value else type)

    def _parameters(self, declarations: Declarations, opening: int) -> tuple[Parameter, ...]:
        code, parameters = declarations.code, []
        for start, end in code.items(opening):
            sign = code.text.find("=", start, end)
            head = code.compact(start, end if sign < 0 else sign)
            named = _NAMED.fullmatch(head)
            type, name = named.groups() if named and named[1].strip() != "const" else (head, "")
            default = "" if sign < 0 else self._plain(code.spelling(code.after(sign + 1), end))
            parameters.append(Parameter(self._plain(type), default, name))
        return tuple(parameters)

    def _plain(self, text: str) -> str:
        text = re.sub(r"\w+", lambda word: self._synonyms.get(word[0], word[0]), _NOISE.sub("", text))
        return re.sub(r"(?<!\w) | (?!\w)", "", " ".join(text.split()))


@cache
def rewriting_rows(release: int) -> list[Row]:
    """Those for C++ names, members and TableGen, with the names that `[namespaces]` covers and the derived names."""
    sections = ("names", "members", "namespaces", "tablegen")
    listed = [row for row in built_in_rows(release, release) if row.section in sections]
    own = {row.old for row in listed}
    # An adaptor's constructors are generated, and change in the same way for every op.
    history = upstream.History.open()
    moves = (each for row in listed for each in moves_of(history, row) if not each.old.endswith("Adaptor"))
    moved = [each for each in moves if each.old not in own]
    own |= {row.old for row in moved}
    renames = (each for each in upstream.listed_renames(history.at(release), "names") if each.position == release)
    derived = [row for row in map(as_row, renames) if is_proven(row) and row.old not in own]
    derived = [row for row in derived if not row.old.endswith("Adaptor")]
    return [row for row in (*listed, *moved, *derived) if row.section != "namespaces" and not row.advice]


def headers_around(release: int, before: Path, now: Path) -> tuple[Headers, Headers]:
    """Those of the release before, in which renamed classes have their new names, and those of this one."""
    classes = (row for row in rewriting_rows(release) if row.section == "names" and row.new and row.word[0].isupper())
    synonyms = {row.word: row.new[0].rpartition("::")[2] for row in classes}
    return Headers(RELEASES[RELEASES.index(release) - 1], before, synonyms), Headers(release, now, synonyms)


def forms_of(row: Row, before: Headers, now: Headers) -> tuple[list[Form], list[Form]]:
    """The old and the new, for a row with `new`."""
    if row.section == "members":
        owner = row.old.rpartition("::")[0]
        return before.of_member(before.old_name(owner), row.word), now.of_member(owner, row.new[0])
    if row.section == "tablegen":
        return before.of_template(row.old) or now.of_template(row.old), now.of_template(row.new[0])
    return before.of_name(row.old), now.of_name(row.new[0].partition("<")[0])


def difference(row: Row, before: Headers, now: Headers) -> str:
    """Empty if each old form that the row takes has a new one that is alike."""
    olds, news = forms_of(row, before, now)
    if (not olds or not news) and row.evidence:
        return ""  # The index covers more headers than this reader.
    if not olds or not news:
        return f"no declaration of the {'new' if olds else 'old'} name was found"
    if row.arguments is not None and "..." not in row.arguments:
        count = len(row.arguments)
        olds = [old for old in olds if count <= len(old.parameters) and all(p.default for p in old.parameters[count:])]
    if row.result:
        news = [new._replace(type=row.result) for new in news]
    lost = dict.fromkeys(old for old in olds if not any(new.stands_in_for(old) for new in news))
    gained = dict.fromkeys(new for new in news if not any(new.stands_in_for(old) for old in olds))
    return "\n".join([*(f"- {each}" for each in lost), *(f"+ {each}" for each in gained)]) if lost else ""


def main(release: int) -> None:
    headers = headers_around(release, fetch(RELEASES[RELEASES.index(release) - 1]), fetch(release))
    for row in rewriting_rows(release):
        if row.new and (found := difference(row, *headers)):
            print(f"{row.old} -> {row.new[0]}\n{found}\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
