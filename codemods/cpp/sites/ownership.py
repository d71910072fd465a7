"""Whether a file can see LLVM, and whether a name may belong to a library whose headers are not read."""

import re

from codemods.cpp.semantics.namespaces import Namespaces, opened_namespaces
from codemods.cpp.semantics.types import Type
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.code import Code
from codemods.cpp.text.declarations import Declaration
from codemods.cpp.text.syntax import Node, parse_expression
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.search import Prefixed
from codemods.preprocessor.includes import Include, include_graph, includes_in
from codemods.preprocessor.units import is_translation_unit
from codemods.upstream import history_of

_STANDARD_HEADER = re.compile(
    r"[\w]+|(?:sys|bits|gtest|gmock|pybind11|nanobind)/.*"
    r"|(?:assert|ctype|dlfcn|errno|fcntl|float|inttypes|limits|math|pthread|signal|std\w+|strings?|time|unistd)\.h"
)
_NAMESPACE_FIELD = Prefixed("cppNamespace", r'\s*=\s*"([\w:]+)"')
_UNMISTAKABLE_LENGTH = len("updateRootInPlace")
_NAMES_LLVM = re.compile(r"\b(?:(?:mlir|llvm)\s*::|namespace\s+(?:::)?(?:mlir|llvm)\b)")
_NAMED_AS_IN_A_DIALECT = re.compile(r"\w(?:Op|Adaptor|Type|Attr|Interface|Loc)$")
# A file that names one of these, and includes a library that is not read, gets LLVM through that library.
_LLVMS_CLASSES = frozenset(
    "ArrayRef LogicalResult MLIRContext OpBuilder OpFoldResult PatternRewriter SmallVector StringAttr StringRef "
    "RankedTensorType IntegerAttr IntegerType ValueRange OpAsmParser OpAsmPrinter RewritePatternSet".split()
)


def sees_llvm(source: Source) -> bool:
    """Whether the file may use LLVM's names. False for C++ if its includes and its includers' rule that out."""
    return source.language is not Language.CPP or source.derived(_sees_llvm)


def _sees_llvm(source: Source) -> bool:
    # An edit may remove the file's last sign of LLVM, so the file is judged as it was before the run.
    original = source.project.files.get(source.path, source) if not _shows_llvm(source) else source
    includes = include_graph(source.project)
    together = includes.with_included(original)
    if any(map(_shows_llvm, together)):
        return True
    if all(include.is_projects_own for file in together for include in includes_in(file)):
        return True  # It is a fragment, or gets its headers from the build.
    if foreign_includes(original) and original.words_among(_LLVMS_CLASSES):
        return True
    users = [] if is_translation_unit(source) else includes.outermost_includers(original)
    return bool(users) and all(any(map(_shows_llvm, includes.with_included(user))) for user in users)


def _shows_llvm(source: Source) -> bool:
    return source.derived(_includes_or_names_llvm)


def _includes_or_names_llvm(source: Source) -> bool:
    if any(include.is_llvms for include in includes_in(source)):
        return True
    is_mentioned = source.holds("mlir") or source.holds("llvm")
    return is_mentioned and _NAMES_LLVM.search(source.derived(Code).text) is not None


def foreign_includes(source: Source) -> list[Include]:
    """The headers of other libraries that the file gets, directly or not. They may declare anything."""
    return source.derived(_foreign_in_closure)


def _foreign_in_closure(source: Source) -> list[Include]:
    together = include_graph(source.project).with_included(source)
    return [include for file in together for include in file.derived(_foreign_in_file)]


def _foreign_in_file(source: Source) -> list[Include]:
    includes = include_graph(source.project)
    return [
        include
        for include in includes_in(source)
        if not include.is_llvms
        and ".inc" not in include.header
        and not _STANDARD_HEADER.fullmatch(include.header)
        and not includes.find_own(include.header, source)
        and not includes.find_own(include.header + ".in", source)
    ]


def has_foreign_namespace_open(match: Match) -> bool:
    """Whether a bare word here may be found in a namespace of a library that is not read."""
    source = match.code.source
    folders = {include.header.partition("/")[0].lower() for include in foreign_includes(source)}
    used = source.derived(Namespaces).used(match.start)
    if any(name.lower() in folders for path in (*used, match.scope.path) for name in path):
        return True
    together = include_graph(source.project).with_included(source)
    others = (path for path in used if path[0] not in ("llvm", "std") and path != ("mlir",))
    return any(
        not history_of(source.project).is_mlir_namespace(path[1:] if path[0] == "mlir" else path)
        and not any(path[-1] in file.derived(opened_namespaces) for file in together)
        and path[-1] not in source.project.derived(_generated_namespaces)
        and (bool(folders) or path[0] != "mlir")
        for path in others
    )


def _generated_namespaces(project: Project) -> set[str]:
    fields = (
        found[1] for source in project.sources(Language.TABLEGEN) for found in _NAMESPACE_FIELD.finditer(source.text)
    )
    return {name for field in fields for name in field.split("::")}


def has_llvms_names_open(match: Match) -> bool:
    """Whether LLVM's namespace is open here, or one of the project's that takes in LLVM's names with `using` lines."""
    visible = match.code.source.derived(Namespaces).visible(match.scope, match.start)
    usings = (using for each in (visible.own, *visible.included) for named in each.by_name.values() for using in named)
    return not visible.namespaces.isdisjoint([("llvm",), ("mlir",)]) or any(
        using.target[0] in ("llvm", "mlir") and using.scope.path in visible.namespaces for using in usings
    )


def may_be_foreign_object(match: Match) -> bool:
    """Whether a receiver of unknown class may be an object of a library whose headers are not read."""
    if not match.call.receiver or not foreign_includes(match.code.source):
        return False
    known = _last_known_type(match, match.call.receiver)
    if known is None:
        # A template's parameter points to no library, and no other library would hit on a member's name this long.
        variable = match.resolver.declarations.local(match.call.receiver.text, match.start)
        return not (variable and variable.role == "parameter" and len(match.word) >= _UNMISTAKABLE_LENGTH)
    if not known.instances:
        return True
    bodies = (each.scope for each in known.classes if each.scope)  # An `#if` may give a member another type.
    return any(body.code.has_condition_in(body.start, body.end) for body in bodies)


def starts_from_another_library(match: Match) -> bool:
    """Whether the receiver comes out of a Python object, or out of a class of a library that is not read."""
    known = _last_known_type(match, match.call.receiver) if match.call.receiver else None
    if known is None or known.instances or _NAMED_AS_IN_A_DIALECT.search(known.name):
        return False
    folders = {include.header.partition("/")[0] for include in foreign_includes(match.code.source)}
    namespace, _, name = known.name.partition("::")
    return bool(name) and namespace in (*folders, "py", "pybind11", "nb", "nanobind")


def _last_known_type(match: Match, receiver: Node) -> Type | None:
    """The type of the longest prefix of `a.b().c()` whose type is known. `auto` variables are followed."""
    node: Node | None = receiver
    seen: set[Declaration] = set()
    while node:
        if type := match.type_of(node):
            return type
        if node.kind == "identifier":
            variable = match.resolver.declarations.local(node.text, node.start)
            if variable is None or variable in seen or not variable.initializer:
                return None
            seen.add(variable)
            node = parse_expression(match.code, *variable.initializer)
        else:
            node = node.field("function") or node.field("argument")
    return None
