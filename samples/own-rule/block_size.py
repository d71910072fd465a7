"""Ask a block whether it is empty, and do not count its ops.

Counting walks the whole list.
"""

from codemods import Example, Fix, Results, Rule, cpp

rule = Rule(
    "block-size",
    __doc__,
    available=14,
    example=Example(
        "bool f(mlir::Block &block) { return block.getOperations().size() == 0; }",
        "bool f(mlir::Block &block) { return block.empty(); }",
    ),
)

QUERY = "(call_expression function: (field_expression argument: (_) @block)) @call"
COUNTED = ".size() == 0"


@rule.on(cpp.Calls("getOperations", query=QUERY))
def use_empty(match: cpp.Match) -> Results:
    end = match["call"].end + len(COUNTED)
    is_counted = match.code.text.endswith(COUNTED, 0, end) and match.code.followed_by(end, ";", ")")
    if is_counted and match.holder and match.holder.is_a("Block"):
        yield Fix(match.replace(match.start, end, "empty()"))
