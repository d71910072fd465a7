"""Give a pattern with separate `match` and `rewrite` methods the `matchAndRewrite` that called them.

Release 21 drops the two virtual methods. They stay as plain members, and the new one does what MLIR's default did.
A pattern that has only one of them, or that other classes may derive from, is reported.
"""

from codemods import Change, Example, Fix, Results, Rule, cpp
from codemods.cpp import Match, Scope, Span

rule = Rule(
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

METHODS_REMOVED = Change(
    "split-methods-removed",
    21,
    lacks="mlir::RewritePattern::rewrite",
    advice="from 21 a pattern has no `match` or `rewrite` to override: merge them into `matchAndRewrite`",
)
NAMES = {2: ("op", "rewriter"), 3: ("op", "operands", "rewriter")}


@rule.on(cpp.Words("match", followed_by=r"\([^;{]*\)\s*const\b"))
def join_methods(match: Match) -> Results:
    code, body = match.code, match.scope
    pattern = match.declaring_class if body.kind is cpp.Kind.CLASS else None
    if not pattern or not pattern.is_llvm("RewritePattern") or not match.signature:
        return
    inherited = [each for each in pattern.lineage[1:] if not each.is_upstream]
    declared = match.resolver.declarations.members("rewrite", body)
    rewrites = [found for each in declared if (found := cpp.signature_at(cpp.Name(code, each.offset, each.name_end)))]
    is_joined = any(each.members("matchAndRewrite") for each in (*pattern.classes, *inherited))
    if any(each.members("match") for each in inherited) or (is_joined and not _override_specifiers(match.signature)):
        return
    is_overloaded = len(match.resolver.declarations.members("match", body)) > 1
    types = [each.type for each in rewrites[0].parameters] if len(rewrites) == 1 else []
    is_unreadable = code.text[body.end] != "}" or any("{" in type for type in types)
    if (
        is_joined
        or is_overloaded
        or is_unreadable
        or len(types) not in NAMES
        or _may_have_subclasses(body)
        or cpp.macro_around(body)
    ):
        yield METHODS_REMOVED.report(match.start)
        return
    names = NAMES[len(types)]
    parameters = ", ".join(map(_declare, types, names))
    lines = (
        f"mlir::LogicalResult matchAndRewrite({parameters}) const override {{",
        "  if (mlir::failed(match(op)))",
        "    return mlir::failure();",
        f"  rewrite({', '.join(names)});",
        "  return mlir::success();",
        "}",
    )
    separator = cpp.line_break(code, body.end, code.source.indentation(body.head_start) + "  ")
    specifiers = (span for method in (match.signature, *rewrites) for span in _override_specifiers(method))
    unmarked = (cpp.remove_token(code, span) for span in specifiers)
    yield Fix(*unmarked, cpp.append_member(body, cpp.spell(match, separator.join(lines))))


@rule.on(cpp.Words("rewrite", followed_by=r"\([^;{]*\)\s*const\b[^;{]*\b(?:override|final)\b"))
def report_lone_rewrite(match: Match) -> Results:
    pattern = match.declaring_class if match.scope.kind is cpp.Kind.CLASS else None
    if pattern and pattern.is_llvm("RewritePattern") and not match.resolver.declarations.members("match", match.scope):
        inherited = (each for each in pattern.lineage[1:] if not each.is_upstream)
        if not any(each.members("rewrite") for each in inherited):
            yield METHODS_REMOVED.report(match.start)


def _override_specifiers(method: cpp.Signature) -> list[Span]:
    return [span for word, span in method.specifiers.items() if word in ("override", "final")]


def _declare(type: str, name: str) -> str:
    return type + name if type.endswith(("*", "&")) else f"{type} {name}"


def _may_have_subclasses(body: Scope) -> bool:
    """A subclass's own `match` would no longer be called."""
    code = body.code
    if any(name.is_in_base_list for name in cpp.occurrences(code, body.name)):
        return True
    is_final = bool(cpp.occurrences(code, "final", body.head_start, body.start))
    return not (is_final or cpp.is_translation_unit(code.source))
