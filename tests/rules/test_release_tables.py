"""Each row holds in real MLIR: in its release the old form is gone or deprecated, and the new one is like it."""

import os
import re
import tomllib
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import pytest

from codemods import Row, read_table, upstream
from codemods.tables.call_templates import Template
from codemods.tables.selection import FOLDER, built_in_rows
from tools.mlir_sdk import RELEASES
from tools.row_declarations import difference, headers_around, rewriting_rows

HISTORY = upstream.History.open()
FOLDERS = ("mlir", "llvm/ADT", "llvm/Support")


class Headers:
    def __init__(self, prefix):
        self.include = prefix / "include"
        self.targets = (prefix / "lib/cmake/mlir/MLIRTargets.cmake").read_text()
        files = (path for folder in FOLDERS for path in (self.include / folder).resolve().rglob("*.*"))
        self.texts = {path: path.read_text(errors="replace") for path in files if path.suffix in (".h", ".inc", ".td")}
        self.words = set().union(*(re.findall(r"\w+", text) for text in self.texts.values()))

    def has(self, pattern, word):
        return any(word in text and re.search(pattern, text) for text in self.texts.values())

    def deprecates(self, word):
        return self.has(rf"(?i:deprecated)[^{{]{{0,300}}\b{word}\b|\b{word}\b[^{{;]{{0,300}}Deprecated<", word)


@lru_cache(2)
def headers(prefix):
    return Headers(prefix)


def declares(name, release, real):
    """The index says in which header to look."""
    namespace, _, word = name.partition("<")[0].rpartition("::")
    api = HISTORY.at(release)
    if api.is_type(namespace) or namespace.startswith("llvm::") or name.startswith(("llvm::CodeGen", "llvm::CGFT_")):
        return api.has(name)
    if namespace == "llvm":
        return real.has(rf"\n(?:\S[^\n(]*|  [^\n(]*Ref<T> )?\b{word}\b ?[(:{{]", word) or real.has(
            rf"class [^\n]*\b{word} [{{:]", word
        )
    found = [each for each in HISTORY.homes_of(word) if each.namespace == (namespace or "td")]
    homes = [each.header for each in found if release in each.lifetime and each.kind != "forward"]
    return word in real.words and any((real.include / header).exists() for header in homes)


def with_old_owner(name, release):
    """A member's row may apply after another row has renamed its class."""
    owner, _, word = name.rpartition("::")
    renamed = [
        row.old for row in built_in_rows(release, release) if row.section == "names" and list(row.new) == [owner]
    ]
    return f"{renamed[0]}::{word}" if renamed else name


def faults(row, before, now, old_real, real):
    """Rows that depend on arguments keep their name, and are compiled in `cases/`."""
    if row.section == "headers":
        exists = [(each.include / row.old).exists() for each in (old_real, real)]
        is_forwarder = exists == [True, True] and "deprecat" in (real.include / row.old).read_text()
        yield from ["old"] if exists != [True, False] and not is_forwarder else []
        yield from (new for new in row.new if not (real.include / new).exists())
    elif row.section == "libraries":
        has = [f"add_library({name} " in each.targets for name, each in ((row.old, old_real), (row.old, real))]
        yield from ["old"] if has != [True, False] else []
        yield from (new for new in row.new if f"add_library({new} " not in real.targets)
    elif row.section in ("names", "tablegen") and row.arguments is None:
        is_gone = declares(with_old_owner(row.old, now), before, old_real) and (
            not declares(row.old, now, real) or row.crossing
        )
        yield from [] if is_gone or real.deprecates(row.word) else ["old"]
        yield from (new for new in row.new if not declares(new, now, real))
    elif row.section == "namespaces":
        yield from [] if list(HISTORY.moved_names(now, row.old, row.new)) else ["nothing moved"]
    elif row.section in ("members", "fields", "overrides", "strings", "names"):
        yield from [] if row.word in old_real.words else ["old"]
        news = re.findall(r"[A-Za-z]\w+", " ".join([*row.new, re.sub(r'\{this\}|".*"', "", row.call)]))
        yield from (new for new in news if new not in real.words)


@pytest.mark.parametrize(("before", "now"), list(pairwise(RELEASES)))
def test_rows(before, now, mlir):
    reals = headers(mlir(before).prefix), headers(mlir(now).prefix)
    rows = list(built_in_rows(now, now))
    assert rows
    found = [f"{row.old}: {fault}" for row in rows for fault in faults(row, before, now, *reals)]
    assert not found, " | ".join(found)


@pytest.mark.parametrize(("before", "now"), list(pairwise(RELEASES)))
def test_a_rename_between_unlike_declarations_has_a_reason(before, now, mlir):
    reasons = tomllib.loads(Path(__file__).with_name("unlike_declarations.toml").read_text()).get(str(now), {})
    reals = headers_around(now, mlir(before).prefix, mlir(now).prefix)
    unlike = {row.old: found for row in rewriting_rows(now) if row.new and (found := difference(row, *reals))}
    unexplained = [f"{old}\n{found}" for old, found in unlike.items() if not reasons.get(old)]
    assert not unexplained, "\n".join(unexplained)
    assert reasons.keys() == unlike.keys()


@pytest.mark.parametrize(
    ("release", "row", "part"),
    [
        (17, Row("names", "llvm::countPopulation", 17, ["llvm::popcount"]), "+ int function"),
        (
            22,
            Row("names", "mlir::createLowerGpuOpsToROCDLOpsPass", 22, ["mlir::createConvertGpuOpsToROCDLOps"]),
            "gfx9",
        ),
        (17, Row("names", "mlir::ConvertVectorToLLVMOptions", 17, ["mlir::ConvertVectorToLLVMPassOptions"]), "x86"),
        (19, Row("members", "LoopLikeOpInterface::getLoopBody", 19, ["getLoopRegions"]), "- Region& function"),
        (20, Row("tablegen", "ArrayProperty", 20, ["ArrayProp"]), "int n"),
    ],
)
def test_the_comparison_sees_what_differs(release, row, part, mlir):
    before = RELEASES[RELEASES.index(release) - 1]
    assert part in difference(row, *headers_around(release, mlir(before).prefix, mlir(release).prefix))


def test_a_call_drops_only_arguments_whose_value_it_has_checked():
    for row in built_in_rows():
        kept = Template(row.call).positions(len(row.arguments or ()))
        dropped = [each for at, each in enumerate(row.arguments or ()) if row.call and at not in kept]
        assert all(each.startswith("=") or each == "nullopt_t" for each in dropped), row.old


@pytest.mark.parametrize("file", sorted(name for name in os.listdir(FOLDER) if name.endswith(".toml")))
def test_a_shipped_table_passes_the_checks_that_a_run_skips(file):
    release = int(file.removesuffix(".toml"))
    assert read_table(os.path.join(FOLDER, file), release) == list(built_in_rows(release, release))
