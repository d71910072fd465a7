import gzip
import sys
from collections.abc import Iterable
from pathlib import Path

from codemods import Project
from codemods.engine.walk import named_files
from codemods.upstream.tables import FOLDER
from tools.facts.classes import ClassFacts
from tools.facts.records import record_stubs
from tools.mlir_sdk import RELEASES, fetch


def write_table(name: str, rows: Iterable[tuple[str, str]]) -> None:
    lines = sorted({f"{key}\t{value}\n".encode() for key, value in rows})
    Path(FOLDER, f"{name}.gz").write_bytes(gzip.compress(b"".join(lines), mtime=0))


def main() -> None:
    stubs: dict[tuple[str, str], str] = {}
    classes = ClassFacts()
    for release in RELEASES:  # Oldest first, so that the newest word on each name stands.
        print(f"reading MLIR {release}", file=sys.stderr)
        include = (fetch(release) / "include").resolve()
        files = [str(path) for path in (include / "mlir").rglob("*") if path.suffix in (".h", ".td")]
        project = Project(named_files(files), include_folders=[str(include)])
        stubs.update(record_stubs(project))
        classes.read(project)
    write_table("records", ((name, stub) for (_, name), stub in stubs.items()))
    write_table("classes", classes.class_rows())
    write_table("functions", classes.function_rows())


main()
