"""Follows values forwards through the project: into parameters, out of functions, and into attributes.

Functions and attributes are told apart by their names alone, so a value may be said to reach more than it does.
One that is put into a collection may come out as any item or parameter.
"""

from collections.abc import Iterable, Iterator

from codemods.engine.findings import Finding
from codemods.engine.project import Project
from codemods.engine.source import Language
from codemods.python.binding import COMPREHENSIONS
from codemods.python.calls import Call
from codemods.python.matchers import Sites
from codemods.python.modules import is_of_bindings
from codemods.python.nodes import Node
from codemods.python.values import assigned_value, copies_of

_Place = tuple[str, ...]


class Flow:
    def __init__(self, project: Project, origins: Iterable[Node]) -> None:
        self._project = project
        self._reached: set[_Place] = set()
        self._is_collected = False
        seen: set[Node] = set()
        waiting = list(origins)
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                waiting += self._next(node)

    def reaches(self, value: Node) -> bool:
        """For one of `values_of`: a parameter, an item, the result of a call, or an attribute."""
        is_taken_out = (
            value.kind == "Call"
            and value["func"].word in ("get", "next", "pop")
            and not is_of_bindings(value["func"].name)
        )
        if self._is_collected and (is_taken_out or value.kind in ("Name", "Param", "Subscript")):
            return True
        return _place(value) in self._reached

    def _next(self, node: Node) -> Iterator[Node]:
        parent = node.parent
        self._is_collected |= _is_collected(node)
        yield from copies_of(node)
        if parent.kind in ("IfExp", "BooleanOperation") and not node.is_field("test", "IfExp"):
            yield parent
        elif parent.kind == "Return" and (function := node.enclosing("FunctionDef")):
            yield from self._enter(("result", function["name"].text))
        elif parent.kind == "Arg" and parent.parent.kind == "Call":
            for parameter in self._parameters(Call(parent.parent), node):
                self._reached.add(_place(parameter))
                yield from parameter.tree.scopes.uses(parameter, parameter["name"].text)
        for target in (each.get("target") for each in (parent, *parent.all("targets"))):
            if target and target.kind == "Attribute" and assigned_value(target) is node:
                yield from self._enter(("attribute", target.word))

    def _enter(self, place: _Place) -> Iterator[Node]:
        if place not in self._reached:
            self._reached.add(place)
            named = self._named(place[1], rf"{place[1]}\b", "Name", "Attribute")
            yield from (each for node in named for each in (node, node.parent) if _place(each) == place)

    def _parameters(self, call: Call, argument: Node) -> Iterator[Node]:
        word, keyword = call.callee.word, argument.parent.get("keyword")
        if not word or is_of_bindings(call.callee.name):
            return
        for definition in self._named(word, rf"(?:def|class) +{word}\b", "FunctionDef", "ClassDef"):
            constructors = (each.parent for each in definition.tree.named("__init__", definition))
            for function in [definition] if definition.kind == "FunctionDef" else constructors:
                parameters = list(function["params"].descendants("Param")) if function.get("params") else []
                parameters = [each for each in parameters if each["name"].text not in ("self", "cls")]
                if keyword:
                    yield from (each for each in parameters if each["name"].text == keyword.text)
                elif argument in call.positional:
                    yield from parameters[call.positional.index(argument) :][:1]

    def _named(self, word: str, trigger: str, *kinds: str) -> Iterator[Node]:
        return in_project(self._project, Sites(trigger, *kinds), word)


def in_project(project: Project, sites: Sites, text: str) -> Iterator[Node]:
    """The matches in all of the project's files that have the text."""
    sources = (source for source in project.sources(Language.PYTHON) if source.holds(text))
    return (node for source in sources for node in sites.matches(source) if not isinstance(node, Finding))


def _is_collected(node: Node) -> bool:
    parent = node.parent
    if parent.kind == "Arg" and parent.parent.kind == "Call":
        return parent.parent["func"].word in ("add", "append", "insert", "setdefault")
    is_set_as_item = any(each["target"].kind == "Subscript" for each in parent.all("targets"))
    return is_set_as_item or parent.kind in ("Element", "DictElement", "Yield", *COMPREHENSIONS)


def _place(value: Node) -> _Place:
    if value.kind == "Param":
        function = value.parent.parent.get("name")
        return "parameter", value.source.path, function.text if function else "", value["name"].text
    if value.kind == "Call":
        return "result", value["func"].word
    return ("attribute", value.word) if value.kind == "Attribute" else ()
