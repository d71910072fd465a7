"""Ask a block whether it is empty. Counting its ops walks the whole list."""

from codemods import Example, Results, Rule, cpp

example = Example(
    "bool f(mlir::Block &block) { return block.getOperations().size() == 0; }",
    "bool f(mlir::Block &block) { return block.empty(); }",
)
rule = Rule("empty-block", __doc__, available=14, example=example)


@rule.on(cpp.Pattern("$BLOCK.getOperations().size() == $COUNT", types={"BLOCK": "mlir::Block"}))
def use_empty(match: cpp.PatternMatch) -> Results:
    if match["COUNT"].text in ("0", "0u"):
        yield match.rewrite("$BLOCK.empty()")
