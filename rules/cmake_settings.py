"""Build as C++17, and link the libraries that MLIR has split off.

A target that compiles a call of `registerAllDialects` or the like gets its library, next to MLIR's others.
"""

import os
from collections.abc import Iterator

from codemods import Example, Fix, Language, Results, Rule, Source, cmake, warning

rule = Rule(
    "cmake-settings",
    __doc__,
    available=16,
    due=16,
    example=Example("set(CMAKE_CXX_STANDARD 14)", "set(CMAKE_CXX_STANDARD 17)", path="CMakeLists.txt"),
)

# What code says, the library that it then needs, and from which release.
LIBRARIES = (
    ("registerInlinerExtension", "MLIRFuncInlinerExtension", 17),
    ("registerBuiltinDialectTranslation", "MLIRBuiltinToLLVMIRTranslation", 17),
    ("function_interface_impl", "MLIRFunctionInterfaces", 19),
    ("mlir/InitAllDialects.h", "MLIRRegisterAllDialects", 22),
    ("mlir/InitAllExtensions.h", "MLIRRegisterAllExtensions", 22),
    ("mlir/InitAllPasses.h", "MLIRRegisterAllPasses", 22),
)
# These bring a library in with them.
PROVIDERS = {"MLIRFunctionInterfaces": ("MLIRFuncDialect",), "MLIRFuncInlinerExtension": ("MLIRFuncAllExtensions",)}


@rule.on(cmake.Commands("CMAKE_CXX_STANDARD"))
def raise_standard(command: cmake.Command) -> Results:
    texts = [argument.text for argument in command.arguments[:2]]
    if command.name == "set" and texts in (["CMAKE_CXX_STANDARD", "11"], ["CMAKE_CXX_STANDARD", "14"]):
        yield Fix(command.replace(command.arguments[1], "17"))


@rule.on(cmake.Commands("add_"))
def link_libraries(command: cmake.Command) -> Results:
    project = command.source.project
    if not command.adds_a_target:
        return
    texts = [source.text for source in _sources_of(command) if source.holds("mlir")]
    needed = [
        library for word, library, since in LIBRARIES if since <= project.target and any(word in text for text in texts)
    ]
    missing = [library for library in needed if not _is_linked(command.source, library)]
    if not missing:
        return
    name = command.arguments[0].text
    linkers = [
        each
        for each in command.source.derived(cmake.commands)
        if each.name.endswith("target_link_libraries") and each.arguments[0].text == name
    ]
    lists = [*linkers, *([command] if any(each.text == "LINK_LIBS" for each in command.arguments) else [])]
    listed = [
        (each, argument)
        for each in lists
        for argument in each.arguments[1:]
        if argument.text.startswith(("MLIR", "${"))
        and (each is not command or argument.start > _start_of(each, "LINK_LIBS"))
    ]
    if any(argument.text == "MLIR" for _, argument in listed):
        return
    if listed:
        linker, last = listed[-1]
        yield Fix(linker.replace(last, last.text, *missing))
    else:
        yield warning(command.start, "this target may need more of MLIR's libraries", ", ".join(missing))


def _start_of(command: cmake.Command, keyword: str) -> int:
    return next(argument.start for argument in command.arguments if argument.text == keyword)


def _sources_of(command: cmake.Command) -> Iterator[Source]:
    files, folder = command.source.project.files, os.path.dirname(command.source.path)
    for argument in command.arguments[1:]:
        if source := files.get(os.path.normpath(os.path.join(folder, argument.text))):
            yield source


def _is_linked(listing: Source, library: str) -> bool:
    """Whether this file names it, or a library of the project's might pass it on."""
    others = (source for source in listing.project.sources(Language.CMAKE) if source.holds("_library("))
    return any(source.holds(name) for source in (listing, *others) for name in (library, *PROVIDERS.get(library, ())))
