"""Tells the kinds of file apart by name. To the engine, a language is only a tag that pairs files with matchers."""

import os
from enum import Enum
from functools import cache


class Language(Enum):
    """A kind of file. Each value lists its suffixes."""

    CPP = ".c .cpp .cc .cxx .c++ .cu .cuh .h .hh .hpp .hxx .h++ .inc .inl .ipp .tpp .def"
    TABLEGEN = ".td"
    PDLL = ".pdll"
    CMAKE = ".cmake"
    MLIR = ".mlir"
    PYTHON = ".py .pyi .cfg"

    __hash__ = object.__hash__  # Enum's own hash is written in Python, and is slow.


_BY_SUFFIX = {suffix: language for language in Language for suffix in language.value.split()}


@cache
def language_of(path: str) -> Language | None:
    """None for a file that migrate does not read."""
    if path.endswith("CMakeLists.txt"):
        return Language.CMAKE
    stem, dot, suffix = path.removesuffix(".in").rpartition(".")
    if suffix == "inc" and stem.endswith(".td"):
        return Language.TABLEGEN
    return None if stem.endswith(os.sep) else _BY_SUFFIX.get(dot + suffix.lower())
