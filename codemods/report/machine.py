"""The reports for programs: JSON, SARIF 2.1.0 and GitHub's annotations."""

import json
from collections.abc import Callable
from typing import TextIO
from urllib.parse import quote

from codemods import __version__
from codemods.engine.findings import Reported
from codemods.engine.run import Run
from codemods.report.terminal import display_path, printable


def write_json(run: Run, stream: TextIO) -> None:
    findings = [
        {
            "path": display_path(finding.path),
            "line": finding.line,
            "column": finding.column,
            "rule": finding.rule,
            "severity": finding.severity,
            "message": finding.message,
        }
        for finding in run.findings
    ]
    report = {"target": run.project.target, "changed": list(map(display_path, run.changed)), "findings": findings}
    print(json.dumps(report), file=stream)


def write_sarif(run: Run, stream: TextIO) -> None:
    findings = _with_pending_changes(run)
    results = [
        {
            "ruleId": finding.rule,
            "level": finding.severity,
            # Braces are placeholders there, and brackets links.
            "message": {"text": finding.message.translate({123: "{{", 125: "}}", 91: "\\[", 93: "\\]"})},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(display_path(finding.path), errors="surrogateescape")},
                        "region": {"startLine": finding.line, "startColumn": finding.column},
                    }
                }
            ],
        }
        for finding in findings
    ]
    rules = [{"id": name} for name in sorted({finding.rule for finding in findings})]
    tool = {"driver": {"name": "migrate", "version": __version__, "rules": rules}}
    runs = [{"tool": tool, "columnKind": "unicodeCodePoints", "results": results}]
    print(json.dumps({"version": "2.1.0", "runs": runs}), file=stream)


def write_github(run: Run, stream: TextIO) -> None:
    for finding in _with_pending_changes(run):
        place = {"file": display_path(finding.path), "line": finding.line, "col": finding.column, "title": finding.rule}
        properties = ",".join(f"{key}={_escaped(str(value), '%:,')}" for key, value in place.items())
        print(f"::{finding.severity} {properties}::{_escaped(finding.message, '%')}", file=stream)


def _escaped(text: str, special: str) -> str:
    # `##[` also starts a command, anywhere in a line.
    return printable(text).translate({ord(each): f"%{ord(each):02X}" for each in special}).replace("##[", "## [")


def _with_pending_changes(run: Run) -> list[Reported]:
    """So that a check that fails shows where."""
    cause = f"this file needs changes for MLIR {run.project.target}: run migrate on it"
    pending = (
        [] if run.written else [Reported(path, 1, 1, "pending-fixes", "warning", cause, "") for path in run.changed]
    )
    return [*run.findings, *pending]


WRITERS: dict[str, Callable[[Run, TextIO], None]] = {"json": write_json, "sarif": write_sarif, "github": write_github}
