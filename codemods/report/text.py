"""The report for people: what is left, by cause, and then what was done."""

from collections import Counter
from typing import TextIO

from codemods.engine.findings import Reported
from codemods.engine.run import Run
from codemods.report.terminal import Painter, count, display_path, printable

_SITES_SHOWN = 5


def write_text(run: Run, stream: TextIO, every_site: bool) -> None:
    paint = Painter(stream)
    groups: dict[tuple[str, str, str], list[Reported]] = {}
    for finding in run.findings:
        groups.setdefault((finding.severity, finding.rule, finding.cause), []).append(finding)
    for (severity, rule, cause), sites in sorted(groups.items(), key=lambda g: (g[0][0], -len(g[1]))):
        label = paint("red" if severity == "error" else "yellow", f"{severity}[{rule}]")
        print(f"{label}: {printable(cause)}", file=stream)
        shown = sites if every_site else sites[:_SITES_SHOWN]
        for site in shown:
            place = f"{display_path(site.path)}:{site.line}:{site.column}"
            print(" ", printable(f"{place}: {site.detail}" if site.detail else place), file=stream)
        if len(shown) < len(sites):
            print(paint("dim", f"  and {len(sites) - len(shown):,} more (--all-sites)"), file=stream)
    if groups:
        print(file=stream)
    for rule, fixes in run.fixes.most_common():
        print(f"{rule}: {count(fixes, 'fix')}", file=stream)
    print(paint("bold", _summary(run)), file=stream)


def _summary(run: Run) -> str:
    left = Counter(finding.severity for finding in run.findings)
    return (
        f"MLIR {run.target}: {len(run.changed):,} of {count(run.files_read, 'file')} "
        f"{'changed' if run.written else 'would change'}; "
        f"{count(left['error'], 'error')} and {count(left['warning'], 'warning')} left."
    )
