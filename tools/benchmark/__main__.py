import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from codemods.cli.arguments import OUTPUT_FORMATS
from codemods.engine.language import language_of
from tools.benchmark.shapes import SHAPES

HERE = Path(__file__).parent
MIGRATE = str(Path(sys.executable).with_name("migrate"))
RULES = ("free-casts", "op-create", "fold-adaptor", "memref-builder")
MOST_PASSES = 10


def generate(tree: Path, copies: int) -> None:
    """Copies of the sample project, each with names of its own."""
    sample = HERE.parents[1] / "samples/ledger"
    for path in (path for path in sample.rglob("*") if language_of(str(path))):
        for copy in range(copies):
            target = tree / f"{copy}" / str(path.relative_to(sample)).replace("Ledger", f"Ledger{copy}")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(re.sub("[Ll]edger|RoundAmounts", rf"\g<0>{copy}", path.read_text()))


def measure(command: list[str], tree: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    with fresh_copy(tree) as copy:
        return run_in(copy, command)


def seconds_until_settled(command: list[str], tree: Path) -> list[float]:
    """The time of the first pass, and of each further one that changes a file. The last, idle one is not counted."""
    with fresh_copy(tree) as copy:
        passes = [run_in(copy, command)[0]]
        while len(passes) < MOST_PASSES:
            before = checksums(copy)
            seconds, _ = run_in(copy, command)
            if checksums(copy) == before:
                break
            passes.append(seconds)
    return passes


@contextmanager
def fresh_copy(tree: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(tree, Path(scratch, "tree"), symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (copy / ".git").mkdir()  # It marks the project, whose facts a run on one file reads too.
        (copy / "sgconfig.yml").write_text('ruleDirs: []\nlanguageGlobs: { cpp: ["*.h"] }\n')
        yield copy


def checksums(tree: Path) -> dict[Path, int]:
    return {path: hash(path.read_bytes()) for path in tree.rglob("*") if path.is_file()}


def run_in(folder: Path, command: list[str]) -> tuple[float, float]:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {' '.join(command)}")
    return seconds, usage.ru_maxrss / 1024


def summary(measures: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The median time and the highest peak."""
    seconds, peaks = zip(*measures, strict=True)
    return statistics.median(seconds), max(peaks)


def compare(ours: list[str], theirs: list[str], tree: Path, runs: int) -> tuple[float, list[str]]:
    """Our time, and the cells of a row: both times, their ratio, and both peaks."""
    pairs = [(measure(ours, tree), measure(theirs, tree)) for _ in range(runs)]
    (our_time, our_peak), (their_time, their_peak) = map(summary, zip(*pairs, strict=True))
    times = f"{our_time:.3f} s", f"{their_time:.3f} s", f"{their_time / our_time:.2f}x"
    return our_time, [*times, f"{our_peak:.0f} MB", f"{their_peak:.0f} MB"]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def works(llvm: Path | None) -> dict[str, tuple[list[str], str]]:
    """By label, our arguments and ast-grep's rules."""
    peers = dict(zip(RULES, (HERE / "ast-grep.yml").read_text().split("---\n"), strict=True))
    upgrade = "---\n".join(list(peers.values())[:3])
    rows = {rule: (["--rule", rule], peers[rule]) for rule in RULES}
    rows["--to 22"] = ["--to", "22"], upgrade
    if llvm:
        rows["--to DIR"] = ["--to", str(llvm.resolve())], upgrade
    for option in ("--dry-run", "--check", *(f"--output-format={each}" for each in OUTPUT_FORMATS if each != "text")):
        rows[f"free-casts {option}"] = ["--rule", "free-casts", option], peers["free-casts"]
    return rows


def beside_ast_grep(migrate: str, tree: Path, llvm: Path | None, labels: list[str], runs: int) -> None:
    ast_grep = shutil.which("ast-grep", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if not ast_grep:
        sys.exit("ast-grep is not installed")
    print_header("Work", "migrate", "ast-grep", "Ratio", "Peak", "ast-grep's peak", "ast-grep until settled", "Ratio")
    for label, (arguments, rules) in works(llvm).items():
        if labels and label not in labels:
            continue
        writes = not label.endswith(("--dry-run", "--check"))
        ours = [migrate, *arguments, "."]
        theirs = [ast_grep, "scan", "--inline-rules", rules, *(["-U"] if writes else []), "."]
        if label == "--to DIR":
            measure(ours, tree)  # The first run reads the LLVM, and the others find it in the cache.
        our_time, cells = compare(ours, theirs, tree, runs)
        settled = ["", ""]
        if writes:
            attempts = [seconds_until_settled(theirs, tree) for _ in range(runs)]
            seconds = statistics.median(map(sum, attempts))
            settled = [f"{seconds:.3f} s, passes: {len(attempts[0])}", f"{seconds / our_time:.2f}x"]
        print_row(label, *cells, *settled)


def beside_bare_python(migrate: str, tree: Path, file: str, runs: int) -> None:
    print_header("Work", "migrate", "Bare Python", "Ratio", "Peak", "Python's peak")
    for work in (*(["--rule", rule] for rule in RULES), ["--to", "22"]):
        _, cells = compare([migrate, *work, file], [sys.executable, "-c", "pass"], tree, runs)
        print_row(" ".join(work), *cells)


def growth(migrate: str, scratch: Path, labels: list[str], sites: int, runs: int) -> None:
    print_header("Shape", f"{sites // 10:,} sites", f"{sites:,} sites", "Growth", "Peak")
    for label in labels or SHAPES:
        figures = []
        for size in (sites // 10, sites):
            SHAPES[label].write(tree := Path(tempfile.mkdtemp(dir=scratch)), size)
            figures.append(summary(measure([migrate, "--to", "22", "--dry-run", "."], tree) for _ in range(runs)))
        (few, _), (many, peak) = figures
        print_row(label, f"{few:.2f} s", f"{many:.2f} s", f"{many / few:.1f}x", f"{peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times migrate beside ast-grep (`pip install ast-grep-cli`).")
    parser.add_argument("tree", nargs="?", type=Path, help="the default is generated from the sample project")
    parser.add_argument("--copies", type=int, default=200, help="of the sample project, in the generated tree")
    parser.add_argument("--file", help="time this one file of the tree, beside a Python that does nothing")
    parser.add_argument("--sites", type=int, help="time generated files with this many sites, and with a tenth")
    parser.add_argument("--llvm", type=Path, metavar="DIR", help="also time `--to DIR`, once it is in the cache")
    parser.add_argument(
        "--migrate", type=os.path.abspath, default=MIGRATE, help="another install, such as a compiled one"
    )
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", action="append", default=[], help="a row's label")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.sites:
            growth(arguments.migrate, Path(scratch), arguments.only, arguments.sites, arguments.runs)
            return
        tree = arguments.tree or Path(scratch)
        if not arguments.tree:
            generate(tree, arguments.copies)
        if arguments.file:
            beside_bare_python(arguments.migrate, tree, arguments.file, arguments.runs)
        else:
            beside_ast_grep(arguments.migrate, tree, arguments.llvm, arguments.only, arguments.runs)


main()
