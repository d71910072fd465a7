import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

from codemods import Project
from codemods.engine.walk import named_files
from tools.facts import history
from tools.facts.api import read_api
from tools.facts.classes import ClassFacts
from tools.facts.records import record_stubs
from tools.facts.signatures import read_signatures, signature_rows
from tools.facts.tables import write_table
from tools.mlir_sdk import RELEASES, fetch


def main() -> None:
    for table in ("records", "classes", "functions"):  # The readers must not see the facts that they replace.
        write_table(table, ())
    prefixes = [fetch(release) for release in RELEASES]
    stubs: dict[tuple[str, str], str] = {}
    classes = ClassFacts()
    with ProcessPoolExecutor(1) as helper:
        pending, signatures = helper.map(read_api, prefixes), helper.map(read_signatures, prefixes)
        for release, prefix in zip(RELEASES, prefixes, strict=True):  # The newest word on each name stands.
            print(f"reading MLIR {release}", file=sys.stderr)
            include = (prefix / "include").resolve()
            files = [str(path) for path in (include / "mlir").rglob("*") if path.suffix in (".h", ".td")]
            files += map(str, include.glob("mlir/IR/PDLPatternMatch.h.inc"))  # Written by hand, despite its name.
            project = Project(named_files(files), include_folders=[str(include)])
            stubs.update(record_stubs(project))
            classes.read(project, release)
        apis = dict(zip(RELEASES, pending, strict=True))
    write_table("signatures", signature_rows(dict(zip(RELEASES, signatures, strict=True))))
    write_table("records", ((name, stub) for (_, name), stub in stubs.items()))
    write_table("classes", classes.class_rows())
    write_table("functions", classes.function_rows())
    write_table("headers", history.header_rows(apis))
    write_table("names", history.name_rows(apis))
    write_table("libraries", history.library_rows(apis))
    changes = history.change_rows(apis, classes.method_lifetimes())
    write_table("changes", chain(changes, classes.slot_rows(), classes.alias_rows()))


if __name__ == "__main__":
    main()
