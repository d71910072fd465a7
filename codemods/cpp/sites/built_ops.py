"""Reads a call that builds an op, in any of its spellings."""

from codemods import cpp
from codemods.cpp import Match, Span


def built_at(match: Match) -> tuple[str, list[Span]]:
    """The op that is built here, if it is, and the arguments after the location."""
    code = match.code
    if code.followed_by(match.end, "::create("):
        opening, skipped = code.text.index("(", match.end), 2
    elif code.followed_by(match.end, ">(") and code.word_before(code.before(match.name_start)) in (
        "create",
        "createOrFold",
        "replaceOpWithNewOp",
    ):
        opening, skipped = code.text.index("(", match.end), 1
    else:
        return "", []
    arguments = code.items(opening)
    found = cpp.call_with_argument(code, arguments[0].start) if arguments else None
    builder = found and (match.resolver.type_at(arguments[0]) if skipped == 2 else match.resolver.holder_of(found[0]))
    op = match.named_type
    skipped -= bool(
        builder
        and builder.is_llvm("ImplicitLocOpBuilder")
        and not _starts_with_location(match, arguments[skipped - 1 :])
    )
    return op.name if op else "", arguments[skipped:]


def _starts_with_location(match: Match, arguments: list[Span]) -> bool:
    first = match.resolver.type_at(arguments[0]) if arguments else None
    return first is not None and first.is_llvm("Location")
