"""Rebuild a tensor or vector type with `clone`, not `get`.

`clone` keeps what it is not told to change, so it cannot lose an encoding or scalable dimensions, and one call does
for every kind of container. A call or a chain of `if`s is rewritten once the type model finds old and new equal. A call
that drops such a part gets a warning, and where it keeps the shape `--unsafe-fixes` carries the part over.
"""

from codemods import Example, Results, Rule, cpp
from codemods.cpp import Match

rule = Rule(
    "shaped-clone",
    __doc__,
    available=14,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        Type withElement(RankedTensorType t, Type element) {
          return RankedTensorType::get(t.getShape(), element, t.getEncoding());
        }
        """,
        """
        Type withElement(RankedTensorType t, Type element) {
          return t.clone(element);
        }
        """,
    ),
)


# Chains come first, so that a whole one wins over the calls in it.
@rule.on(cpp.Words("if", followed_by=r"\([^;{]*\b(?:isa|dyn_cast)\s*<[\w:\s]*(?:Tensor|MemRef|Vector)Type\s*>"))
def rewrite_chain(match: Match) -> Results:
    from .clone_chains import chain_to_clone

    yield from chain_to_clone(match)


@rule.on(cpp.Calls("get", after="RankedTensorType::", query=cpp.STATIC_CALL, unreadable="warning"))
@rule.on(cpp.Calls("get", after="VectorType::", query=cpp.STATIC_CALL, unreadable="warning"))
def rewrite_get(match: Match) -> Results:
    from .clone_calls import get_to_clone  # It needs the type model, which is slow to import.

    yield from get_to_clone(match)
