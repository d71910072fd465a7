"""Use `std::optional` and `std::nullopt`, not `llvm::Optional` and `None`.

`hasValue`, `getValue` and `getValueOr` on an optional or a `FailureOr` get their standard names; an attribute's
`getValue` and TableGen's `Optional<>` stay. From 21, a `None` or `std::nullopt` that means an empty range becomes one.
"""

import re

from codemods import Edit, Example, Finding, Fix, Includes, Results, Source, cpp, error, warning
from codemods.cpp import Match

from .empty_ranges import empty_range_for


def _may_use_llvms_optional(source: Source) -> bool:
    """A header that an earlier run has migrated may have had no other sign of LLVM than its include of `Optional.h`."""
    if cpp.sees_llvm(source):
        return True
    headers = source.project.derived(Includes).closure(source).values()
    has_optional = any(each.header == "optional" for header in headers for each in cpp.includes_in(header))
    return has_optional and not cpp.foreign_includes(source)


rule = cpp.Rule(
    "std-optional",
    __doc__,
    available=16,
    due=16,
    only_in=_may_use_llvms_optional,
    example=Example(
        """
        #include "llvm/ADT/Optional.h"
        int orZero(llvm::Optional<int> n = llvm::None) { return n.getValueOr(0); }
        """,
        """
        #include <optional>
        int orZero(std::optional<int> n = std::nullopt) { return n.value_or(0); }
        """,
    ),
)

NAMES = {"Optional": "optional", "None": "nullopt", "NoneType": "nullopt_t"}
METHODS = {"hasValue": "has_value", "getValue": "value", "getValueOr": "value_or"}
_OF_AN_OPTIONAL = re.compile(r"(?:.*::)?[oO]ptional(?:<.*>)?::")


@rule.on(cpp.Includes(r"(?:[\w/-]*/)?llvm/ADT/(?:Optional|None)\.h"))
def rewrite_include(include: cpp.Include) -> Results:
    earlier = (each for each in cpp.includes_in(include.source) if each.start < include.start)
    has_twin = any(
        each.header.endswith(("ADT/Optional.h", "ADT/None.h")) and each.needs <= include.needs for each in earlier
    )
    if has_twin or include.is_covered_by("optional"):
        yield Fix(include.removal())
    else:
        yield Fix(Edit(include.start - 1, include.start + len(include.header) + 1, "<optional>"))


@rule.on(cpp.Words(*NAMES))
def rewrite_name(match: Match) -> Results:
    code, start, qualifier = match.code, match.name_start, match.qualifier
    if _is_found_in_the_class(match):
        yield Fix(match.rename("optional"))
        return
    if not _is_llvms(match):
        return
    if _may_be_another_librarys(match):
        yield warning(match.start, f"if this is LLVM's and not another library's, write `std::{NAMES[match.word]}`")
        return
    if code.word_before(start) in ("using", "class") and code.followed_by(match.end, ";"):
        yield _remove_declaration(match)
        return
    standard = ("::std::" if qualifier.startswith("::") else "std::") + NAMES[match.word]
    yield Fix(match.replace(start, match.end, standard))


def _is_found_in_the_class(match: Match) -> bool:
    """The name takes no `std::` in `using Optional::Optional`, `: Optional(x)` and `~Optional()`."""
    code = match.code
    if match.word == "Optional" and code.preceded_by(match.start, ".~", "->~"):
        return not cpp.is_declared_by_project(match.scope, match.start, match.word)
    if match.word != "Optional" or code.followed_by(match.end, "<"):
        return False
    if match.qualifier:
        is_placed = bool(_OF_AN_OPTIONAL.fullmatch(match.qualifier))
    else:
        is_initializer = code.preceded_by(match.start, ":") and code.followed_by(match.end, "(", "{")
        is_placed = is_initializer or code.followed_by(match.end, "::")
    this = match.resolver.this(match.start) if is_placed else None
    return bool(this and this.is_llvm("optional"))


def _remove_declaration(match: Match) -> Fix | Finding:
    code, source = match.code, match.code.source
    if match.word == "NoneType":  # Its uses stay, since the bare word is also a class of MLIR's.
        return Fix(match.replace(match.name_start, match.end, "NoneType = std::nullopt_t"))
    is_conditional = source.derived(cpp.Conditions).needed_for(match.start)
    if match.qualifier and is_conditional and cpp.is_declared_by_project(match.scope, match.start, match.word):
        cure = f"make it an alias of `std::{NAMES[match.word]}` here, and check its uses"
        return error(match.start, f"`{match.word}` is LLVM's only under this `#if`: {cure}")
    statement = cpp.statement_start(code, match.name_start), code.after(match.end) + 1
    return Fix(Edit(*source.whole_lines(*statement), ""))


def _may_be_another_librarys(match: Match) -> bool:
    foreign = [] if match.qualifier else cpp.foreign_includes(match.code.source)
    if not foreign:
        return False
    if match.word == "None" and any(each.header.startswith("X11/") for each in foreign):
        return True  # It is a macro there, so no `using` can bring LLVM's back.
    # No `using` line for this very name is asked for, since an earlier run may have removed it.
    if not cpp.has_llvms_names_open(match):
        return True
    return not match.project.surely_crosses(16) and cpp.has_foreign_namespace_open(match)


