"""What the project's macros add to code. Nothing is expanded in place."""

import re
from collections.abc import Iterator

from codemods.cpp.code import Code, Span
from codemods.cpp.index import Index
from codemods.cpp.mask import Macro
from codemods.cpp.scopes import Kind, Outline, Scope
from codemods.engine.source import Language

_WORD = re.compile(r"[A-Za-z_]\w*")


def macro_around(scope: Scope) -> Macro | None:
    embedded = scope.nearest(Kind.EMBEDDED)
    return scope.code.macros.get(embedded.start) if embedded else None


def words_from_macros(code: Code, start: int, end: int) -> set[str]:
    """The words that the macros used in this range expand to, apart from their parameters."""
    index = code.source.project.derived(Index)
    seen = set(_WORD.findall(code.text, start, end))
    added: set[str] = set()
    for word in (queue := list(seen)):
        for defined_in, macro in index.macros(word, code.source):
            words = set(_WORD.findall(defined_in.text, macro.start, macro.end)).difference(macro.parameters)
            added |= words
            queue += words - seen
            seen |= words
    return added


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def is_in_project_macro(code: Code, offset: int, within: Scope) -> bool:
    """Whether the place is in an argument of one of the project's macros, or in one defined in `within`."""
    macro = macro_around(code.source.derived(Outline).at(offset))
    if macro and within.start < macro.start:
        return True
    index = code.source.project.derived(Index)
    while (offset := code.enclosing(offset, "(", within.start)) >= 0:
        if index.macros(code.word_before(offset), code.source):
            return True
    return False


def invocations(code: Code, macro: Macro) -> Iterator[tuple[Code, int, dict[str, Span]]]:
    """Each place where the project uses the macro, with the argument for each parameter."""
    sources = () if code.source.is_translation_unit else code.source.project.sources(Language.CPP)
    others = (source for source in sources if source.path != code.source.path and source.holds(macro.name))
    for user in (code, *(source.derived(Code) for source in others)):
        if user is not code and macro.name in user.macros_by_name:
            continue
        for offset in user.words(macro.name):
            if user.text[opening := user.after(offset + len(macro.name))] == "(":
                yield user, offset, dict(zip(macro.parameters, user.items(opening), strict=False))


def substitute(text: str, arguments: dict[str, str]) -> str:
    """`text` is masked, so `$` stands where `##` was."""
    return _WORD.sub(lambda word: arguments.get(word[0], word[0]), text).replace("$", "")
