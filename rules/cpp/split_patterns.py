"""Give a pattern with separate `match` and `rewrite` methods the `matchAndRewrite` that called them.

Release 21 drops the two virtual methods. They stay as plain members, and the new one does what MLIR's default did.
A pattern that has only one of them, or that other classes may derive from, is reported.
"""

import re
from collections.abc import Iterator

from codemods import Edit, Example, Fix, Results, cpp, error
from codemods.cpp import Code, Match, Scope, Span

rule = cpp.Rule(
    "split-patterns",
    __doc__,
    available=14,
    due=21,
    removed=21,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        struct Erase : OpRewritePattern<DeadOp> {
          LogicalResult match(DeadOp op) const override;
          void rewrite(DeadOp op, PatternRewriter &rewriter) const override;
        };
        """,
        """
        struct Erase : OpRewritePattern<DeadOp> {
          LogicalResult match(DeadOp op) const;
          void rewrite(DeadOp op, PatternRewriter &rewriter) const;
          mlir::LogicalResult matchAndRewrite(DeadOp op, PatternRewriter &rewriter) const override {
            if (mlir::failed(match(op)))
              return mlir::failure();
            rewrite(op, rewriter);
            return mlir::success();
          }
        };
        """,
    ),
)

BY_HAND = "from 21 a pattern has no `match` or `rewrite` to override: merge them into `matchAndRewrite`"
NAMES = {2: ("op", "rewriter"), 3: ("op", "operands", "rewriter")}
_END_OF_HEAD = re.compile(r"[;{=]")
_ATTRIBUTE = re.compile(r"\s*\[\[.*?\]\]|\s*__attribute__\s*\(\(.*?\)\)|\s*\bLLVM_ATTRIBUTE_UNUSED\b")
_LISTS_BASES = re.compile(r"\b(?:class|struct)\b[^:]*(?:::[^:]*)*:(?!:)")
_NAME_AT_END = re.compile(r"(?<!^const)(?:\s+|(?<=[*&>]))\w+$")


@rule.on(cpp.Words("match", followed_by=r"\([^;{]*\)\s*const\b"))
def join_methods(match: Match) -> Results:
    code, body = match.code, match.scope
    pattern = match.declaring_class if body.kind is cpp.Kind.CLASS else None
    if not pattern or not pattern.is_llvm("RewritePattern"):
        return
    inherited = [each for each in pattern.lineage[1:] if not each.is_upstream]
    rewrites = [each.name_end for each in match.resolver.declarations.members("rewrite", body)]
    marks = [_marks(code, name_end) for name_end in (match.end, *rewrites)]
    is_joined = any(each.members("matchAndRewrite") for each in (*pattern.classes, *inherited))
    if any(each.members("match") for each in inherited) or (is_joined and not marks[0]):
        return
    is_overloaded = len(match.resolver.declarations.members("match", body)) > 1
    types = list(_parameter_types(code, rewrites[0])) if len(rewrites) == 1 else []
    is_unreadable = code.text[body.end] != "}" or any("{" in type for type in types)
    if (
        is_joined
        or is_overloaded
        or is_unreadable
        or len(types) not in NAMES
        or _may_have_heirs(body)
        or cpp.macro_around(body)
    ):
        yield error(match.start, BY_HAND)
        return
    names = NAMES[len(types)]
    parameters = ", ".join(type + " " * (type[-1] not in "*&") + name for type, name in zip(types, names, strict=True))
    lines = (
        f"mlir::LogicalResult matchAndRewrite({parameters}) const override {{",
        "  if (mlir::failed(match(op)))",
        "    return mlir::failure();",
        f"  rewrite({', '.join(names)});",
        "  return mlir::success();",
        "}",
    )
    separator = cpp.line_break(code, body.end, code.source.indentation(body.head_start) + "  ")
    unmarked = (Edit(*span, "") for spans in marks for span in spans)
    yield Fix(*unmarked, cpp.append_member(body, cpp.spell(match, separator.join(lines))))


@rule.on(cpp.Words("rewrite", followed_by=r"\([^;{]*\)\s*const\b[^;{]*\b(?:override|final)\b"))
def report_lone_rewrite(match: Match) -> Results:
    pattern = match.declaring_class if match.scope.kind is cpp.Kind.CLASS else None
    if pattern and pattern.is_llvm("RewritePattern") and not match.resolver.declarations.members("match", match.scope):
        inherited = (each for each in pattern.lineage[1:] if not each.is_upstream)
        if not any(each.members("rewrite") for each in inherited):
            yield error(match.start, BY_HAND)


def _marks(code: Code, name_end: int) -> list[Span]:
    """Where a method has `override` and `final`, with the space before them."""
    marks = []
    for word in ("override", "final"):
        start = code.closing(code.after(name_end)) + 1
        end = _END_OF_HEAD.search(code.text, start)
        for at in code.words(word, start, end.start() if end else start):
            gap = code.before(at) + 1
            has_comment = bool(code.spelling(gap, at).strip())
            marks.append(Span(at if has_comment else gap, at + len(word)))
    return marks


def _parameter_types(code: Code, name_end: int) -> Iterator[str]:
    parameters = (_ATTRIBUTE.sub("", code.compact(*item)).strip() for item in code.items(code.after(name_end)))
    return (_NAME_AT_END.sub("", parameter) for parameter in parameters)


def _may_have_heirs(body: Scope) -> bool:
    """An heir's own `match` would no longer be called."""
    code = body.code
    starts = (code.name_start(at + len(body.name) - 1) for at in code.words(body.name))
    heads = (code.text[cpp.statement_start(code, start) : start] for start in starts)
    is_base = any(map(_LISTS_BASES.search, heads))
    return is_base or not (code.source.is_translation_unit or code.words("final", body.head_start, body.start))
