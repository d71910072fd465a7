"""Generate each pass's base class where it is used, not all at once with `GEN_PASS_CLASSES`.

Each file that derives from `FooBase` gets `GEN_PASS_DEF_FOO`, in the namespace that the shared header used, and names
the base `impl::FooBase`. The shared header declares the passes' options with `GEN_PASS_DECL`, unless another file does.
"""

import re
from itertools import chain
from typing import NamedTuple

from codemods import (
    Edit,
    Example,
    Fix,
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
from codemods.tablegen.library import sources_building_on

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
DECLARE = "GEN_PASS_DECL"


class Block(NamedTuple):
    """A row of `#define GEN_PASS_...` lines, and the include after it."""

    source: Source
    start: int
    end: int
    macros: list[str]
    include: str
    """The `#include` line."""
    generated: str
    """The file that it includes."""
    namespace: tuple[str, ...]
    passes: dict[str, tablegen.Record]
    """By the name of their base class."""


def _blocks(source: Source) -> list[Block]:
    blocks: list[Block] = []
    if source.language is not Language.CPP or not source.holds("GEN_PASS_"):
        return blocks
    for include in cpp.includes_in(source):
        defines = [each for each in cpp.defines_ahead_of(include) if each.name.startswith("GEN_PASS_")]
        if not defines:
            continue
        start, end = defines[0].start, include.end + 1
        records = _records_behind(source.project, include.header)
        passes = {record.name + "Base": record for record in records if "PassBase" in record.ancestors}
        line = source.text[include.line_start : end].lstrip()
        namespace = source.derived(cpp.Resolver).outline.at(start).path
        blocks.append(
            Block(source, start, end, [each.name for each in defines], line, include.header, namespace, passes)
        )
    return blocks


def _records_behind(project: Project, generated: str) -> list[tablegen.Record]:
    """The records that a file is generated from. If its TableGen file is not known, all that may be passes."""
    if _is_upstreams(project, generated):
        return []
    everything = (
        record for file in sources_building_on(project, "Pass", "PassBase") for record in tablegen.records_in(file)
    )
    return tablegen.generated_from(project, generated) or list(everything)


def _is_upstreams(project: Project, generated: str) -> bool:
    """Whether this is the generated code of MLIR's own passes."""
    return bool(upstream.history_of(project).header_lifetime(generated.removesuffix(".inc")))


def _old_blocks(source: Source) -> list[Block]:
    return [block for block in source.derived(_blocks) if SWITCH in block.macros] if source.holds(SWITCH) else []


def _bare_bases(source: Source) -> set[str]:
    bases = source.words_ending_in("Base") if source.holds("Base<") else ()
    return {base for base in bases if source.holds(f"{base}<") and not source.holds(f"impl::{base}<")}


def _visible_blocks(source: Source) -> list[Block]:
    files = cpp.include_graph(source.project).with_included(source)
    return [block for file in files for block in file.derived(_blocks)]


def _block_for(source: Source, base: str) -> Block | None:
    """The block that tells the namespace and the generated file of a pass's base class.

    That is the one with `GEN_PASS_CLASSES`. Once that is migrated, a block that declares or defines passes serves.
    A file may have the base from both kinds of block, and then keeps the one from `GEN_PASS_DEF_`.
    """
    if not tablegen.may_define(source.project, base[:-4]):
        return None
    visible = source.derived(_visible_blocks)
    if defining := [block for block in visible if f"GEN_PASS_DEF_{base[:-4].upper()}" in block.macros]:
        return defining[0] if any(SWITCH in block.macros and base in block.passes for block in visible) else None
    others = (block for file in source.project.derived(_files_with_blocks) for block in file.derived(_blocks))
    candidates = chain(
        (block for block in visible if SWITCH in block.macros),
        (block for block in visible if DECLARE in block.macros),
        (block for block in others if block.source.path != source.path and block.macros != ["GEN_PASS_REGISTRATION"]),
    )
    return next((block for block in candidates if base in block.passes), None)


def _files_with_blocks(project: Project) -> list[Source]:
    return [source for source in project.sources(Language.CPP) if source.holds("GEN_PASS_")]


def _bases_in(source: Source, block: Block) -> list[str]:
    return [base for base in block.passes if base in source.words and cpp.code_of(source).words(base)]


def _users(header: Source) -> list[Source]:
    return cpp.include_graph(header.project).outermost_includers(header)


def _declarations_beside(block: Block) -> list[Block]:
    """The blocks that declare one of the same passes in a file that sees this one."""
    seen = (each for file in (block.source, *_users(block.source)) for each in file.derived(_visible_blocks))
    return [each for each in seen if each.generated == block.generated and any(DECLARE in name for name in each.macros)]


def _comes_to_declare(block: Block) -> bool:
    """Whether this block of a shared header becomes `GEN_PASS_DECL`. That also tells a later run where the bases go."""
    if SWITCH not in block.macros or _bases_in(block.source, block):
        return False
    return block.source.derived_for(_is_used_and_undeclared, block.start)


def _is_used_and_undeclared(header: Source, start: int) -> bool:
    block = next(each for each in header.derived(_blocks) if each.start == start)
    return any(_bases_in(file, block) for file in _seen_with(header)) and not _declarations_beside(block)


def _seen_with(header: Source) -> list[Source]:
    includes = cpp.include_graph(header.project)
    return list(dict.fromkeys(file for user in _users(header) for file in includes.with_included(user)))


def _definitions(source: Source, block: Block) -> list[str]:
    """The macros for the passes of this block that the file derives from, and does not yet define."""
    own = (each for each in source.derived(_visible_blocks) if each.generated == block.generated)
    defined = {name for each in own for name in each.macros}
    is_declared = DECLARE in defined or _comes_to_declare(block)
    macros = []
    for record in (block.passes[base] for base in _bases_in(source, block)):
        name = record.name.upper()
        if f"GEN_PASS_DEF_{name}" not in defined:
            if record.records("options") and not is_declared and f"{DECLARE}_{name}" not in defined:
                macros.append(f"{DECLARE}_{name}")
            macros.append(f"GEN_PASS_DEF_{name}")
    return macros


def _defining(macros: list[str]) -> list[str]:
    return [f"#define {macro}" for macro in macros]


def _respelled(block: Block, macros: list[str]) -> Edit:
    """Defines these macros in place of `GEN_PASS_CLASSES`."""
    source = block.source
    switch = next(each for each in cpp.defines_in(source) if each.name == SWITCH and each.start >= block.start)
    old = switch.start, switch.end
    return Edit(*(old if macros else source.whole_lines(*old)), source.newline.join(_defining(macros)), shared=True)


@rule.on(cpp.Words(among_file=_bare_bases))
def rewrite_base(match: Match) -> Results:
    source = match.code.source
    block = _block_for(source, match.word)
    if not block or match.qualifier.endswith(("impl::", ">::", "Base::")) or not match.name.has_template_arguments:
        return
    if any(each.scope for each in (match.named_type or cpp.Type("")).classes):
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
    macros = _definitions(source, block)
    if macros and block.source.path == source.path and SWITCH in block.macros:
        edits.append(_respelled(block, macros))
    elif macros:
        name, lines = "::".join(block.namespace), [*_defining(macros), block.include]
        if name:
            lines = [f"namespace {name} {{", *lines, f"}} // namespace {name}"]
        at = cpp.end_of_includes(match.code)
        edits.append(Edit(at, at, source.newline.join(["", *lines, ""]), shared=True))
    yield Fix(*edits)


def _is_unnamed(place: cpp.Scope) -> bool:
    """Whether it is in an unnamed namespace."""
    return any(not scope.name and scope.code.word_before(scope.start) == "namespace" for scope in place.chain[:-1])


@rule.on(cpp.Includes(r'[^">\r\n]+\.inc'))
def remove_block(include: cpp.Include) -> Results:
    source = include.source
    for block in _old_blocks(source):
        if block.start < include.start < block.end and not _definitions(source, block):
            if not block.passes:
                cause = f"`{SWITCH}` is gone, and the passes' TableGen is not in sight: use `GEN_PASS_DEF_NAME`"
                yield error(block.start, cause)
            elif _comes_to_declare(block):
                yield Fix(_respelled(block, [DECLARE]))
            elif _is_needed_by_a_later_run(block):
                yield error(block.start, f"`{SWITCH}` is gone, and files outside the named paths still need it")
            elif len(block.macros) > 1:
                yield Fix(_respelled(block, []))
            else:
                yield Fix(Edit(*source.whole_lines(*_with_emptied_namespaces(block)), ""))


@rule.on(cpp.Includes(r'[^">\r\n]+\.inc'))
def report_lone_switch(include: cpp.Include) -> Results:
    source = include.source
    if source.language is not Language.CPP or not source.holds(SWITCH):
        return
    for switch in cpp.defines_in(source):
        if switch.name != SWITCH or switch.start > include.start:
            continue
        is_next = not any(
            ".inc" in each.header for each in cpp.includes_in(source) if switch.end < each.start < include.start
        )
        if is_next and not any(block.start <= switch.start < block.end for block in _old_blocks(source)):
            yield error(switch.start, f"`{SWITCH}` is gone: put the include right after it, and run again")


def _is_needed_by_a_later_run(block: Block) -> bool:
    """Whether files outside the named paths could not tell the namespace of their bases without this block."""
    waiting = (file for file in _seen_with(block.source) if not file.is_named and _definitions(file, block))
    is_shown = all(each.namespace == block.namespace for each in _declarations_beside(block))
    return not is_shown and any(waiting)


def _with_emptied_namespaces(block: Block) -> tuple[int, int]:
    """The range of the block, widened to the namespaces that hold nothing else."""
    source, start, end = block.source, block.start, block.end
    for scope in source.derived(cpp.Resolver).outline.at(start).chain:
        rest = source.text[scope.start + 1 : start] + source.text[end : scope.end]
        if scope.kind is not cpp.Kind.NAMESPACE or rest.strip() or _is_needed(scope):
            break
        start, end = scope.head_start, scope.end + 1
        rest_of_line = source.text[end : source.line_end(end)].rstrip("\r\n")
        if rest_of_line.lstrip(" \t").startswith("//"):
            end += len(rest_of_line)
    return start, end


def _is_needed(namespace: cpp.Scope) -> bool:
    """Even an empty namespace declares its name, for a `using namespace` to find."""
    source, code = namespace.code.source, namespace.code
    if not code.text.startswith("namespace", namespace.head_start):
        return True
    name = namespace.name.rpartition("::")[2]
    opens, uses = re.compile(rf"namespace\s+[\w:]*\b{name}\s*\{{"), re.compile(rf"namespace\b[\w\s:=]*\b{name}\s*;")
    if not name or name in ("mlir", "llvm"):
        return False

    def is_opened_elsewhere(user: Source) -> bool:
        included = cpp.include_graph(source.project).closure(user).values()
        return any(opens.search(file.text) for file in included if file.path not in (source.path, user.path))

    return any(uses.search(user.text) and not is_opened_elsewhere(user) for user in (source, *_users(source)))


@rule.on(cpp.Includes(r'mlir/[^">\r\n]+Passes\.h\.inc'))
def report_borrowed_base(include: cpp.Include) -> Results:
    """A project may derive from the base of one of MLIR's passes, whose definition may have a new name."""
    source, target = include.source, upstream.target_api(include.source.project)
    blocks = [block for block in source.derived(_blocks) if block.start < include.start < block.end]
    if not blocks or not _is_upstreams(source.project, include.header):
        return
    for block in blocks:
        bases = (word[:-4] for word in sorted(source.words_ending_in("Base")))
        name = next((base for base in bases if f"GEN_PASS_DEF_{base.upper()}" in block.macros), "")
        registrations = upstream.history_of(source.project).homes_of(f"register{name}") if name else []
        if registrations and not any(target.is_in(each.lifetime) for each in registrations):
            yield error(
                block.start, "MLIR has renamed or removed this pass: see its `Passes.td` for the new name", name
            )


@rule.on(cpp.Includes(r'[^">\r\n]+\.h'))
def report_header_outside(include: cpp.Include) -> Results:
    header = cpp.include_graph(include.source.project).find_own(include.header, include.source)
    if not header or header.is_named:
        return
    for block in _old_blocks(header):
        yield error(
            block.start, f"this file is outside the named paths, and `{SWITCH}` must go from it", elsewhere=header
        )
