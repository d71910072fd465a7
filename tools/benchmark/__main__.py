import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from codemods.engine.language import language_of
from tools.benchmark.shapes import SHAPES

HERE = Path(__file__).parent
MIGRATE = str(Path(sys.executable).with_name("migrate"))
RULES = ("free-casts", "op-create", "fold-adaptor", "memref-builder")


def generate(tree: Path, copies: int) -> None:
    """Copies of the sample project, each with names of its own."""
    sample = HERE.parents[1] / "samples/ledger"
    for path in (path for path in sample.rglob("*") if language_of(str(path))):
        for copy in range(copies):
            target = tree / f"{copy}" / str(path.relative_to(sample)).replace("Ledger", f"Ledger{copy}")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(path.read_text().replace("Ledger", f"Ledger{copy}").replace("ledger", f"ledger{copy}"))


def measure(command: list[str], tree: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(tree, Path(scratch, "tree"), symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (copy / ".git").mkdir()  # It marks the project, whose facts a run on one file reads too.
        (copy / "sgconfig.yml").write_text('ruleDirs: []\nlanguageGlobs: { cpp: ["*.h"] }\n')
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=copy, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {' '.join(command)}")
    return seconds, usage.ru_maxrss / 1024


def summary(measures: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The median time and the highest peak."""
    seconds, peaks = zip(*measures, strict=True)
    return statistics.median(seconds), max(peaks)


def compare(label: str, ours: list[str], theirs: list[str], tree: Path, runs: int) -> None:
    pairs = [(measure(ours, tree), measure(theirs, tree)) for _ in range(runs)]
    (our_time, our_peak), (their_time, their_peak) = map(summary, zip(*pairs, strict=True))
    times = f"{our_time:.3f} s | {their_time:.3f} s | {their_time / our_time:.2f}x"
    print(f"| {label} | {times} | {our_peak:.0f} MB | {their_peak:.0f} MB |", flush=True)


def beside_ast_grep(tree: Path, labels: list[str], runs: int) -> None:
    ast_grep = shutil.which("ast-grep", path=f"{Path(MIGRATE).parent}{os.pathsep}{os.environ['PATH']}")
    if not ast_grep:
        sys.exit("ast-grep is not installed")
    peers = dict(zip(RULES, (HERE / "ast-grep.yml").read_text().split("---\n"), strict=True))
    rows = {rule: (["--rule", rule], peers[rule], ["-U"]) for rule in RULES}
    rows["--to 22"] = ["--to", "22"], "---\n".join(list(peers.values())[:3]), ["-U"]
    for option in ("--dry-run", "--check", "--output-format=json", "--output-format=sarif", "--output-format=github"):
        writes = ["-U"] if "=" in option else []
        rows[f"free-casts {option}"] = ["--rule", "free-casts", option], peers["free-casts"], writes

    print("| Work | migrate | ast-grep | Ratio | Peak | ast-grep's peak |\n|---|---|---|---|---|---|")
    for label, (ours, rules, flags) in rows.items():
        if label in (labels or rows):
            compare(label, [MIGRATE, *ours, "."], [ast_grep, "scan", "--inline-rules", rules, *flags, "."], tree, runs)


def beside_bare_python(tree: Path, file: str, runs: int) -> None:
    print("| Work | migrate | Bare Python | Ratio | Peak | Python's peak |\n|---|---|---|---|---|---|")
    for work in (*(["--rule", rule] for rule in RULES), ["--to", "22"]):
        compare(" ".join(work), [MIGRATE, *work, file], [sys.executable, "-c", "pass"], tree, runs)


def growth(scratch: Path, labels: list[str], sites: int, runs: int) -> None:
    print(f"| Shape | {sites // 10:,} sites | {sites:,} sites | Growth | Peak |\n|---|---|---|---|---|")
    for label in labels or SHAPES:
        figures = []
        for size in (sites // 10, sites):
            SHAPES[label].write(tree := Path(tempfile.mkdtemp(dir=scratch)), size)
            figures.append(summary(measure([MIGRATE, "--to", "22", "--dry-run", "."], tree) for _ in range(runs)))
        (few, _), (many, peak) = figures
        print(f"| {label} | {few:.2f} s | {many:.2f} s | {many / few:.1f}x | {peak:.0f} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times migrate beside ast-grep (`pip install ast-grep-cli`).")
    parser.add_argument("tree", nargs="?", type=Path, help="the default is generated from the sample project")
    parser.add_argument("--copies", type=int, default=200, help="of the sample project, in the generated tree")
    parser.add_argument("--file", help="time this one file of the tree, beside a Python that does nothing")
    parser.add_argument("--sites", type=int, help="time generated files with this many sites, and with a tenth")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", action="append", default=[], help="a row's label")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.sites:
            growth(Path(scratch), arguments.only, arguments.sites, arguments.runs)
            return
        if not arguments.tree:
            generate(Path(scratch), arguments.copies)
        if arguments.file:
            beside_bare_python(arguments.tree or Path(scratch), arguments.file, arguments.runs)
        else:
            beside_ast_grep(arguments.tree or Path(scratch), arguments.only, arguments.runs)


main()
