"""From the command line to an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence

from codemods.cli.arguments import parse_arguments
from codemods.engine.catalogue import all_rules, choose_rules, load_rule
from codemods.engine.failure import Failure
from codemods.engine.project import Project
from codemods.engine.run import Run, run
from codemods.engine.walk import named_files, project_files
from codemods.report.diff import write_diff
from codemods.report.json_report import write_json
from codemods.report.rule_docs import catalogue, explanation
from codemods.report.terminal import display_path, printable
from codemods.report.text import write_text

CLEAN, WORK_LEFT, FAILED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _execute(parse_arguments(argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (Failure, OSError) as failure:
        _complain(str(failure))
        return FAILED


def _execute(arguments: argparse.Namespace) -> int:
    if arguments.list_rules or arguments.explain:
        print(explanation(load_rule(arguments.explain)) if arguments.explain else catalogue(all_rules()))
        return CLEAN

    rules = choose_rules(arguments.rule, arguments.skip, arguments.origin, arguments.to)
    project = Project(
        named_files(arguments.paths, arguments.exclude),
        lambda: project_files(arguments.paths),
        target=arguments.to,
        origin=arguments.origin,
        unsafe_fixes=arguments.unsafe_fixes,
        include_folders=arguments.include,
    )
    result = run(project, rules, write=not (arguments.dry_run or arguments.check), jobs=arguments.jobs)
    _report(result, arguments)
    if result.failures:
        return FAILED
    errors_left = any(finding.severity == "error" for finding in result.findings)
    return WORK_LEFT if errors_left or (arguments.check and result.changed) else CLEAN


def _report(result: Run, arguments: argparse.Namespace) -> None:
    if arguments.dry_run:
        write_diff(result, sys.stdout)
    stream = sys.stderr if arguments.dry_run else sys.stdout
    if arguments.output_format == "json":
        write_json(result, stream)
    else:
        write_text(result, stream, arguments.all_sites)
    for path, cause in result.failures:
        _complain(f"{display_path(path)} was left as it is: {cause}")


def _complain(message: str) -> None:
    print(f"migrate: {printable(message)}", file=sys.stderr)
