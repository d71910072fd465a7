"""Applies the rows of `[libraries]` to a CMake command."""

import re
from collections.abc import Iterator
from itertools import pairwise

from codemods import Fix, Results, Source, cmake, warning
from codemods.tables.selection import obstacle, rows_in

# The whole argument, a part of `a;b`, or an operand of `$<LINK_ONLY:a>`.
_NAME = re.compile(r"(?<![^;:,])(?<!::)[\w.+-]+(?![^;>,])")
_FIRST_ARGUMENT_IS_NO_TARGET = "add_subdirectory function include macro option project set unset".split()
_TAKES_NO_LIBRARY = re.compile(r"message|(?:configure_)?file|\w*_(?:definitions|directories|compile_options|sources)")
_FOLLOWED_BY_TEXT = re.compile(r"(?:\w+_)?(?:OUTPUT_NAME|EXPORT_NAME)|FOLDER|COMMENT|DESTINATION|OUTPUT|NAME")
TELLS_RELEASES_APART = "this file tests for this library to tell releases apart: rename it only if it is needed"
UNSETTLED = "it is not clear whether the target takes this branch: if it does, rename this library"


def rename_library(command: cmake.Command) -> Results:
    """A library is split or dropped only in a list. Anywhere else, CMake expects exactly one."""
    project = command.source.project
    rows = rows_in(project, "libraries")
    listed_with: dict[cmake.Argument, set[str]] = {}
    for _, items in cmake.library_lists(command):
        present = {item.text for item in items}  # Shared, so that no successor is added twice.
        listed_with |= dict.fromkeys(items, present)
    for name in _names(command):
        if name.text not in rows or name.text in project.derived(cmake.own_targets):
            continue
        row = rows[name.text][0]
        if finding := obstacle(row, project, name.start):
            yield finding
        elif command.source.derived_for(_is_told_from_its_successor, row.word):
            yield warning(name.start, TELLS_RELEASES_APART, name.text)
        elif cmake.is_unsettled(command):
            yield warning(name.start, UNSETTLED, name.text)
        elif name in listed_with and (row.new or len(command.arguments) > 2):
            missing = [library for library in row.new if library not in listed_with[name]]
            listed_with[name].update(missing)
            yield Fix(command.replace(name, *missing))
        elif len(row.new) == 1:
            yield Fix(command.replace(name, *row.new))
        elif row.new:
            successors = " and ".join(f"`{library}`" for library in row.new)
            yield row._replace(advice=f"it became {successors}; name the one that is meant here").report(name.start)
        else:
            yield row._replace(advice="the library is gone; remove what needs it").report(name.start)


def _is_told_from_its_successor(source: Source, library: str) -> bool:
    """Whether the file has `if(NOT TARGET old)`, or `if(TARGET old)` and the new name too."""
    row, commands = rows_in(source.project, "libraries")[library][0], source.derived(cmake.commands)
    has_successor = any(text in row.new for command in commands for text in command.texts)
    tests = (command.texts for command in commands if command.name in ("if", "elseif"))
    return any(("TARGET", row.old) in pairwise(texts) and (has_successor or "NOT" in texts) for texts in tests)


def _names(command: cmake.Command) -> list[cmake.Argument]:
    return [
        cmake.Argument(found[0], argument.start + found.start())
        for argument in _may_name_libraries(command)
        for found in _NAME.finditer(argument.text)
    ]


def _may_name_libraries(command: cmake.Command) -> Iterator[cmake.Argument]:
    """In plain text, such as a message or a command line, only a generator expression names a target."""
    previous, is_command_line = "", False
    for index, argument in enumerate(command.arguments):
        if argument.text in ("COMMAND", "DEPENDS"):
            is_command_line = argument.text == "COMMAND"
        is_text = is_command_line or _TAKES_NO_LIBRARY.fullmatch(command.name) or _FOLLOWED_BY_TEXT.fullmatch(previous)
        is_other_name = index == 0 and command.name in _FIRST_ARGUMENT_IS_NO_TARGET
        if not (is_text or is_other_name) or "$<TARGET_" in argument.text:
            yield argument
        previous = argument.text
