"""Whether a name in the project's code is one of MLIR's or LLVM's, and how to spell one there."""

import re
from collections.abc import Iterable

from codemods.cpp.semantics.classes import Member
from codemods.cpp.semantics.index import Index, upstream_functions
from codemods.cpp.semantics.namespaces import Namespaces, Path
from codemods.cpp.semantics.visibility import (
    is_declared_by_project,
    is_declared_in,
    is_in_inner_namesake,
    is_visible,
    may_inherit_unseen,
)
from codemods.cpp.sites.captures import is_shadowed
from codemods.cpp.sites.matchers import Match
from codemods.cpp.sites.ownership import has_foreign_namespace_open
from codemods.cpp.sites.usage import has_pack
from codemods.cpp.text.code import Code
from codemods.cpp.text.scopes import Kind, statement_start, template_headers, template_parameters
from codemods.engine.language import Language
from codemods.engine.project import Source
from codemods.engine.search import contains, count
from codemods.preprocessor.units import is_translation_unit
from codemods.tablegen.library import Library
from codemods.upstream import Home, history_of

_ROOTS = (("mlir",), ("llvm",))
_QUALIFIED = re.compile(r"(?<![\w:])mlir(?:::\w+)+")
_CAST = re.compile(r"(?<![\w:])llvm::((?:dyn_cast|cast|isa)\w*)(?=<)")


def written_path(match: Match) -> Path:
    """The matched name with its qualifier, and with a leading namespace alias expanded."""
    if not match.qualifier:
        return (match.word,)
    path = (*filter(None, match.qualifier.split("::")), match.word)
    aliases = match.code.source.derived(Namespaces).aliases if len(path) > 1 else {}
    return aliases[path[0]] + path[1:] if path[0] in aliases else path


def open_namespaces(match: Match) -> frozenset[Path]:
    """The namespaces whose members need no qualifier at the match."""
    return match.code.source.derived(Namespaces).visible(match.scope, match.start).namespaces


def may_mean(match: Match, path: Path) -> bool:
    """Whether the matched word, with its qualifier, stands for this name at namespace level."""
    return _may_be_spelled(match, path) and not is_projects_own(match)


def resolves_to(match: Match, path: Path) -> bool:
    """Like `may_mean`, but `path` may also be something that the project itself declares."""
    if match.resolver.outline.is_member_access(match.name_start) or not _may_be_spelled(match, path):
        return False
    if not is_projects_own(match):
        return True
    resolver = match.resolver
    is_hidden = resolver.declarations.local(match.word, match.start) or resolver.owner_declaring(
        match.word, match.start
    )
    return not is_hidden and is_declared_in(match.code.source, path[:-1], match.word)


def _may_be_spelled(match: Match, path: Path) -> bool:
    written = written_path(match)
    omitted = path[: -len(written)]
    if len(written) == len(path) == 2 and (written[:1] in _ROOTS and path[:1] == ("llvm",)):
        return True  # MLIR has `using` lines for LLVM's common names.
    if path[-len(written) :] != written:
        return len(written) > 1 and written[-1] == path[-1] and _is_reexported(match, path)
    if not omitted or omitted in open_namespaces(match) or is_imported(match, path):
        return True
    if omitted == ("llvm",) and ("mlir",) in open_namespaces(match) and _has_using_in_mlir(match):
        return True
    this = match.resolver.this(match.start) if len(written) == 1 and match.code.followed_by(match.end, "::") else None
    if this and omitted in _ROOTS and this.is_llvm(match.word):
        return True  # A class sees the names of its bases.
    # Argument-dependent lookup may find a call, and a header or a macro may rely on its user's `using`.
    is_in_plain_sight = is_translation_unit(match.code.source) and not match.scope.nearest(Kind.EMBEDDED)
    return omitted in _ROOTS and (not is_in_plain_sight or len(written) > 1 or match.code.followed_by(match.end, "("))


def _has_using_in_mlir(match: Match) -> bool:
    return any(home[1:3] == ("mlir", "using") for home in history_of(match.project).homes_of(match.word))


def _is_reexported(match: Match, path: Path) -> bool:
    """Whether the qualifier is a namespace of the project's with a `using` line for this name."""
    return is_imported(match, path) and written_path(match)[0] not in ("mlir", "llvm", "std")


def is_imported(match: Match, *paths: Path) -> bool:
    """Whether a `using` line of the project's gives the matched spelling one of these meanings."""
    namespaces = match.code.source.derived(Namespaces)
    for path in paths:
        if path[-1] not in namespaces.imported_names:
            continue
        if not (qualifier := written_path(match)[:-1]):
            targets = namespaces.visible(match.scope, match.start).imports(path[-1])
        else:
            targets = namespaces.imports_into(qualifier, path[-1])
        if any(len(each) > 1 and (path[-len(each) :] == each or each == ("mlir", *path[1:])) for each in targets):
            return True
    return False


def is_projects_own(match: Match) -> bool:
    """Whether the word is a member after `.` or `->`, or may be something that the project declares."""
    code, written = match.code, written_path(match)
    if match.resolver.outline.is_member_access(match.name_start):
        return True
    own = [each for each in match.project.derived(Index).classes(match.word, code.source) if not each.is_upstream]
    if len(written) > 1:
        return any(each.path[-len(written) :] == written for each in own) or is_in_inner_namesake(
            match.scope, match.qualifier, match.word
        )
    if (match.scope.nearest(Kind.EMBEDDED) and own) or is_being_declared(match) or _is_macro_argument(match):
        return True
    if is_template_parameter(match) or match.resolver.owner_declaring(match.word, match.start) is not None:
        return True
    return is_declared_by_project(match.scope, match.start, match.word) and not _fits_no_own_overload(match)


