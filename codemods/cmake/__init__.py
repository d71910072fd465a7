"""CMake: commands and their arguments. Only tests of LLVM's version are evaluated."""

from codemods.cmake.commands import Argument, Command, commands, own_targets
from codemods.cmake.conditions import Commands, is_unsettled, live_commands
from codemods.cmake.lists import LibraryList, library_lists

__all__ = [
    "Argument",
    "Command",
    "Commands",
    "LibraryList",
    "commands",
    "is_unsettled",
    "library_lists",
    "live_commands",
    "own_targets",
]
