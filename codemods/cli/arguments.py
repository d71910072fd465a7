"""The command line."""

import argparse
import os
from collections.abc import Sequence
from typing import NoReturn

from codemods import __version__
from codemods.engine.failure import Failure
from codemods.engine.project import NEWEST_TARGET, OLDEST_TARGET

# A project that follows LLVM's main branch can take a rule as the newest release has it.
_MAIN_BRANCH = NEWEST_TARGET + 1

_EPILOG = """\
examples:
  migrate --to 22 --dry-run .         see the changes as a diff
  migrate --to 22 .                   make them
  migrate --rule fold-adaptor src/    make one kind of change

exit status: 0 no error left; 1 errors left, or --check found changes; 2 the run failed
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"{message} (see --help)")


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="migrate",
        usage="%(prog)s (--to N | --rule NAME) [options] PATH...",
        description="Upgrade a project built on MLIR to a newer LLVM release. Edits files in place.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders to edit")

    add = parser.add_argument_group("what to change").add_argument
    add("--to", type=_target, metavar="N", help=f"the target release, {OLDEST_TARGET} to {NEWEST_TARGET}")
    add("--from", type=int, dest="origin", metavar="N", help="the release that the code builds on now")
    add("--rule", action="append", default=[], metavar="NAME", help="run only this rule (repeats)")
    add("--skip", action="append", default=[], metavar="NAME", help="leave out this rule (repeats)")
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave out these files (repeats)")
    add("--unsafe-fixes", action="store_true", help="also apply fixes that change behaviour")
    add(
        "-I",
        action="append",
        default=[],
        dest="include",
        type=_folder,
        metavar="DIR",
        help="TableGen includes",
    )

    add = parser.add_argument_group("how to run").add_argument
    add("--dry-run", "--diff", action="store_true", help="print a patch and write nothing")
    add("--check", action="store_true", help="write nothing; exit 1 if anything would change")
    add("--output-format", choices=("text", "json"), default="text", help="the form of the report")
    add("--all-sites", action="store_true", help="list every site of each finding")
    add("-j", "--jobs", type=_jobs, default=os.cpu_count() or 1, metavar="N", help="worker processes")

    add = parser.add_argument_group("about migrate").add_argument
    add("--list-rules", action="store_true", help="list the rules")
    add("--explain", metavar="NAME", help="show a rule's reason, releases and example")
    add("--version", action="version", version=f"%(prog)s {__version__}")

    arguments = parser.parse_intermixed_args(argv)
    if arguments.list_rules or arguments.explain:
        return arguments
    if arguments.to is None and not arguments.rule:
        parser.error("say what to do with --to N or --rule NAME")
    if not arguments.paths:
        parser.error("name a file or folder, such as '.'")
    if arguments.to == _MAIN_BRANCH and not arguments.rule:
        parser.error(
            f"--to takes a release from {OLDEST_TARGET} to {NEWEST_TARGET}; only a named --rule runs for {_MAIN_BRANCH}"
        )
    arguments.to = min(arguments.to or NEWEST_TARGET, NEWEST_TARGET)
    if arguments.origin is not None and arguments.origin > arguments.to:
        parser.error(f"--from {arguments.origin} is later than the target, {arguments.to}")
    return arguments


def _target(text: str) -> int:
    if not text.isdecimal() or not OLDEST_TARGET <= int(text) <= _MAIN_BRANCH:
        raise argparse.ArgumentTypeError(f"{text!r} is not a release from {OLDEST_TARGET} to {NEWEST_TARGET}")
    return int(text)


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 up")
    return int(text)


def _folder(path: str) -> str:
    if not os.path.isdir(path):
        raise argparse.ArgumentTypeError(f"{path!r} is not a folder")
    return os.path.realpath(path)
