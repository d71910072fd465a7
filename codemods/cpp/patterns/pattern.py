"""The matcher for a C++ expression with holes."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice

from codemods.cpp.patterns.holes import HOLE, Fillings
from codemods.cpp.patterns.parsing import BadPattern, parse_pattern, walk
from codemods.cpp.patterns.replacement import Replacement
from codemods.cpp.patterns.trees import Comparison
from codemods.cpp.semantics.types import Type
from codemods.cpp.semantics.visibility import may_inherit_unseen
from codemods.cpp.sites.argument_kinds import has_type
from codemods.cpp.sites.matchers import Match, Words, is_declared_here
from codemods.cpp.sites.upstream_names import resolves_to
from codemods.cpp.text.calls import Call, is_named_call, name_parts
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.expressions import UnreadableExpression, ancestors_of
from codemods.cpp.text.syntax import Node, chain_start, parse_expression
from codemods.engine.edits import Fix
from codemods.engine.findings import Finding, warning
from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Source

_LONGEST_NAME = 1000


class PatternMatch(Match):
    """One place where a pattern matches. `match["NAME"]` is the node of a hole, and `match.node` the whole."""

    def __init__(self, node: Node, trigger: Span, fillings: Fillings, pattern: Pattern) -> None:
        parsed = {name: parse_expression(node.code, *each.span) for name, each in fillings.items() if each.items}
        holes = {name: hole for name, hole in parsed.items() if hole}
        super().__init__(node.code, trigger, {"call": node, **holes} if is_named_call(node) else holes)
        self.node = node
        """The whole expression."""
        self.fillings = fillings
        """The code that each hole stands for, by the hole's name."""
        self._pattern = pattern

    def type_of_hole(self, name: str) -> Type | None:
        """The type of what the hole stands for: that of `*p`, where `$X.f()` matched `p->f()`."""
        filling = self.fillings[name]
        if filling.is_implicit_this:
            return self.resolver.this(self.start)
        hole = self.captures.get(name)
        return self.resolver.object_of(hole, filling.is_dereferenced) if hole else None

    def rewrite(self, template: str, span: Span | None = None) -> Fix | Finding:
        """Replaces the match, or a wider `span`. Where that may not keep the meaning, a finding says why."""
        replacement = Replacement(self, span or self.node.span, self.fillings, template, self._pattern.text)
        if doubt := replacement.doubt():
            return warning(self.start, f"{doubt} write `{template}` for `{self._pattern.text}`")
        return Fix(*replacement.edits())


