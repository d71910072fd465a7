"""Generate each pass's base class where it is used, not all at once with `GEN_PASS_CLASSES`.

Each file that derives from `FooBase` gets `GEN_PASS_DEF_FOO`, in the namespace that the shared header used, and names
the base `impl::FooBase`. The shared header keeps its includes and forward declarations.
"""

import re
from itertools import chain
from typing import NamedTuple

from codemods import (
    Edit,
    Example,
    Fix,
    Includes,
    Language,
    Project,
    Results,
    Rule,
    Source,
    cpp,
    error,
    tablegen,
    upstream,
)
from codemods.cpp import Match

rule = Rule(
    "pass-definitions",
    __doc__,
    available=16,
    due=22,
    removed=22,
    example=Example(
        """
        namespace demo {
        #define GEN_PASS_CLASSES
        #include "Passes.h.inc"
        }
        struct Tidy : demo::TidyBase<Tidy> {};
        """,
        """
        namespace demo {
        #define GEN_PASS_DEF_TIDY
        #include "Passes.h.inc"
        }
        struct Tidy : demo::impl::TidyBase<Tidy> {};
        """,
        others={"Passes.td": 'def Tidy : Pass<"tidy">;'},
    ),
)

SWITCH = "GEN_PASS_CLASSES"
_BLOCK = re.compile(rf'#[ \t]*define[ \t]+({SWITCH}|GEN_PASS_DEF_\w+)\b.*\s*(#[ \t]*include[ \t]*["<]([^">]+)[">])')


class Block(NamedTuple):
    """`#define GEN_PASS_CLASSES`, or a pass's own macro, and the include after it."""

    source: Source
    start: int
    end: int
    macro: str
    include: str
    namespace: tuple[str, ...]
    passes: dict[str, tablegen.Record]
    """By the name of their base class."""


def _blocks(source: Source) -> list[Block]:
    blocks = []
    for found in _BLOCK.finditer(source.text) if source.holds("GEN_PASS_") else ():
        resolver = source.derived(cpp.Resolver)
        if found.start() in resolver.code.macros:
            records = _records_behind(source.project, found[3])
            passes = {record.name + "Base": record for record in records if "PassBase" in record.ancestors}
            blocks.append(
                Block(source, *found.span(), found[1], found[2], resolver.outline.at(found.start()).path, passes)
            )
    return blocks


def _records_behind(project: Project, generated: str) -> list[tablegen.Record]:
    """All of the project's, if its TableGen file cannot be told."""
    if _is_upstreams(generated):
        return []
    everything = (record for file in project.sources(Language.TABLEGEN) for record in tablegen.records_in(file))
    return tablegen.generated_from(project, generated) or list(everything)


def _is_upstreams(generated: str) -> bool:
    """Whether this is the generated code of MLIR's own passes."""
    return bool(upstream.header_releases(generated.removesuffix(".inc")))


def _old_blocks(source: Source) -> list[Block]:
    return [block for block in source.derived(_blocks) if block.macro == SWITCH] if source.holds(SWITCH) else []


def _bare_bases(source: Source) -> set[str]:
    words = source.words if source.holds("Base<") else ()
    return {
        word
        for word in words
        if word.endswith("Base") and source.holds(f"{word}<") and not source.holds(f"impl::{word}<")
    }


def _block_for(source: Source, base: str) -> Block | None:
    """In half-migrated code the shared header may be done already. Then another pass shows the way."""
    visible = source.project.derived(Includes).with_included(source)
    if any(f"GEN_PASS_DEF_{base[:-4].upper()}" in file.words for file in visible if file.holds("GEN_PASS_DEF")):
        return None
    old = (block for file in visible for block in _old_blocks(file))
    others = source.project.derived(_users_of_each_include) if tablegen.may_define(source.project, base[:-4]) else ()
    users = (next((file for file in files if file.path != source.path), None) for files in others)
    new = (block for file in users if file for block in file.derived(_blocks))
    return next((block for block in chain(old, new) if base in block.passes), None)


def _users_of_each_include(project: Project) -> list[list[Source]]:
    users: dict[str, list[Source]] = {}
    for source in project.sources(Language.CPP):
        for found in _BLOCK.finditer(source.text) if source.holds("GEN_PASS_") else ():
            users.setdefault(found[3], []).append(source)
    return list(users.values())


