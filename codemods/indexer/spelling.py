"""Gives each type one spelling, whatever namespace it was written in: the shortest that works in `namespace mlir`."""

import re
from collections.abc import Iterable

from codemods.indexer.statements import parameter
from codemods.upstream.brackets import split_list
from codemods.upstream.declarations import Declaration, Parameter

_NAME_OR_LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![\w>:.])(::)?([A-Za-z_]\w*)((?:::\w+)*)')
_NOISE = re.compile(r"\b(?:typename|struct|class|enum|template) ")
_SIGILS = re.compile(r" ?([*&]+) ?")
_CALLBACK_PARAMETERS = re.compile(r"(?<!decltype) ?\(([^()]* [^()]*)\)(?=>|$)")
_NAMES_A_TYPE = ("class", "forward", "enum", "alias", "using")


class Speller:
    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self._known: set[str] = {"std"}
        """The qualified names of types and namespaces."""
        self._imports: dict[str, str] = {}
        for each in declarations:
            # MLIR takes over some of LLVM's templates with an alias of the same name.
            is_takeover = each.kind == "alias" and each.type.startswith(f"llvm::{each.name}<")
            if each.header and (each.kind == "using" or is_takeover):
                self._imports[each.qualified_name] = each.type.removeprefix("::").partition("<")[0]
            if each.kind in _NAMES_A_TYPE and (each.kind != "using" or each.header):
                self._known.add(each.qualified_name)
            owner = each.owner
            while owner and owner not in self._known:
                self._known.add(owner)
                owner = owner.rpartition("::")[0]
        self._spelled: dict[tuple[str, str], str] = {}
        self._tidied: dict[str, str] = {}

    def respelled(self, declaration: Declaration) -> Declaration:
        scope = declaration.owner
        if declaration.kind in ("using", "alias") and declaration.qualified_name in self._imports:
            return declaration._replace(type=declaration.type.removeprefix("::"))
        parameters = tuple(
            Parameter(self.type(type, scope), name, default and self._names(default, scope), role)
            for type, name, default, role in declaration.parameters
        )
        type = self.type(declaration.type, scope)
        name = f"operator {type}" if declaration.name == f"operator {declaration.type}" else declaration.name
        value = self._names(declaration.value, scope) if declaration.kind == "variable" else declaration.value
        return declaration._replace(name=name, type=type, parameters=parameters, value=value)

    def type(self, text: str, scope: str) -> str:
        if text not in self._tidied:
            self._tidied[text] = _tidy(text)
        return self._names(self._tidied[text], scope).replace("TypedValue<Type>", "Value")  # It is an alias for that.

    def _names(self, text: str, scope: str) -> str:
        # Generated code qualifies every name in full, so the scope makes no difference to it.
        key = text, "" if text.startswith("::") and "<" not in text else scope
        if key not in self._spelled:
            self._spelled[key] = _NAME_OR_LITERAL.sub(lambda found: self._name(found, scope), text)
        return self._spelled[key]

    def _name(self, found: re.Match[str], scope: str) -> str:
        is_global, first, rest = found.groups()
        if not first:
            return found[0]
        outer = "" if is_global else scope
        while outer and f"{outer}::{first}" not in self._known:
            outer = outer.rpartition("::")[0]
        name = f"{outer}::{first}{rest}" if outer else first + rest
        if self._imports.get(name, "").startswith(("llvm::", "mlir::", "std::")):
            name = self._imports[name]
        root, _, inside = name.partition("::")
        if root == "mlir" or (root == "llvm" and f"mlir::{inside.partition('::')[0]}" in self._imports):
            return inside or name
        return name


def _tidy(type: str) -> str:
    """`const Foo&` and `struct Foo const &` are `const Foo &`."""
    type = re.sub(r"(?<=\w<) | (?=>(?! [\d(]))", "", _NOISE.sub("", " ".join(type.split())))
    type = _CALLBACK_PARAMETERS.sub(_without_names, type)
    type = re.sub(r", ?", ", ", _SIGILS.sub(r" \1", type)).replace(" ...", "...").replace("( ", "(")
    return re.sub(r"^([\w:]+) const\b", r"const \1", type)


def _without_names(parameters: re.Match[str]) -> str:
    return f"({', '.join(parameter(each).type for each in split_list(parameters[1]))})"
