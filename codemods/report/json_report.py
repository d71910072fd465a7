"""The report for programs."""

import json
from typing import TextIO

from codemods.engine.run import Run
from codemods.report.terminal import display_path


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
    report = {"target": run.target, "changed": list(map(display_path, run.changed)), "findings": findings}
    print(json.dumps(report), file=stream)
