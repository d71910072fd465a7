"""Adds or asks for the passes that were split off from `convert-func-to-llvm` and `finalize-memref-to-llvm`."""

import re

from codemods import Change, Edit, Fix, Results, Source, ir
from codemods.ir import Command

from .._pipelines import SPLIT_LOWERING, split_passes_not_in

VIEWS_NEED_EXPANSION = Change(
    "views-need-expansion",
    16,
    has="pass::expand-strided-metadata",
    advice="from 16 this pass does not lower views: run `expand-strided-metadata` and `lower-affine` before it",
)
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
                if project.crosses(SPLIT_LOWERING):
                    yield from _add_split_passes(command, argument, found, script)
            elif project.crosses(VIEWS_NEED_EXPANSION) and _has_unexpanded_views(source):
                yield VIEWS_NEED_EXPANSION.report(start, severity="warning")


def _has_unexpanded_views(source: Source) -> bool:
    return not source.holds("expand-strided-metadata") and any(op in ir.code_of(source).text for op in _VIEW_OPS)


def _add_split_passes(command: Command, argument: ir.Argument, found: re.Match[str], script: str) -> Results:
    start, end = argument.start + found.start(), argument.start + found.end()
    later = script[script.index(argument.text) + found.end() :]
    missing = split_passes_not_in(later)
    has_options = argument.text[found.end() :].startswith(("=", "{"))
    if missing and command.source.project.surely_crosses(SPLIT_LOWERING) and "bitwidth" not in argument.text:
        if "reconcile-unrealized-casts" not in later:
            missing.append("reconcile-unrealized-casts")
        if argument.flag == found[0]:
            yield Fix(Edit(argument.end, argument.end, "".join(f" {argument.dashes}{name}" for name in missing)))
        else:
            end = argument.start + argument.text.find("}", found.end()) + 1 if has_options else end
            yield Fix(Edit(end, end, "".join(f",{name}" for name in missing)))
    elif any(name not in script for name in missing):
        yield SPLIT_LOWERING.report(start, severity="warning")
