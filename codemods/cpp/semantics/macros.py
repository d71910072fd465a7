"""What the project's macros add to code. Nothing is expanded in place."""

import re
from collections.abc import Iterable, Iterator

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.mask import Macro
from codemods.cpp.text.scopes import Kind, Outline, Scope
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.search import Prefixed
from codemods.preprocessor.includes import include_graph
from codemods.preprocessor.units import is_translation_unit

_WORD = re.compile(r"[A-Za-z_]\w*")
_DEFINES_A_MACRO = Prefixed("define", r"[ \t]+(\w+)")


def macros_named(name: str, seen_from: Source) -> list[tuple[Code, Macro]]:
    """The definitions of a macro that a file may see. A translation unit sees another's only if it includes it."""
    units = seen_from.derived(_macros_of_units_in_reach).get(name, ())
    sources = (*seen_from.project.derived(_macros_of_headers).get(name, ()), *units)
    codes = (source.derived(Code) for source in sources)
    return [(code, macro) for code in codes for macro in code.macros_by_name.get(name, ())]


def _by_macro(sources: Iterable[Source]) -> dict[str, list[Source]]:
    index: dict[str, list[Source]] = {}
    for source in sources:
        for name in {found[1] for found in _DEFINES_A_MACRO.finditer(source.text)}:
            index.setdefault(name, []).append(source)
    return index


def _macros_of_headers(project: Project) -> dict[str, list[Source]]:
    return _by_macro(source for source in project.sources(Language.CPP) if not is_translation_unit(source))


def _macros_of_units(project: Project) -> dict[str, list[Source]]:
    return _by_macro(source for source in project.sources(Language.CPP) if is_translation_unit(source))


def _macros_of_units_in_reach(source: Source) -> dict[str, list[Source]]:
    if not is_translation_unit(source):
        return source.project.derived(_macros_of_units)
    together = include_graph(source.project).with_included(source)
    return _by_macro(each for each in together if is_translation_unit(each))


def macro_around(scope: Scope) -> Macro | None:
    """The macro whose body holds this scope."""
    embedded = scope.nearest(Kind.EMBEDDED)
    return scope.code.macros.get(embedded.start) if embedded else None


def words_from_macros(code: Code, start: int, end: int) -> set[str]:
    """The words that the macros used in this range expand to, apart from their parameters."""
    seen = set(_WORD.findall(code.text, start, end))
    added: set[str] = set()
    for word in (queue := list(seen)):
        for defined_in, macro in macros_named(word, code.source):
            words = set(_WORD.findall(defined_in.text, macro.start, macro.end)).difference(macro.parameters)
            added |= words
            queue += words - seen
            seen |= words
    return added


def words_in(text: str) -> list[str]:
    """The identifiers in a text."""
    return _WORD.findall(text)


def is_in_project_macro(code: Code, offset: int, within: Scope) -> bool:
    """Whether the place is in an argument of one of the project's macros, or in one defined in `within`."""
    macro = macro_around(code.source.derived(Outline).at(offset))
    if macro and within.start < macro.start:
        return True
    while (offset := code.enclosing(offset, "(", within.start)) >= 0:
        if macros_named(code.word_before(offset), code.source):
            return True
    return False


def invocations(code: Code, macro: Macro) -> Iterator[tuple[Code, int, dict[str, Span]]]:
    """Each place where the project uses the macro, with the argument for each parameter."""
    sources = () if is_translation_unit(code.source) else code.source.project.sources_holding(macro.name, Language.CPP)
    others = (source for source in sources if source.path != code.source.path)
    for user in (code, *(source.derived(Code) for source in others)):
        if user is not code and macro.name in user.macros_by_name:
            continue
        for offset in user.words(macro.name):
            if user.text[opening := user.after(offset + len(macro.name))] == "(":
                yield user, offset, dict(zip(macro.parameters, user.items(opening), strict=False))


def substitute(text: str, arguments: dict[str, str]) -> str:
    """Replaces a macro's parameters in its masked body, and joins the tokens around each `##`."""
    return _WORD.sub(lambda word: arguments.get(word[0], word[0]), text).replace("$", "")
