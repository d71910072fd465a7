"""CMake: commands and their arguments. Nothing is evaluated."""

from codemods.cmake.commands import Argument, Command, Commands, commands, own_targets

__all__ = ["Argument", "Command", "Commands", "commands", "own_targets"]
