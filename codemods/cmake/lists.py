"""Finds the places in a command that take any number of libraries."""

import re
from typing import NamedTuple

from codemods.cmake.commands import Argument, Command

# Capitals alone do not make a keyword: `MLIRIR` and `CIRCTHW` are libraries.
_KEYWORD = re.compile(
    r"[A-Z]+_[A-Z_]+|ALIAS|APPEND|COMMAND|COMPONENTS?|COPTS|DEFINES|DEPEND(S|ENCIES)|DEPS|DESTINATION|EXPORT|HDRS|IN"
    r"|INCLUDES|INTERFACE|ITEMS|LIB(S|RARY|RARIES)?|LISTS|NAME|OUTPUT|PREPEND|PRIVATE|PROPERT(Y|IES)|PUBLIC|SOURCES"
    r"|SRCS|TARGETS?"
)
_TAKES_A_LIST = re.compile(r"\w*(LIBS|LIBRARIES|DEPS|DEPENDS|DEPENDENCIES)|TARGETS|ITEMS|APPEND|PREPEND")
_VISIBILITIES = ("PUBLIC", "PRIVATE", "INTERFACE", "LINK_PUBLIC", "LINK_PRIVATE")
_FOR_ONE_CONFIGURATION = ("debug", "optimized", "general")


class LibraryList(NamedTuple):
    """Arguments in a row that each name a library."""

    keyword: str
    """Such as `LINK_LIBS`. Empty if the command itself takes the list."""
    items: list[Argument]


def library_lists(command: Command) -> list[LibraryList]:
    """The lists of libraries in a command. `PUBLIC` and `PRIVATE` each start a list of their own."""
    if command.name == "set_target_properties":  # Each property takes one argument.
        return []
    lists: list[LibraryList] = []
    keyword = "" if _is_a_list_throughout(command) else None
    items: list[Argument] = []
    previous = ""
    for index, argument in enumerate(command.arguments):
        names_a_variable = command.name == "list" and index == 1
        if names_a_variable or (index == 0 and keyword == "" and command.name != "link_libraries"):
            continue
        if _KEYWORD.fullmatch(argument.text):
            items = []
            if argument.text not in _VISIBILITIES:
                keyword = argument.text if _TAKES_A_LIST.fullmatch(argument.text) else None
        elif keyword is not None and previous not in _FOR_ONE_CONFIGURATION:
            if not items:
                lists.append(LibraryList(keyword, items))
            items.append(argument)
        previous = argument.text
    return lists


def _is_a_list_throughout(command: Command) -> bool:
    if command.name == "set" and command.arguments:
        variable, values = command.texts[0], [text for text in command.texts[1:] if text != "PARENT_SCOPE"]
        return "CACHE" not in values and (len(values) > 1 or _TAKES_A_LIST.fullmatch(variable.upper()) is not None)
    return command.name.endswith("link_libraries") or command.name in ("add_dependencies", "foreach")