def _definitions(source: Source, block: Block) -> list[str]:
    """The macros for the passes of this block that the file derives from."""
    visible = source.project.derived(Includes).with_included(source)
    macros = []
    for base, record in block.passes.items():
        if base in source.words and source.derived(cpp.Code).words(base):
            name = record.name.upper()
            is_declared = re.compile(rf"define\s+GEN_PASS_DECL(_{name})?\b").search
            if record.records("options") and not any(is_declared(file.text) for file in visible):
                macros.append(f"#define GEN_PASS_DECL_{name}")
            macros.append(f"#define GEN_PASS_DEF_{name}")
    return macros


@rule.on(cpp.Words(among_file=_bare_bases))
def rewrite_base(match: Match) -> Results:
    source = match.code.source
    block = _block_for(source, match.word)
    if not block or match.qualifier.endswith(("impl::", ">::", "Base::")) or not match.code.followed_by(match.end, "<"):
        return
    options = match.resolver.context(match.start).resolve("::".join((*block.namespace, match.word[:-4] + "Options")))
    if options and options.classes and block.passes[match.word].records("options"):
        yield error(
            match.start, "a struct of this pass's options is now generated: rename the project's own", options.name
        )
        return
    qualifier = "::".join((*(block.namespace or [""]), "impl", ""))
    if block.source.path == source.path and _is_unnamed(match.resolver.outline.at(block.start)):
        if not _is_unnamed(match.scope):
            yield error(match.start, "this base is generated in an unnamed namespace: move the block out of it")
            return
        qualifier = "impl::"  # No qualifier can name that namespace, and from within it comes first.
    edits = [match.replace(match.name_start, match.start, qualifier)]
    lines = [*_definitions(source, block), block.include]
    if block.source.path == source.path:
        edits.append(Edit(block.start, block.end, source.newline.join(lines), shared=True))
    else:
        name = "::".join(block.namespace)
        lines = ["", f"namespace {name} {{", *lines, f"}} // namespace {name}", ""] if name else ["", *lines, ""]
        at = cpp.end_of_includes(match.code)
        edits.append(Edit(at, at, source.newline.join(lines), shared=True))
    yield Fix(*edits)


def _is_unnamed(place: cpp.Scope) -> bool:
    """Whether it is in an unnamed namespace."""
    return any(not scope.name and scope.code.word_before(scope.start) == "namespace" for scope in place.chain[:-1])


@rule.on(cpp.Includes(r'[^">\r\n]+\.inc'))
def remove_block(include: cpp.Include) -> Results:
    source = include.source
    for block in _old_blocks(source):
        if block.start < include.start < block.end and not _definitions(source, block):
            users = source.project.derived(Includes).outermost_includers(source)
            outside = [user for user in users if not user.is_named and _definitions(user, block)]
            if not block.passes:
                yield error(
                    block.start,
                    f"`{SWITCH}` is gone, and the passes' TableGen is not in sight: use `GEN_PASS_DEF_NAME`",
                )
            elif outside:
                yield error(block.start, f"`{SWITCH}` is gone, and files outside the named paths still need it")
            else:
                yield Fix(Edit(*source.whole_lines(block.start, block.end), ""))


@rule.on(cpp.Includes(r'mlir/[^">\r\n]+Passes\.h\.inc'))
def report_borrowed_base(include: cpp.Include) -> Results:
    """A project may derive from the base of one of MLIR's passes, whose definition may have a new name."""
    source, target = include.source, upstream.examined(include.source.project.target)
    blocks = [block for block in source.derived(_blocks) if block.start < include.start < block.end]
    for block in blocks if _is_upstreams(include.header) else ():
        name = next((word[:-4] for word in source.words if f"GEN_PASS_DEF_{word.upper()}" == block.macro + "BASE"), "")
        registrations = upstream.declarations_of(f"register{name}") if name else []
        if registrations and all(target not in each.releases for each in registrations):
            yield error(
                block.start, "MLIR has renamed or removed this pass: see its `Passes.td` for the new name", name
            )


@rule.on(cpp.Includes(r'[^">\r\n]+\.h'))
def report_header_outside(include: cpp.Include) -> Results:
    header = include.source.project.derived(Includes).find_own(include.header, include.source)
    for block in _old_blocks(header) if header and not header.is_named else ():
        yield error(
            block.start, f"this file is outside the named paths, and `{SWITCH}` must go from it", elsewhere=header
        )
