"""Give a pattern with separate `match` and `rewrite` methods the `matchAndRewrite` that called them.

Release 21 drops the two virtual methods. They stay as plain members, and the new one does what MLIR's default did.
A pattern that has only one of them, or that other classes may derive from, is reported.
"""

import re
from collections.abc import Iterator

from codemods import Edit, Example, Fix, Results, Rule, cpp, error
from codemods.cpp import Code, Match, Scope, Span

rule = Rule(
    "split-patterns",
    __doc__,
    available=14,
    due=21,
    removed=21,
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
_MARKS = re.compile(r"\s*const((?:\s+(?:override|final)\b)*)")
_LISTS_BASES = re.compile(r"\b(?:class|struct)\b[^:]*(?:::[^:]*)*:(?!:)")
_NAME_AT_END = re.compile(r"(?<!^const)(?:\s+|(?<=[*&>]))\w+$")


@rule.on(cpp.Words("match", followed_by=r"\([^;{]*\)\s*const\b"))
def join_methods(match: Match) -> Results:
    code, body = match.code, match.scope
    pattern = match.declaring_class if body.kind is cpp.Kind.CLASS else None
    if not pattern or not pattern.is_a("RewritePattern"):
        return
    inherited = [each for each in pattern.lineage[1:] if not each.is_upstream]
    rewrites = [each.name_end for each in match.resolver.declarations.members("rewrite", body)]
    marks = [_marks(code, name_end) for name_end in (match.end, *rewrites)]
    is_joined = any(each.members("matchAndRewrite") for each in (*pattern.classes, *inherited))
    if any(each.members("match") for each in inherited) or (is_joined and marks[0].start == marks[0].end):
        return
    types = list(_parameter_types(code, rewrites[0])) if len(rewrites) == 1 else []
    if is_joined or len(types) not in NAMES or _may_have_heirs(body) or cpp.macro_around(body):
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
    yield Fix(*(Edit(*span, "") for span in marks), cpp.append_member(body, cpp.spell(match, separator.join(lines))))


def _marks(code: Code, name_end: int) -> Span:
    """Where a method has `override` and `final`."""
    end = code.closing(code.after(name_end)) + 1
    found = _MARKS.match(code.text, end)
    return Span(*found.span(1)) if found else Span(end, end)


def _parameter_types(code: Code, name_end: int) -> Iterator[str]:
    return (_NAME_AT_END.sub("", code.compact(*item)) for item in code.items(code.after(name_end)))


def _may_have_heirs(body: Scope) -> bool:
    """An heir's own `match` would no longer be called."""
    code = body.code
    starts = (code.name_start(at + len(body.name) - 1) for at in code.words(body.name))
    heads = (code.text[cpp.statement_start(code, start) : start] for start in starts)
    is_base = any(map(_LISTS_BASES.search, heads))
    return is_base or not (code.source.is_translation_unit or code.words("final", body.head_start, body.start))
