"""Tables of renames and patterns: their format, and how a row is applied."""