def is_template_parameter(match: Match) -> bool:
    """Whether the word is a template parameter of the declaration that it is in."""
    headers = template_headers(match.code, _declaration_start(match), match.start)
    return match.word in template_parameters(match.code, headers)


def _fits_no_own_overload(match: Match) -> bool:
    """Whether the call's number of arguments fits MLIR's function of this name, and none of the project's."""
    code = match.code
    if not code.followed_by(match.end, "(") or match.resolver.declarations.local(match.word, match.start):
        return False
    own, arguments = match.project.derived(Index).globals(match.word, code.source), code.items(code.after(match.end))
    fitting = (each.role != "function" or Member.of(each).takes(len(arguments)) for each in own)
    is_upstreams = any(each.takes(len(arguments)) for each in upstream_functions(match.project, match.word))
    return bool(own) and is_upstreams and not any(fitting) and not has_pack(code, arguments)


def _is_macro_argument(match: Match) -> bool:
    """Whether the word is a whole argument of a macro, which may paste it into another name."""
    code = match.code
    is_alone = code.preceded_by(match.start, "(", ",") and code.followed_by(match.end, ")", ",")
    return is_alone and code.word_before(code.enclosing(match.start, "(")).isupper() and not match.word.endswith("Op")


def _declaration_start(match: Match) -> int:
    """The start of the declaration that the word is in, even if the word is in its parameter list."""
    start = statement_start(match.code, match.start)
    return statement_start(match.code, match.code.before(start)) if match.code.preceded_by(start, "(") else start


def upstream_meanings(match: Match) -> list[Home]:
    """The declarations of MLIR's, in any release, that the matched word may stand for."""
    if match.resolver.outline.is_member_access(match.start):
        return []
    declared = history_of(match.project).homes_of(match.word)
    namespaces = {each.namespace for each in declared} - {"td"}
    possible = {each for each in namespaces if _may_be_spelled(match, (*each.split("::"), match.word))}
    fitting = [each for each in declared if each.namespace in possible]
    return fitting if fitting and not is_projects_own(match) else []


def spell(match: Match, text: str) -> str:
    """Shortens each `mlir::` name in `text` to the qualifier that it needs at the match.

    Each of LLVM's casts is spelled as `spell_cast` does.
    """
    text = _CAST.sub(lambda cast: spell_cast(match, cast[1]), text)
    if match.code.source.language is not Language.CPP:
        return _QUALIFIED.sub(lambda name: "::" + name[0], text)
    if match.scope.nearest(Kind.EMBEDDED) or ("mlir",) not in open_namespaces(match):
        return text

    def shortened(name: re.Match[str]) -> str:
        short = name[0].removeprefix("mlir::")
        return name[0] if is_shadowed(match, short) else short

    return _QUALIFIED.sub(shortened, text)


def spell_cast(match: Match, name: str) -> str:
    """Qualifies `cast`, `isa` or a related function the way that the file most often does.

    Every rule must spell its casts with this. Otherwise its output would change the count that a later run makes.
    """
    source = match.code.source
    if source.language is not Language.CPP or "llvm" in match.scope.path[1:]:
        return f"::llvm::{name}"
    habit = source.derived(_cast_habit)
    return (habit or ("" if is_visible(match.scope, match.start, name, "llvm", "mlir") else "llvm::")) + name


def _cast_habit(source: Source) -> str:
    """How the file most often qualifies the free casts that it has."""
    text = source.derived(Code).text

    def casts_after(prefixes: Iterable[str]) -> int:
        return sum(count(text, f"{prefix}{name}<") for prefix in prefixes for name in ("cast", "dyn_cast", "isa"))

    if not any(contains(text, each) for each in ("::cast<", "::dyn_cast<", "::isa<")):
        return ""
    counts = {"": casts_after(" (!"), "::llvm::": casts_after(["::llvm::"]), "mlir::": casts_after(["mlir::"])}
    counts["llvm::"] = casts_after(["llvm::"]) - counts["::llvm::"]
    return max(counts, key=counts.__getitem__)


def is_being_declared(match: Match) -> bool:
    """Whether the word is the name in a declaration, and not a use."""
    code = match.code
    is_enumerator = match.scope.kind is Kind.LIST and code.words("enum", match.scope.head_start, match.scope.start)
    is_introduced = code.word_before(match.start) in ("class", "struct", "enum", "namespace", "typename")
    return bool(is_enumerator or is_introduced or match.resolver.declarations.at(match.start, match.word))


def may_come_from_elsewhere(match: Match) -> bool:
    """Whether a bare word may be declared somewhere that is not read: in another project, or in generated code."""
    if may_inherit_unseen(match.scope, match.start) or match.project.derived(Library).may_generate(match.word):
        return True
    return has_foreign_namespace_open(match)


def is_plain_variable(match: Match) -> bool:
    """Whether the word is a local variable in lower case, such as `mod`. Such a word needs no further lookup."""
    is_bare = match.word.islower() and not match.code.preceded_by(match.start, "::")
    return is_bare and match.resolver.declarations.local(match.word, match.start) is not None
