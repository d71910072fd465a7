"""Tells translation units from headers."""

from codemods.engine.project import Source


def is_translation_unit(source: Source) -> bool:
    """Whether the file is a C or C++ source file, and no header, so that no other file sees what it declares."""
    return source.path.lower().endswith((".c", ".cpp", ".cc", ".cxx", ".c++", ".cu"))
