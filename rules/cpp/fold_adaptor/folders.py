"""Tells an op's folder from other functions called `fold`, and finds the op's definition."""

from typing import NamedTuple

from codemods import cpp, tablegen
from codemods.cpp import Match

FOLDER = """(function_declarator
  declarator: (_) @name
  parameters: (parameter_list . (parameter_declaration type: (_) @type) @first) @parameters)"""


class Folder(NamedTuple):
    """A declaration or definition of an op's `fold`."""

    match: Match
    is_old: bool
    ops: list[tablegen.OpDefinition | None]
    """The ops that it folds: several if it is in a macro. None stands for an op whose definition was not found."""
    obstacle: str = ""
    macro_arguments: str = ""

    @property
    def body(self) -> cpp.Scope | None:
        return self.match.resolver.outline.body_after(self.match["parameters"].end - 1)

    @property
    def parameter(self) -> cpp.Declaration | None:
        name = self.match["first"].field("declarator")
        return self.match.resolver.declarations.at(name.start, name.text) if name else None

    @property
    def dialects(self) -> list[tablegen.Record]:
        return [op.dialect for op in self.ops if op and op.dialect]

    @property
    def words_from_macros(self) -> set[str]:
        """The identifiers that macros or an `#include` may bring into the body."""
        code, body = self.match.code, self.body
        if body is None:
            return set()
        words = cpp.words_from_macros(code, body.start, body.end) | set(self.macro_arguments.split())
        includes_code = any(each.keyword == "include" for each in code.directives_in(body.start, body.end))
        return words | {self.parameter.name} if includes_code and self.parameter else words

    def operand_at(self, index: int) -> str | None:
        """The name of the operand at this index, if all the ops agree on it."""
        names = {op.operand_at(index) if op else None for op in self.ops}
        return names.pop() if len(names) == 1 else None


def folder_at(match: Match) -> Folder | None:
    """None unless the function takes a FoldAdaptor, or must come to take one."""
    type = match.resolver.named_type(match["first"].span if "&" in match["first"].text else match["type"].span)
    element = type and type.argument(0)
    is_old = bool(
        type and element and type.short_name == "ArrayRef" and element.is_llvm("Attribute") and not type.is_reference
    )
    if not is_old and "FoldAdaptor" not in match["type"].text:
        return None
    owners, macro_arguments = _owners(match)
    keeps_old_hook = [_keeps_old_hook(owner) for owner in owners]
    if all(keeps_old_hook):
        return None
    ops = [tablegen.OpDefinition(owner.record) if owner and owner.record else None for owner in owners]
    folder = Folder(match, is_old, ops, macro_arguments=macro_arguments)
    if any(keeps_old_hook):
        return folder._replace(obstacle="this folder serves both generated ops and ops written by hand")
    macro = cpp.macro_around(match.scope)
    if macro and folder.parameter and not (folder.body and match.code.text[folder.body.end] == "}"):
        return folder._replace(obstacle="this macro leaves the folder's body to its users")
    return folder


def _owners(match: Match) -> tuple[list[cpp.Class | None], str]:
    """The classes whose member this is, and the words that a macro's users pass into it."""
    qualifier = "".join(match["name"].text.split()).removesuffix("fold").removesuffix("::")
    if not qualifier or qualifier == "$cppClass":
        this = match.resolver.this(match.start)
        is_member = qualifier or match.scope.kind is cpp.Kind.CLASS
        return ([*this.classes] if this and is_member else []), ""
    macro = cpp.macro_around(match.scope)
    uses = [
        (code, offset, {parameter: code.compact(*span) for parameter, span in spans.items()})
        for code, offset, spans in (cpp.invocations(match.code, macro) if macro else ())
    ]
    owners: list[cpp.Class | None] = []
    for code, offset, arguments in uses or [(match.code, match.start, {})]:
        context = code.source.derived(cpp.Resolver).context(offset)
        name = cpp.substitute(qualifier, arguments)
        type = context.resolve(name)
        if type and type.classes and not all(each.is_upstream for each in type.classes):
            owners += [each for each in type.classes if not each.is_upstream]
        elif not context.is_namespace(name):
            owners.append(None)
    passed = " ".join(word for _, _, arguments in uses for text in arguments.values() for word in cpp.words_in(text))
    return owners, passed


def _keeps_old_hook(owner: cpp.Class | None) -> bool:
    if owner is None:
        return False
    if owner.record:
        return "Op" not in owner.record.ancestors or (owner.record["hasFolder"] != 1 and bool(owner.members("fold")))
    return not owner.members("FoldAdaptor")
