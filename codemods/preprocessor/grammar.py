"""tree-sitter's parser for C++. It is loaded on first use, since many runs parse nothing."""

from functools import cache

import tree_sitter


@cache
def grammar() -> tree_sitter.Language:
    import tree_sitter_cpp

    return tree_sitter.Language(tree_sitter_cpp.language())


@cache
def parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(grammar())
