"""What a rule can match in C++, wherever it sits: source files, macro bodies and TableGen.

A trigger is a word in masked code. Only the expression or signature around it is parsed, and handed to the rule's
tree-sitter query. A trigger that cannot be parsed is a finding.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from functools import cache
from itertools import chain

from codemods.cpp.overloads.expressions import Typing, typing_of
from codemods.cpp.semantics.resolver import Resolver
from codemods.cpp.semantics.types import Type
from codemods.cpp.text import editing
from codemods.cpp.text.calls import NAME_KINDS, Call, call_parts, is_named_call, name_parts
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.expressions import UnreadableExpression, ancestors_of
from codemods.cpp.text.names import Name
from codemods.cpp.text.scopes import Outline, Scope
from codemods.cpp.text.signatures import Signature, signature_at
from codemods.cpp.text.syntax import Node, chain_start, parse_expression, parse_in_full, parse_signature
from codemods.engine.edits import Edit
from codemods.engine.findings import Finding, Severity
from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.engine.search import WORD_CHARACTERS
from codemods.preprocessor.includes import Include, includes_in
from codemods.upstream import target_api


class Match:
    """One place that a matcher found: the word that triggered it, and the nodes that its query captured."""

    def __init__(self, code: Code, trigger: Span, captures: Mapping[str, Node]) -> None:
        self.code = code
        self.start, self.end = trigger
        """Where the matched word starts and ends."""
        self.captures = captures

    def __getitem__(self, capture: str) -> Node:
        return self.captures[capture]

    @lazy
    def word(self) -> str:
        """The matched word."""
        return self.code.spelling(self.start, self.end)

    @property
    def name(self) -> Name:
        """The matched word, for questions about its role."""
        return Name(self.code, self.start, self.end)

    @property
    def signature(self) -> Signature | None:
        """The head of the function that the word names. None if no parentheses follow the word."""
        return signature_at(self.name)

    @property
    def project(self) -> Project:
        """The project that the file belongs to."""
        return self.code.source.project

    @lazy
    def resolver(self) -> Resolver:
        """Finds declarations and types in this file."""
        return self.code.source.derived(Resolver)

    @property
    def typing(self) -> Typing:
        """The exact types in this file, on the run's target."""
        return typing_of(self.code.source, target_api(self.project))

    @lazy
    def scope(self) -> Scope:
        """The innermost scope around the word."""
        return self.resolver.outline.at(self.start)

    @lazy
    def name_start(self) -> int:
        """Where the word starts, with its qualifier."""
        return self.code.name_start(self.end - 1)

    @lazy
    def qualifier(self) -> str:
        """What qualifies the word, such as `::llvm::`, or empty."""
        return "".join(self.code.text[self.name_start : self.start].split())

    @property
    def named_type(self) -> Type | None:
        """The type that the word names, with its qualifier."""
        return self.resolver.named_type(Span(self.name_start, self.end))

    @lazy
    def call(self) -> Call:
        """The parts of the node captured as `@call`."""
        parts = call_parts(self["call"]) or name_parts(self["call"], [])
        assert parts
        return parts

    @lazy
    def holder(self) -> Type | None:
        """The object or class that `call` is made on."""
        return self.resolver.holder_of(self.call)

    @lazy
    def body(self) -> Scope | None:
        """The body of the function that is defined here."""
        return self.resolver.outline.body_after(self.code.closing(self.code.after(self.end)))

    @property
    def declaring_class(self) -> Type | None:
        """The class of the method that is declared or defined here."""
        return self.resolver.this(self.body.start + 1 if self.body else self.start)

    def rename(self, name: str) -> Edit:
        """Replaces the word, and keeps its qualifier."""
        return Edit(self.start, self.end, name)

    def type_of(self, node: Node | None) -> Type | None:
        """The static type of an expression, or None if it is not known."""
        return self.resolver.type_of(node)

    def replace(self, start: int, end: int, text: str) -> Edit:
        """Replaces a range of the file, and keeps the comments in it."""
        return editing.replace(self.code, start, end, text)


Vocabulary = Callable[[Project], Set[str]]

# Each distinct query takes milliseconds to compile, so rules share these where they can.
METHOD_CALL = "(call_expression function: (field_expression argument: (_) @receiver) arguments: (_) @arguments) @call"
STATIC_CALL = "(call_expression function: (qualified_identifier) @callee arguments: (_) @arguments) @call"


# A comment, a line continuation or a TableGen paste, which masking would take out of the way.
_UNCLEAR = r'(?:[<:(][^;(){}]*?(?:\(\s*)?)?(?:/[/*]|\\|"\s*["#])'


@cache
def _follower(pattern: str) -> Callable[[str, int], object]:
    return re.compile(rf"\s*(?:{pattern})", re.ASCII).match


