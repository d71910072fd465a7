"""C++ as text and syntax: masking, scopes, declarations, expressions and edits."""
