"""A table of renames and patterns for each release, and the rule that applies them."""