class Words:
    """Each of these words in code, where the text after it matches `followed_by`. Nothing is parsed."""

    def __init__(
        self,
        *words: str,
        among: Vocabulary | None = None,
        among_file: Callable[[Source], Set[str]] | None = None,
        followed_by: str = "",
        after: str = "",
        languages: Collection[Language] = (Language.CPP, Language.TABLEGEN, Language.PDLL),
    ) -> None:
        """`among` gives more words for a project, and `among_file` for a file.

        `after` is what must stand before the word: a qualifier such as `MemRefType::`, `::` for any, or `.` for `.`
        and `->`.
        """
        self.languages = languages
        self._words = words
        self._vocabulary = among
        self._of_file = among_file
        self._after = after
        self._follows = followed_by

    def triggers(self) -> Collection[str]:
        return () if self._vocabulary or self._of_file else self._words

    def matches(self, source: Source) -> Iterator[Match | Finding]:
        if self._after.endswith("::") and not source.holds(self._after[:-2]):
            return
        words = [word for word in self._words if source.holds(word)]
        if words and not source.has_derived(Code):
            words = [word for word in words if self._may_be_in(source, word)]
        if self._vocabulary and (vocabulary := source.project.derived(self._vocabulary)):
            words += source.words & vocabulary
        if self._of_file:
            words += self._of_file(source)
        if not words:
            return
        code, follows = source.derived(Code), _follower(self._follows)
        for start, end in sorted([(at, at + len(word)) for word in words for at in code.words(word)]):
            if follows(code.text, end) and (not self._after or self._is_after(code, start)):
                yield from self._around(code, Span(start, end))

    def _may_be_in(self, source: Source, word: str) -> bool:
        """Rules most files out by their plain text, which saves masking them."""
        follows = _follower(f"{self._follows}|{_UNCLEAR}")
        return any(follows(source.text, at + len(word)) for at in source.offsets_of(word))

    def _is_after(self, code: Code, start: int) -> bool:
        if self._after == ".":
            last = code.before(start)
            return code.preceded_by(start, "->") or (code.text[last] == "." and not code.preceded_by(last, "{", ","))
        if self._after == "::":
            return code.preceded_by(start, "::")
        return code.preceded_by(start, "::") and code.word_before(code.before(start) - 1) + "::" == self._after

    def _around(self, code: Code, trigger: Span) -> Iterator[Match | Finding]:
        yield Match(code, trigger, {})


class FreeNames(Words):
    """Like `Words`, without the members that follow `.` or `->`."""

    def _around(self, code: Code, trigger: Span) -> Iterator[Match | Finding]:
        if not code.source.derived(Outline).is_member_access(trigger.start):
            yield Match(code, trigger, {})


class Calls(Words):
    """Each call of one of these names that the query matches, from the start of its receiver on."""

    def __init__(
        self,
        *words: str,
        query: str | None = None,
        among: Vocabulary | None = None,
        among_file: Callable[[Source], Set[str]] | None = None,
        followed_by: str = "[<(]",
        after: str = "",
        unreadable: Severity | None = "error",
    ) -> None:
        """`unreadable` is the severity of the finding for a call that cannot be parsed. With None there is none."""
        super().__init__(*words, among=among, among_file=among_file, followed_by=followed_by, after=after)
        self._query = query
        self._severity = unreadable
        self._is_deep = query is not None and _is_deep(query)

    def _around(self, code: Code, trigger: Span) -> Iterator[Match | Finding]:
        opening = _parenthesis_after(code, trigger.end)
        if opening >= 0 and is_declared_here(code, trigger):
            return
        start, end = chain_start(code, trigger.start), code.closing(opening) + 1 if opening >= 0 else 0
        is_whole = 0 <= start < end and not code.is_pasted(start) and not code.directives_in(start, opening)
        call = parse_expression(code, start, end) if is_whole else None
        if call is None or not is_named_call(call):
            cause = f"this use of `{code.text[slice(*trigger)]}` could not be read as a call: check it by hand"
            if self._severity:
                yield Finding(self._severity, trigger.start, cause)
        elif not self._query:
            yield Match(code, trigger, {"call": call, "callee": call["function"], "arguments": call["arguments"]})
        elif not self._is_deep and (captures := call.captures(self._query)) is not None:
            yield Match(code, trigger, captures)
        elif self._is_deep:
            yield from self._matched_in_full(call, trigger, self._query)

    def _matched_in_full(self, call: Node, trigger: Span, query: str) -> Iterator[Match | Finding]:
        """Tries the query on the call, with its arguments parsed, and then on each expression around it."""
        code, own = call.code, (call.span, call["function"].span, trigger)
        try:
            for node in chain([call], ancestors_of(call)):
                if not (whole := parse_in_full(code, *node.span)):
                    raise UnreadableExpression
                for captures in whole.all_captures(query):
                    if node is call or any(each.span in own for each in captures.values()):
                        yield Match(code, trigger, {"call": call, **captures})
                        return
        except UnreadableExpression:
            yield Finding(
                "warning", trigger.start, "the expression around this call could not be read: check it by hand"
            )