def _is_reexported(match: Match) -> bool:
    """For `acme::None`: whether `acme` has a `using` line for it, or had one until an earlier run removed it."""
    if cpp.is_imported(match, ("llvm", match.word)):
        return True
    code, namespace = match.code, match.qualifier.strip(":")
    is_used_as_llvms = code.followed_by(match.end, "<") == (match.word == "Optional")
    if not is_used_as_llvms or code.followed_by(match.end, "::", "(") or cpp.foreign_includes(code.source):
        return False
    return match.resolver.context(match.start).is_namespace(namespace) and not cpp.is_declared_in(
        code.source, tuple(namespace.split("::")), match.word
    )


def _is_llvms(match: Match) -> bool:
    code, qualifier, word = match.code, match.qualifier.strip(":"), match.word
    if cpp.is_in_inner_namesake(match.scope, match.qualifier, word):
        return False
    if qualifier in ("llvm", "mlir") or word == "NoneType":
        return qualifier == "llvm" or (qualifier == "mlir" and word != "NoneType")
    if qualifier:
        return _is_reexported(match)
    if match.resolver.outline.is_member_access(match.start) or code.followed_by(match.end, "::"):
        return False
    if word == "Optional":
        if code.word_before(match.start) == "class":
            return match.scope.path == ("llvm",) and code.followed_by(match.end, ";")
        type = None if cpp.is_template_parameter(match) else match.resolver.context(match.start).resolve(word)
        return code.followed_by(match.end, "<") and type is not None and type.name == "llvm::Optional"
    if (
        code.preceded_by(match.start, "->")
        or code.word_before(match.start) not in ("", "return")
        or code.word_at(code.after(match.end))
    ):
        return False
    is_listed = match.scope.kind is cpp.Kind.LIST and "enum" in code.text[match.scope.head_start : match.scope.start]
    is_whole_string = code.preceded_by(match.start, "\x01") and code.followed_by(match.end, "\x02")
    is_pasted_into_a_name = cpp.is_in_project_macro(code, match.start, match.scope) or (
        match.scope.is_namespace and not code.preceded_by(match.start, "=")
    )
    return not (
        is_listed
        or is_whole_string
        or is_pasted_into_a_name
        or cpp.is_declared_by_project(match.scope, match.start, word)
    )


@rule.on(cpp.Words("nullopt"))
def rewrite_empty_range(match: Match) -> Results:
    if match.project.target >= 21 and match.qualifier.endswith("std::"):
        empty = empty_range_for(match)
        if isinstance(empty, Finding):
            yield empty
        elif empty is not None:
            yield Fix(match.replace(match.name_start, match.end, empty))


@rule.on(cpp.Calls(*METHODS, "getPointer", "map", query=cpp.METHOD_CALL, followed_by=r"\(", unreadable="warning"))
def rewrite_method(match: Match) -> Results:
    holder, name = match.holder, match.word
    if len(match.call.arguments) != (name in ("getValueOr", "map")):
        return
    if holder and holder.is_llvm("FailureOr") and name == "hasValue":
        yield _test_for_success(match)
    elif holder and holder.is_llvm("optional", "OptionalParseResult"):
        gone = f"`std::optional` has no `{name}`: test it and dereference it"
        yield Fix(match.rename(METHODS[name])) if name in METHODS else error(match.start, gone)
    elif name not in METHODS or (holder and (holder.instances or "Optional" not in holder.name)):
        return
    elif _acts_like_an_optional(match):
        yield Fix(match.rename(METHODS[name]))
    elif match.project.crosses(16):
        yield warning(match.start, f"the receiver's type is not known: if it is an optional, write `{METHODS[name]}`")


def _test_for_success(match: Match) -> Fix:
    """A FailureOr hides `has_value`."""
    code, call = match.code, match["call"]
    is_negated = code.preceded_by(call.start, "!")
    start, name = (code.before(call.start), "failed") if is_negated else (call.start, "succeeded")
    namespace = "" if cpp.is_visible(match.scope, start, name, "mlir") else "::mlir::"
    opening = f"{namespace}{name}({'*' * match.call.through_arrow}"
    return Fix(match.replace(start, call.start, opening), match.replace(match["receiver"].end, call.end, ")"))


def _acts_like_an_optional(match: Match) -> bool:
    """Only an optional has `getValueOr`. A pass option has `hasValue` too, but it is never a local."""
    if match.word == "hasValue":
        return False  # It may be a FailureOr.
    if match.word == "getValueOr":
        is_own = any(cpp.project_classes_declaring(match.code.source, "getValueOr"))
        return not (is_own or cpp.is_project_method(match.project, "getValueOr") or cpp.may_be_foreign_object(match))
    receiver = match["receiver"]
    local = match.resolver.declarations.local(receiver.text, receiver.start)
    if not local or match.call.through_arrow or "auto" not in local.type or "&" in local.type:
        return False
    ends = (use + len(local.name) for use in cpp.uses(local))
    return any(match.code.followed_by(end, ".hasValue(", ".has_value(", ".getValueOr(", ".value_or(") for end in ends)
