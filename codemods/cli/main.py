"""The entry point: parses the command line, runs the rules, reports, and returns the exit status."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TextIO

from codemods import upstream
from codemods.cli.arguments import parse_arguments
from codemods.cli.ends import Ends, find_ends
from codemods.cli.notes import bazel_note, formatting_note, with_age_shown
from codemods.engine.background import in_background
from codemods.engine.catalogue import Catalogue
from codemods.engine.failure import Failure
from codemods.engine.project import Project
from codemods.engine.required import require_only
from codemods.engine.rewrite import Settings
from codemods.engine.run import Run, run
from codemods.engine.text import BYTES, read
from codemods.engine.walk import Found, find_named, other_files
from codemods.engine.write import replace_file
from codemods.preprocessor.units import is_translation_unit
from codemods.report.terminal import count, display_path, printable, progress
from codemods.tables import read_table, set_own_rows

CLEAN, WORK_LEFT, FAILED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141


def command() -> None:
    """The installed program. It ends with `os._exit`, which saves the time to free every object."""
    gc.disable()  # `Rewriting` picks the moments to collect.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGCHLD"):
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is inherited as ignored, no child can be waited for.
    _prepare_streams()
    status = main()
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)


def _prepare_streams() -> None:
    """Reopens each closed standard stream on the null device. The order gives each its usual descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _execute(parse_arguments(argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except (Failure, OSError) as failure:
        _complain(str(failure))
        return FAILED


def _execute(arguments: argparse.Namespace) -> int:
    catalogue = Catalogue(arguments.load)
    if arguments.list_rules or arguments.explain:
        from codemods.report import rule_docs

        name = arguments.explain
        print(rule_docs.explanation(catalogue.rule(name)) if name else rule_docs.listing(catalogue.all()))
        return CLEAN

    with _walking(arguments) as walked:
        ends = find_ends(arguments)
        settings = _settings(arguments, catalogue, ends)
        (named, unreadable, bazel_files), others = walked()
    named = set(ends.outside_llvm(named))
    repository = None
    if arguments.commit:
        from codemods.cli.repository import Repository

        repository = Repository(arguments.paths, named)
    project = _project(arguments, ends, settings, named, others)
    gc.freeze()  # The collector then skips the modules, so forked workers need not copy their pages.
    writes = not (arguments.dry_run or arguments.check)
    load: Callable[[str], str] = read
    if arguments.stdin_filename:
        text = sys.stdin.buffer.read().decode(BYTES)
        load = lambda _: text  # noqa: E731
        result = run(project, settings, load=load, save=(lambda *_: None) if writes else None)
        sys.stdout.buffer.write(next(iter(result.changed.values()), text).encode(BYTES) if writes else b"")
    else:
        jobs, watch = (1, lambda outcomes, _: outcomes) if arguments.interactive else (arguments.jobs, progress)
        recipe = partial(_prepare_anew, arguments, ends, named)
        result = run(project, settings, save=replace_file if writes else None, jobs=jobs, watch=watch, recipe=recipe)
        result.failures.extend(sorted(unreadable.items()))

    if arguments.dry_run:
        from codemods.report.diff import write_diff

        write_diff(result, load, sys.stdout)
    result = ends.with_upstream_commits(result)
    notes = [*ends.unknown_headers(arguments.all_sites), *bazel_note(result, bazel_files)]
    not_committed, since = None, ""
    if repository:
        from codemods.cli.commits import commit_by_rule

        made, not_committed = commit_by_rule(repository, result)
        notes.append(f"Made {count(made, 'commit')}.")
        since = repository.base
    if not arguments.format and not arguments.stdin_filename:
        notes += formatting_note(result, since)
    stream = sys.stderr if arguments.dry_run or (arguments.stdin_filename and writes) else sys.stdout
    _report(with_age_shown(result)._replace(notes=notes), arguments, stream)
    if not_committed:
        raise Failure(not_committed)
    if result.failures:
        return FAILED
    errors_left = any(finding.severity == "error" for finding in result.findings)
    return WORK_LEFT if errors_left or (arguments.check and result.changed) else CLEAN


def _walking(arguments: argparse.Namespace) -> AbstractContextManager[Callable[[], tuple[Found, list[str] | None]]]:
    """Walking a tree takes about as long as importing the rules, so the two overlap."""
    needs_project = not arguments.rule  # A single rule often needs no facts, so it walks the rest only on demand.

    def walk() -> tuple[Found, list[str] | None]:
        found = find_named(arguments.paths, arguments.exclude, arguments.exclude_from, not arguments.stdin_filename)
        return found, _other_files(arguments) if needs_project else None

    has_tree = needs_project or any(map(os.path.isdir, arguments.paths))
    return in_background(walk) if has_tree and arguments.jobs > 1 and hasattr(os, "fork") else nullcontext(walk)


def _other_files(arguments: argparse.Namespace) -> list[str]:
    return list(other_files(arguments.paths, arguments.exclude, arguments.config_folder))


def _prepare_anew(arguments: argparse.Namespace, ends: Ends, named: set[str]) -> tuple[Project, Settings]:
    settings = _settings(arguments, Catalogue(arguments.load), ends)
    return _project(arguments, ends, settings, named), settings


def _project(
    arguments: argparse.Namespace, ends: Ends, settings: Settings, named: set[str], others: list[str] | None = None
) -> Project:
    project = ends.project(
        named,
        lambda: ends.outside_llvm(_other_files(arguments) if others is None else others),
        unsafe_fixes=arguments.unsafe_fixes,
        include_folders=[os.path.realpath(folder) for folder in arguments.include],
        python_roots=arguments.python_root,
        rules=settings.rules,
    )
    set_own_rows(project, [row for table in arguments.table for row in read_table(table)])
    if arguments.required_only:
        require_only(project, lambda name: upstream.target_api(project).has(name))
    return project


def _settings(arguments: argparse.Namespace, catalogue: Catalogue, ends: Ends) -> Settings:
    rules = catalogue.choose(arguments.rule, arguments.skip, ends.project(()))
    by_fix = arguments.commit or arguments.output_format in ("json", "markdown")
    settings = Settings(rules, write_first=is_translation_unit, wants_differences=arguments.dry_run, wants_weave=by_fix)
    if arguments.interactive:
        from codemods.cli.interactive import Asker

        settings = settings._replace(approve=Asker())
    if arguments.format:
        from codemods.cli.formatting import clang_format, format_changes

        settings = settings._replace(formatter=partial(format_changes, clang_format()))
    return settings


def _report(result: Run, arguments: argparse.Namespace, stream: TextIO) -> None:
    if arguments.output_format == "text":
        from codemods.report.text import write_text

        write_text(result, stream, arguments.all_sites)
    elif arguments.output_format == "markdown":
        from codemods.report.markdown import write_markdown

        write_markdown(result, stream, arguments.all_sites)
    else:
        from codemods.report.machine import WRITERS

        WRITERS[arguments.output_format](result, stream)
    for path, cause in result.failures:
        _complain(f"{display_path(path)} was left as it is: {cause}")


def _complain(message: str) -> None:
    with suppress(OSError):  # If stderr is broken, the exit status still shows the failure.
        print(f"migrate: {printable(message)}", file=sys.stderr)