def _is_deep(query: str) -> bool:
    """Whether the query needs more than the call with its arguments left out. Refuses one that could never match."""
    plain = re.sub(r";.*|\"(?:[^\"\\]|\\.)*\"", "", query)
    root = re.search(r"\w+", plain)
    if not root or not root[0].endswith(("_", "expression")):
        raise ValueError("a query of `Calls` must start at an expression, such as `(call_expression ...)`")
    if root[0] != "call_expression" and "@" not in plain:
        raise ValueError("a query that starts outside the call must capture the call or its name")
    looks_inside = re.search(r"#|_list\s*[^\s)]|arguments:\s*\(_\s*[^\s)]|lambda|string", plain)
    return root[0] != "call_expression" or plain.count("call_expression") > 1 or looks_inside is not None


class Members(Words):
    """Each use of a member of one of these names, called or not, as `@call`. A declaration has no captures."""

    def _around(self, code: Code, trigger: Span) -> Iterator[Match | Finding]:
        opening = _parenthesis_after(code, trigger.end)
        if opening >= 0 and is_declared_here(code, trigger):
            yield Match(code, trigger, {})
            return
        start, end = chain_start(code, trigger.start), code.closing(opening) + 1 if opening >= 0 else trigger.end
        use = parse_expression(code, start, end) if 0 <= start < end and not code.is_pasted(start) else None
        if use and (is_named_call(use) or use.kind in NAME_KINDS):
            yield Match(code, trigger, {"call": use})
        else:
            cause = f"this use of `{code.text[slice(*trigger)]}` could not be read: check it by hand"
            yield Finding("warning", trigger.start, cause)


class Signatures(Words):
    """Each declaration or definition of a function of one of these names that the query matches."""

    def __init__(self, *words: str, query: str) -> None:
        super().__init__(*words, followed_by=r"\(")
        if not re.match(r"(?:[\s(\[]|;.*)*(?:function_declarator|_)\b", query):
            raise ValueError("a query of `Signatures` must start at `(function_declarator ...)`")
        self._query = query

    def _around(self, code: Code, trigger: Span) -> Iterator[Match | Finding]:
        if not is_declared_here(code, trigger):
            return
        signature = parse_signature(code, code.name_start(trigger.end - 1), code.closing(code.after(trigger.end)) + 1)
        if signature is None:
            cause = f"this signature of `{code.text[slice(*trigger)]}` could not be read: check it by hand"
            yield Finding("error", trigger.start, cause)
        elif (captures := signature.captures(self._query)) is not None:
            yield Match(code, trigger, captures)


class InStrings:
    """Each of these texts inside a C++ string literal. `among` gives more texts for a project."""

    languages = (Language.CPP, Language.TABLEGEN)

    def __init__(self, *texts: str, among: Vocabulary | None = None) -> None:
        self._texts = texts
        self._vocabulary = among

    def matches(self, source: Source) -> Iterator[Match]:
        for text in (*self._texts, *(source.project.derived(self._vocabulary) if self._vocabulary else ())):
            if not source.holds(text):
                continue
            for found in _standing_alone(text).finditer(source.text):
                if source.derived(Code).is_in_string(found.start()):
                    yield Match(source.derived(Code), Span(*found.span()), {})


@cache
def _standing_alone(text: str) -> re.Pattern[str]:
    literal = re.escape(text)
    starts_a_word = rf"(?<![\w.]{literal})" if text[0].isalnum() else ""
    ends_a_word = r"\b" if text[-1].isalnum() else ""
    return re.compile(literal + starts_a_word + ends_a_word)  # A search is quick only if it starts with a literal.


class Includes:
    """The name in each `#include` of C++ or `include` of TableGen that a regular expression matches whole."""

    languages = (Language.CPP, Language.TABLEGEN, Language.PDLL)

    def __init__(self, pattern: str) -> None:
        self._fits = re.compile(pattern).fullmatch

    def matches(self, source: Source) -> list[Include]:
        return [include for include in includes_in(source) if self._fits(include.header)]


def _parenthesis_after(code: Code, name_end: int) -> int:
    at = code.after(name_end)
    if code.text[at] == "<":
        at = code.after(closing + 1) if (closing := code.closing(at)) > 0 else -1
    return at if code.text[at] == "(" else -1


def is_declared_here(code: Code, name: Span) -> bool:
    """Whether `name(...)` declares or defines a function, and does not call one."""
    if code.preceded_by(name.start, ".", "->"):
        return False
    start = code.name_start(name.end - 1)
    last = code.before(start)
    if code.text[last] in WORD_CHARACTERS:
        return code.word_ending_at(last) not in ("return", "else", "do", "throw", "case", "template", "new")
    declarations = code.source.derived(Resolver).declarations
    if declarations.outline.body_after(code.closing(_parenthesis_after(code, name.end))):
        return True
    return start == name.start and declarations.at(name.start, code.text[slice(*name)]) is not None
