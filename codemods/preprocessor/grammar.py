"""tree-sitter's parser for C++."""

import tree_sitter
import tree_sitter_cpp

GRAMMAR = tree_sitter.Language(tree_sitter_cpp.language())
PARSER = tree_sitter.Parser(GRAMMAR)
