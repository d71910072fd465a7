"""Follows values forwards through the project: into parameters, out of functions, and into attributes.

Functions and attributes are told apart by their names alone, so a value may be said to reach more than it does.
With `through_collections`, a collection stands for the values that are put into it.
"""

import re
from collections.abc import Iterable, Iterator

from codemods.engine.findings import Finding
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.python.binding import COMPREHENSIONS
from codemods.python.calls import Call
from codemods.python.matchers import Sites
from codemods.python.modules import is_of_bindings
from codemods.python.nodes import Node
from codemods.python.reaching import reads_reached
from codemods.python.values import assigned_value, copies_of, values_of

_Place = tuple[str, ...]
# Parsing is slow, so the text around a word rules out what it can.
_MAY_BE = {"attribute": r"{0}(?<=[.\s]{0})(?<![^.\s] {0})\b", "result": r"{0}(?<!\w{0})[\s)]*[(#\\]"}


class Flow:
    """The places in a project that the values of some expressions may reach."""

    def __init__(self, project: Project, origins: Iterable[Node], *, through_collections: bool = False) -> None:
        self._through_collections = through_collections
        self._project = project
        self._reached: set[_Place] = set()
        self._entered: set[Node] = set()
        seen: set[Node] = set()
        waiting = list(origins)
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                waiting += self._next(node)

    def reaches(self, value: Node) -> bool:
        """Whether an origin may reach a result of `values_of`: a parameter, an item, a call or an attribute."""
        return _place(value) in self._reached

    def _next(self, node: Node) -> Iterator[Node]:
        parent = node.parent
        yield from copies_of(node)
        if self._through_collections:
            yield from _collections_of(node)
            for item in _items_of(node):
                self._reached.add(_place(item))
                if item.kind == "Name":
                    yield from reads_reached(item)
                else:
                    yield item
        if parent.kind in ("IfExp", "BooleanOperation") and not node.is_field("test", "IfExp"):
            yield parent
        elif parent.kind == "Return" and (function := node.enclosing("FunctionDef")):
            yield from self._enter(("result", function["name"].text))
        elif parent.kind == "Arg" and parent.parent.kind == "Call":
            for parameter in self._parameters(Call(parent.parent), node):
                if parameter not in self._entered:
                    self._entered.add(parameter)
                    self._reached.add(_place(parameter))
                    yield from parameter.tree.scopes.uses(parameter, parameter["name"].text)
        for target in (each.get("target") for each in (parent, *parent.all("targets"))):
            if target and target.kind == "Attribute" and assigned_value(target) is node:
                yield from self._enter(("attribute", target.word))

    def _enter(self, place: _Place) -> Iterator[Node]:
        if place not in self._reached:
            self._reached.add(place)
            kind, word = place
            named = in_project(self._project, Sites(_MAY_BE[kind].format(word), "Name", "Attribute"), word)
            yield from (each for node in named for each in (node, node.parent) if _place(each) == place)

    def _parameters(self, call: Call, argument: Node) -> Iterator[Node]:
        word, keyword = call.callee.word, argument.parent.get("keyword")
        if not word or is_of_bindings(call.callee.name):
            return
        for parameters in self._project.derived_for(_parameter_lists, word):
            if keyword:
                yield from (each for each in parameters if each["name"].text == keyword.text)
            elif argument in call.positional:
                yield from parameters[call.positional.index(argument) :][:1]


def _parameter_lists(project: Project, word: str) -> list[list[Node]]:
    """Those of each function of this name, and of the constructors of each class of this name."""
    sites = Sites(rf"(?:def|class) +{word}\b", "FunctionDef", "ClassDef")
    lists = []
    for definition in _matches(sites, project.derived(_definers).get(word, ())):
        constructors = (each.parent for each in definition.tree.named("__init__", definition))
        for function in [definition] if definition.kind == "FunctionDef" else constructors:
            parameters = function["params"].descendants("Param") if function.get("params") else ()
            lists.append([each for each in parameters if each["name"].text not in ("self", "cls")])
    return lists


def _definers(project: Project) -> dict[str, list[Source]]:
    """By name, the files that may define a function or a class."""
    definers: dict[str, list[Source]] = {}
    for source in project.sources(Language.PYTHON):
        for name in {*re.findall(r"def +(\w+)", source.text), *re.findall(r"class +(\w+)", source.text)}:
            definers.setdefault(name, []).append(source)
    return definers


def in_project(project: Project, sites: Sites, text: str) -> Iterator[Node]:
    """The matches of `sites` in each of the project's Python files that contains `text`."""
    return _matches(sites, project.sources_holding(text, Language.PYTHON))


def _matches(sites: Sites, sources: Iterable[Source]) -> Iterator[Node]:
    return (node for source in sources for node in sites.matches(source) if not isinstance(node, Finding))


def _collections_of(node: Node) -> list[Node]:
    parent = node.parent
    if parent.kind in ("Element", "DictElement"):
        return [parent.parent]
    if parent.kind in COMPREHENSIONS:
        return [parent]
    receivers = [each["target"]["value"] for each in parent.all("targets") if each["target"].kind == "Subscript"]
    callee = parent.parent.get("func") if parent.kind == "Arg" else None
    if callee and callee.kind == "Attribute" and callee.word in ("add", "append", "insert"):
        receivers.append(callee["value"])
    return [value for receiver in receivers for value in values_of(receiver)]


def _items_of(collection: Node) -> list[Node]:
    parent = collection.parent
    if collection.is_field("iter", "For", "CompFor"):
        return [each for each in (parent["target"], *parent["target"].descendants("Name")) if each.kind == "Name"]
    if collection.is_field("value", "Attribute") and parent.word in ("get", "items", "pop", "values"):
        return [parent.parent] if parent.is_field("func", "Call") else []
    return [parent] if collection.is_field("value", "Subscript") else []


def _place(value: Node) -> _Place:
    if value.kind == "Param":
        function = value.parent.parent.get("name")
        return "parameter", value.source.path, function.text if function else "", value["name"].text
    is_looked_up = value.kind == "Call" and value["func"].word in ("get", "items", "pop", "values")
    if is_looked_up or value.kind in ("Name", "Subscript"):
        function = value.enclosing("FunctionDef")
        return "item", value.source.path, function["name"].text if function else "", value.text
    if value.kind == "Call":
        return "result", value["func"].word
    return ("attribute", value.word) if value.kind == "Attribute" else ()
