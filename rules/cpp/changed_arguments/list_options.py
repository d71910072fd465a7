"""In the options struct of one of the project's passes, a list was an `ArrayRef` and is now a `SmallVector`."""

from collections.abc import Iterator

from codemods import Edit, Fix, Project, Results, Source, cpp, tablegen
from codemods.cpp import Match, Span

_VIEWS = ("llvm::ArrayRef", "llvm::MutableArrayRef", "std::vector", "std::array")


def option_structs(source: Source) -> set[str]:
    """The file's words that name the options of a pass with a list."""
    words = source.words_ending_in("Options")
    return {word for word in words if any(source.project.derived_for(_fields, word).values())}


def _fields(project: Project, struct: str) -> dict[str, bool]:
    """In order, each with whether it is a list."""
    name = struct.removesuffix("Options")
    files = tablegen.sources(project) if tablegen.may_define(project, name) else []
    records = (record for file in files if file.holds(name) for record in tablegen.records_in(file))
    passes = [each for each in records if each.name == name and "PassBase" in each.ancestors]
    options = passes[0].records("options") if len(passes) == 1 else []
    return {each.text("cppName"): "ListOption" in each.ancestors for each in options}


def copied_lists(match: Match) -> Results:
    """Copies each view that is stored in a list of the struct that the match names."""
    written = match.named_type
    if written and any(each.scope for each in written.classes):
        return  # The project has a struct of its own with this name.
    fields = match.project.derived_for(_fields, match.word)
    for name, value in _stored_values(match, list(fields)):
        type = match.typing.at(value)
        if fields.get(name) and type.name in _VIEWS and not type.pointers:
            yield Fix(Edit(*value, f"llvm::to_vector({match.code.spelling(*value)})"))


def _stored_values(match: Match, fields: list[str]) -> Iterator[tuple[str, Span]]:
    code = match.code
    after = code.after(match.end)
    variable = match.resolver.declarations.at(after, code.word_at(after)) if code.word_at(after) else None
    if variable:
        members = (usage.member for usage in cpp.usages(variable))
        yield from ((each.name, each.result.assigned_value) for each in members if each and each.result.assigned_value)
        after = code.after(variable.name_end)
        after = code.after(after + 1) if code.text[after] == "=" else after
    if code.text[after] == "{":
        for field, item in zip(fields, code.items(after), strict=False):
            if code.text[item.start] != ".":
                yield field, item
            elif code.followed_by(item.start + 1 + len(name := code.word_at(item.start + 1)), "="):
                yield name, Span(code.after(code.after(item.start + 1 + len(name)) + 1), item.end)