class Pattern:
    """Each expression that has this form, at any depth and in any layout, with its names resolved.

    `types` gives the type that a hole must have. A match with a hole whose type is not known is a warning.
    """

    languages = (Language.CPP, Language.TABLEGEN, Language.PDLL)

    def __init__(self, text: str, types: Mapping[str, str] = {}, *, cure: str = "") -> None:
        """`cure` ends the warning for a hole whose type is not known."""
        self.text = text
        self.types = types
        self._cure = cure or f"change `{text}`"

    @lazy
    def tree(self) -> Node:
        """The parsed pattern."""
        return parse_pattern(self.text)

    @lazy
    def _anchor(self) -> tuple[Node, str, int]:
        """The name that is searched for, as a node and as a word, and how many expressions are around it."""
        names = [(node, name.name, depth) for node, depth in walk(self.tree) if (name := name_parts(node, []))]
        fixed = [each for each in names if not HOLE.fullmatch(each[1])]
        if not fixed:
            raise BadPattern("it needs a name that is no hole, such as a function's")
        return max(fixed, key=lambda each: len(each[1]))

    @lazy
    def _other_words(self) -> set[str]:
        names = (name.name for node, _ in walk(self.tree) if (name := name_parts(node, [])))
        return {name for name in names if not HOLE.fullmatch(name)}

    def check(self) -> None:
        """Raises `BadPattern` if it could never match."""
        holes = {hole["name"] for hole in HOLE.finditer(self.tree.text)}
        if self._anchor and (strangers := self.types.keys() - holes):
            raise BadPattern(f"`types` names `{min(strangers)}`, which is not one of its holes")

    def triggers(self) -> Collection[str]:
        return [self._anchor[1]]

    def matches(self, source: Source) -> Iterator[PatternMatch | Finding]:
        """Each match in the file, and a warning for each place that may be one."""
        if not all(map(source.holds, self._other_words)):
            return
        for word in Words(self._anchor[1]).matches(source):
            if isinstance(word, Match) and (found := self._around(word)):
                yield found

    def match(self, code: Code, span: Span) -> PatternMatch | None:
        """Matches the expression at `span`. None if it differs, or if a hole's type is not known."""
        node = parse_expression(code, *span)
        comparison = self._comparison(code)
        if node is None or not comparison.nodes_agree(self.tree, node):
            return None
        found = self._checked(PatternMatch(node, span, comparison.fillings, self))
        return found if isinstance(found, PatternMatch) else None

    def matches_part_of(self, other: Node) -> bool:
        """Whether it matches anywhere in another pattern's tree. Names are compared by spelling."""

        def is_same_name(wanted: Call, found: Call) -> bool:
            return wanted.qualifier.strip(":") == found.qualifier.strip(":")

        comparisons = (
            (Comparison(self.tree.code, other.code, is_same_name, lambda _: False), node) for node, _ in walk(other)
        )
        return any(comparison.nodes_agree(self.tree, node) for comparison, node in comparisons)

    def _around(self, word: Match) -> PatternMatch | Finding | None:
        code, trigger = word.code, Span(word.start, word.end)
        anchor, _, depth = self._anchor
        if code.followed_by(word.end, "::") or (code.followed_by(word.end, "(") and is_declared_here(code, trigger)):
            return None
        nodes = _name_and_call_at(code, trigger, has_template_arguments=anchor.text.endswith(">"))
        if nodes and not self._comparison(code).nodes_agree(anchor, nodes[0]):
            return None
        try:
            candidates = list(islice(chain(nodes, ancestors_of(nodes[-1])), depth + 1)) if nodes else []
        except UnreadableExpression:
            candidates = []
        if not candidates:
            return warning(word.start, f"this code could not be read: see whether it is `{self.text}`")
        comparison = self._comparison(code)
        if comparison.nodes_agree(self.tree, candidates[-1]) and comparison.names[anchor.end] == candidates[0].end:
            return self._checked(PatternMatch(candidates[-1], trigger, comparison.fillings, self))
        return None

    def _comparison(self, code: Code) -> Comparison:
        def at(name: Call) -> Match:
            start = code.words(name.name, name.start + len(name.qualifier), name.start + _LONGEST_NAME)[0]
            return Match(code, Span(start, start + len(name.name)), {})

        def is_same_name(wanted: Call, found: Call) -> bool:
            return resolves_to(at(found), (*filter(None, wanted.qualifier.split("::")), wanted.name))

        def is_own_member(found: Call) -> bool:
            place = at(found)
            if place.resolver.declarations.local(found.name, found.start):
                return False
            is_declared = place.resolver.owner_declaring(found.name, found.start) is not None
            return is_declared or may_inherit_unseen(place.scope, found.start)

        return Comparison(self.tree.code, code, is_same_name, is_own_member)

    def _checked(self, match: PatternMatch) -> PatternMatch | Finding | None:
        answers = {name: _hole_has_type(match, name, wanted) for name, wanted in self.types.items()}
        if False in answers.values():
            return None
        if unknown := next((name for name, answer in answers.items() if answer is None), None):
            cause = f"the type of `${unknown}` is not known: if it is `{self.types[unknown]}`, {self._cure}"
            return warning(match.start, cause)
        return match


def _name_and_call_at(code: Code, word: Span, has_template_arguments: bool) -> list[Node]:
    """The word with its qualifier or its receiver, then its call if it is called. Empty if it cannot be parsed."""
    start, end = chain_start(code, word.start), word.end
    closing = code.closing(code.after(end)) if code.followed_by(end, "<") else -1
    if closing > 0 and (has_template_arguments or code.followed_by(closing + 1, "(")):
        end = closing + 1
    if start < 0 or code.is_pasted(start):
        return []
    # `a.f<T>` parses only as part of a call.
    call = parse_expression(code, start, code.closing(code.after(end)) + 1) if code.followed_by(end, "(") else None
    if call and (callee := call.field("function")):
        return [callee, call]
    name = parse_expression(code, start, end)
    return [name] if name else []


def _hole_has_type(match: PatternMatch, name: str, wanted: str) -> bool | None:
    """Each item of a `$$$NAME` must have the type. None if one's type is not known."""
    filling = match.fillings[name]
    if len(filling.items) == 1 or filling.is_implicit_this:
        types = [match.type_of_hole(name)]
    else:
        types = [match.resolver.type_at(item) for item in filling.items]
    answers = [has_type(type, wanted) if type else None for type in types]
    if False in answers:
        return False
    return None if None in answers else True
