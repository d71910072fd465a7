"""Replaces an expression from a template with holes, moving as little of the user's text as it can."""

import re
from itertools import combinations

from codemods.cpp.patterns.holes import HOLE, Filling, Fillings
from codemods.cpp.patterns.parsing import BadPattern, parse_pattern
from codemods.cpp.sites.effects import may_have_effects
from codemods.cpp.sites.matchers import Match
from codemods.cpp.sites.upstream_names import spell
from codemods.cpp.sites.usage import has_pack, is_macro_parameter, is_postfix, needs_parentheses
from codemods.cpp.text.code import Span
from codemods.cpp.text.editing import replace
from codemods.cpp.text.scopes import Kind
from codemods.cpp.text.syntax import Node
from codemods.engine.edits import Edit
from codemods.engine.language import Language

_STARTS_WITH_RECEIVER = re.compile(rf"{HOLE.pattern}(?:\.|->)")
_MAY_SKIP_AN_OPERAND = re.compile(r"&&|\|\||\?")


class Replacement:
    """The rewrite of one site: the edits, and any reason not to make them."""

    def __init__(self, match: Match, whole: Span, fillings: Fillings, template: str, old_form: str) -> None:
        """`old_form` is the pattern that was matched. It shows in which order the holes were evaluated."""
        self._match = match
        self._code = match.code
        self._whole = whole
        self._fillings = fillings
        self._template = template
        self._old_form = old_form

    def doubt(self) -> str | None:
        """Why the replacement may not do what the code does, as the start of advice."""
        code, fillings = self._code, self._fillings
        holes = list(HOLE.finditer(self._template))
        rests = {hole["name"] for hole in HOLE.finditer(self._old_form) if hole["many"]}
        if any(has_pack(code, each.items) for name, each in fillings.items() if name not in rests):
            return "with the arguments in this pack,"
        if any(not self._is_inside_a_hole(each.start) for each in code.directives_in(*self._whole)):
            return "in each branch of this `#if`,"
        if '"' in self._template and self._is_in_tablegen_string():
            return "in a `[{ }]` block, or with its quotes escaped,"
        operands = (fillings[hole["name"]] for hole in holes if not hole["many"] and not _is_whole_item(hole))
        if any(each.items and code.text[each.span.start] == "{" for each in operands):
            return "give the braces a type, and"
        if self._changes_evaluation([hole["name"] for hole in holes]):
            return "evaluate the arguments and the receiver first, since they may have effects, and"
        return None

    def edits(self, around: tuple[str, str] | None = None) -> list[Edit]:
        """`around` goes before and after the replacement. By default that is parentheses, if it needs them."""
        code, template = self._code, self._without_empty_holes(spell(self._match, self._template))
        opening, closing = around or ("", "")
        if not around and self._needs_parentheses(template):
            opening, closing = "(", ")"
        edits: list[Edit] = []
        text, done, read = opening, self._whole.start, 0
        for hole in HOLE.finditer(template):
            filling = self._fillings[hole["name"]]
            keeps_arrow = filling.is_dereferenced and template.startswith(".", hole.end())
            before, after = self._around(hole, filling, keeps_arrow)
            text += template[read : hole.start()] + before
            if filling.items and filling.span.start >= done:
                edits.append(replace(code, done, filling.span.start, text))
                text, done = "", filling.span.end
            elif filling.items:
                text += code.spelling(*filling.span)
            text += after
            read = hole.end() + 1 if keeps_arrow else hole.end()
        edits.append(replace(code, done, self._whole.end, text + template[read:] + closing))
        if (
            not opening
            and not around
            and code.preceded_by(self._whole.start, "(", ",")
            and not self._is_postfix(template)
        ):
            # A fix to the enclosing call may turn this argument into an operand that needs parentheses.
            # Both fixes then edit the separator, so they are applied in separate rounds.
            separator = code.before(self._whole.start)
            edits.insert(0, Edit(separator, separator + 1, code.text[separator]))
        return edits

    def _is_postfix(self, template: str) -> bool:
        if lone := HOLE.fullmatch(template):
            return self._is_tight(self._fillings[lone["name"]])
        tree = _tree_of(template)
        return tree is not None and is_postfix(tree.code, tree.span)

    def _without_empty_holes(self, template: str) -> str:
        """A `$$$REST` with no arguments takes its comma with it."""
        for hole in HOLE.finditer(template):
            if hole["many"] and not self._fillings[hole["name"]].items:
                name = re.escape(hole[0]) + r"\b"
                template = re.sub(rf",\s*{name}|{name}(?:\s*,\s*)?", "", template)
        return template

    def _needs_parentheses(self, template: str) -> bool:
        if self._is_postfix(template):
            return False
        return needs_parentheses(self._code, self._whole, None if HOLE.fullmatch(template) else _tree_of(template))

    def _is_tight(self, filling: Filling) -> bool:
        """Whether the code needs no parentheses as an operand."""
        if filling.is_dereferenced or not filling.items:
            return False
        return is_postfix(self._code, filling.span) and not is_macro_parameter(self._code, filling.span)

    def _around(self, hole: re.Match[str], filling: Filling, keeps_arrow: bool) -> tuple[str, str]:
        """The text that goes before and after the user's."""
        if keeps_arrow:
            return "", "->" if filling.items else ""
        if filling.is_dereferenced:
            star = "*" if filling.items else "*this"
            is_followed_by_postfix = hole.string.startswith(("->", "(", "[", "++", "--"), hole.end())
            return ("(" + star, ")") if is_followed_by_postfix else (star, "")
        if hole[0] == hole.string or hole["many"] or _is_whole_item(hole) or self._is_tight(filling):
            return "", ""
        return "(", ")"

    def _is_inside_a_hole(self, offset: int) -> bool:
        return any(each.span.start < offset < each.span.end for each in self._fillings.values() if each.items)

    def _is_in_tablegen_string(self) -> bool:
        embedded = self._match.scope.nearest(Kind.EMBEDDED)
        if not embedded or self._code.source.language is not Language.TABLEGEN:
            return False
        return '"' in self._code.spelling(embedded.start, embedded.start + 2)

    def _changes_evaluation(self, used: list[str]) -> bool:
        """Whether code that may have effects is dropped, repeated or made conditional, or two such change places."""
        old = {item for each in self._fillings.values() for item in each.items}
        new = [item for name in used for item in self._fillings[name].items]

        def has_effects(item: Span) -> bool:
            return may_have_effects(self._match, item)

        if any(new.count(item) != 1 and has_effects(item) for item in old):
            return True
        may_skip = [bool(_MAY_SKIP_AN_OPERAND.search(form)) for form in (self._old_form, self._template)]
        if may_skip[0] != may_skip[1] and any(map(has_effects, new[1:])):
            return True
        # A receiver is evaluated before the arguments, which compilers evaluate in either order.
        was_first, is_first = map(self._receiver_in, (self._old_form, self._template))
        swapped = (
            pair
            for pair in combinations(new, 2)
            if pair[0] > pair[1] or (pair[0] in is_first) != (pair[0] in was_first)
        )
        return any(all(map(has_effects, pair)) for pair in swapped)

    def _receiver_in(self, form: str) -> list[Span]:
        receiver = _STARTS_WITH_RECEIVER.match(form)
        return self._fillings[receiver["name"]].items if receiver and receiver["name"] in self._fillings else []


def _tree_of(template: str) -> Node | None:
    """None if the template is not one expression, which a row's `call` need not be."""
    try:
        return parse_pattern(template)
    except BadPattern:
        return None


def _is_whole_item(hole: re.Match[str]) -> bool:
    """Whether no operator of the template applies to the hole."""
    before, after = hole.string[: hole.start()].rstrip(), hole.string[hole.end() :].lstrip()
    is_template_argument = before.endswith(("<", ",")) and after.startswith((">(", ">::", ">{"))
    is_first_template_argument = before.endswith("<") and not before.endswith((" <", "<<")) and after[:1] in ",>"
    return (before[-1:] in "([{," and after[:1] in ")]},") or is_template_argument or is_first_template_argument
