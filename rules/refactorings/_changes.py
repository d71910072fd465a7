"""The changes to MLIR's shaped types that decide what a refactoring may write."""

from codemods import Change

FREE_CASTS = Change("free-casts-on-types", 16)
ATTRIBUTE_SPACES = Change("builder-takes-only-attribute-spaces", 16)
TYPED_CLONES = Change("typed-clones", 17)
