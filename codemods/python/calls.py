"""The arguments of a call."""

import re
from collections.abc import Iterator

from codemods.engine.edits import Edit
from codemods.python.nodes import Node


class Call:
    """A call expression, with its `callee`, `positional` arguments and `keywords`."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.callee = node["func"]
        arguments = node.all("args")
        self.is_spread = any(each.text.startswith("*") for each in arguments)
        """Whether `*` or `**` hides some of the arguments."""
        self.keywords = {each["keyword"].text: each["value"] for each in arguments if each.get("keyword")}
        self.positional = [each["value"] for each in arguments if not each.get("keyword") and each.text[0] != "*"]

    def argument(self, index: int, *keywords: str) -> Node | None:
        """The argument at a position, or else under one of the keywords. None if a `*` hides it."""
        if index < len(self.positional):
            is_shifted = any(each.text[0] == "*" for each in self.node.all("args")[: index + 1])
            return None if is_shifted else self.positional[index]
        return next((self.keywords[keyword] for keyword in keywords if keyword in self.keywords), None)

    def may_spread(self, keyword: str) -> bool:
        """Whether the call has a `**`, and the file writes the keyword as the key of a dictionary."""
        key = rf"""["']{keyword}["']\s*[]:]|\b(?:dict|update)\([^()]*\b{keyword}\s*="""
        has_spread = any(each.text.startswith("**") for each in self.node.all("args"))
        return has_spread and bool(re.search(key, self.node.source.text))

    def add_keywords(self, **values: str) -> Edit:
        """An edit that appends keyword arguments, each on its own line if the last argument has one."""
        last, source = self.node.all("args")[-1], self.node.source
        has_own_line = source.starts_line(last.start)
        gap = source.newline + source.indentation(last.start) if has_own_line else " "
        text = "".join(f",{gap}{keyword}={value}" for keyword, value in values.items())
        line_end = len(source.text[: source.line_end(last.end)].rstrip("\r\n"))
        if has_own_line and self.node.end > line_end and source.text[last.end : line_end].startswith(","):
            return Edit(line_end, line_end, text[1:] + ",")  # A comment stays with its argument.
        return last["value"].append(text)


def call_of(callee: Node) -> Call | None:
    """The call that this expression is the callee of."""
    return Call(callee.parent) if callee.is_field("func", "Call") else None


def calls_in(within: Node, word: str) -> Iterator[Call]:
    """Each call inside a node whose callee is `word`, or an attribute that ends in it."""
    return filter(None, map(call_of, within.tree.named(word, within)))
