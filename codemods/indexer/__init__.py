"""Reads all that an LLVM folder offers into an `upstream.Api`, with no compiler."""

from codemods.indexer.reader import read_api

__all__ = ["read_api"]
