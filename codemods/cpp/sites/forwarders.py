"""The project's own function templates that take an op's class and a pack of arguments, such as `createAndInfer`."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.cpp.overloads.expressions import typing_of
from codemods.cpp.semantics.index import Index
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.calls import Call
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.scopes import Outline, Scope
from codemods.cpp.text.signatures import Parameter, parameters_of


class Forwarder(NamedTuple):
    """A template whose last parameter is a pack."""

    body: Scope
    parameters: list[Parameter]

    @property
    def code(self) -> Code:
        """That of the file that defines it."""
        return self.body.code

    @property
    def uses_of_op(self) -> Iterator[Span]:
        """Where the body may build an op of the class that is the first template argument."""
        name = self.body.template_parameters[0]
        for start in self.code.words(name, self.body.start, self.body.end):
            if self.code.followed_by(start + len(name), ">(", "::create("):
                yield Span(start, start + len(name))

    def passed_as(self, inner: list[Span], given: list[Span]) -> list[Span] | None:
        """The caller's arguments behind those of a call in the body. None if one is more than a parameter's name."""
        *fixed, pack = (each.name for each in self.parameters)
        passed = []
        for span in inner:
            text = self.code.compact(*span)
            if text in fixed:
                passed.append(given[fixed.index(text)])
            elif text == f"{pack}..." or (text.startswith("std::forward") and text.endswith(f"({pack})...")):
                passed += given[len(fixed) :]
            else:
                return None
        return passed


def forwarders(match: Match, call: Call) -> Iterator[Forwarder]:
    """Those that the call may be of."""
    for declaration in _declarations(match, call):
        code = declaration.code
        body = code.source.derived(Outline).body_after(code.closing(code.after(declaration.name_end)))
        parameters = parameters_of(body) if body else []
        if body and body.template_parameters and parameters and "..." in parameters[-1].type:
            *fixed, pack = parameters
            forwarder = Forwarder(body, [*fixed, pack._replace(name=code.word_ending_at(pack.span.end - 1))])
            if _may_take(forwarder, match, call.arguments):
                yield forwarder


def _declarations(match: Match, call: Call) -> list[Declaration]:
    holder = match.resolver.holder_of(call)
    if holder:
        bodies = (each.scope for each in holder.declarers(call.name) if each and each.scope and not each.is_upstream)
        found = [each for body in bodies for each in body.code.source.derived(Declarations).members(call.name, body)]
    else:
        found = [] if call.receiver else match.project.derived(Index).globals(call.name, match.code.source)
    return [each for each in found if each.role == "function"]


def _may_take(forwarder: Forwarder, match: Match, arguments: list[Span]) -> bool:
    fixed, outside = forwarder.parameters[:-1], match.typing
    inside = typing_of(forwarder.code.source, outside.api)
    wanted = (inside.written(each.type, forwarder.body.start + 1) for each in fixed)
    return len(fixed) <= len(arguments) and all(map(outside.conversions.fit, map(outside.at, arguments), wanted))
