"""The passes that a lowering to LLVM needs beside the ones that used to do their work."""

import re

from codemods import Edit, Fix, Results, ir, warning
from codemods.ir import Command

LEFT_UNLOWERED = (
    "from 20 this pass leaves `arith` and `cf` ops alone: if the test is older, pass --from, "
    "or add `convert-arith-to-llvm` and `convert-cf-to-llvm`"
)
VIEWS = "from 16 this pass does not lower views: run `expand-strided-metadata` and `lower-affine` before it"
_SPLIT_OFF = ("convert-arith-to-llvm", "convert-cf-to-llvm")
_VIEW_OPS = ("memref.subview", "memref.expand_shape", "memref.collapse_shape")


def complete_lowering(command: Command) -> Results:
    source, project = command.source, command.source.project
    script = " ".join(each.text for each in (*command.arguments, *command.piped_into))
    for argument in command.arguments:
        if "-to-llvm" not in argument.text or "print-ir" in argument.flag:
            continue
        for found in re.finditer(r"(?<![a-z]-)(?:convert|finalize)-(std|func|memref)-to-llvm(?![\w-])", argument.text):
            start = argument.start + found.start()
            if found[1] != "memref":
                yield from _add_split_passes(command, argument, found, script) if project.crosses(20) else ()
            elif project.crosses(16) and not source.holds("expand-strided-metadata"):
                code = source.derived(ir.views)[0].text
                yield from [warning(start, VIEWS)] if any(op in code for op in _VIEW_OPS) else ()


def split_passes_not_in(text: str) -> list[str]:
    """Those that must follow `convert-func-to-llvm` from 20."""
    return [name for name in _SPLIT_OFF if name not in text and "convert-to-llvm" not in text]


def _add_split_passes(command: Command, argument: ir.Argument, found: re.Match[str], script: str) -> Results:
    start, end = argument.start + found.start(), argument.start + found.end()
    later = script[script.index(argument.text) + found.end() :]
    missing = split_passes_not_in(later)
    has_options = argument.text[found.end() :].startswith(("=", "{"))
    if missing and command.source.project.surely_crosses(20) and "bitwidth" not in argument.text:
        missing += ["reconcile-unrealized-casts"] * ("reconcile-unrealized-casts" not in later)
        if argument.flag == found[0]:
            yield Fix(Edit(argument.end, argument.end, "".join(f" {argument.dashes}{name}" for name in missing)))
        else:
            end = argument.start + argument.text.find("}", found.end()) + 1 if has_options else end
            yield Fix(Edit(end, end, "".join(f",{name}" for name in missing)))
    elif any(name not in script for name in missing):
        yield warning(start, LEFT_UNLOWERED)
