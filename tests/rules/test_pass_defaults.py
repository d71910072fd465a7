"""Each pass that a row renames is made in the old release and in the new, and has the same flag and options."""

import re
from functools import cache
from itertools import pairwise

import pytest

from codemods import Project
from codemods.tables.derived import is_proven
from codemods.tables.names import name_rows
from codemods.tables.selection import built_in_rows
from tests.real_mlir import RealMlir
from tools.mlir_sdk import RELEASES
from tools.row_declarations import Headers

PROGRAM = """
#include "mlir/Dialect/GPU/%s"
#include "mlir/Pass/Pass.h"
%s
static void show(const char *call, std::unique_ptr<mlir::Pass> pass) {
  llvm::outs() << call << "\\t";
  pass->printAsTextualPipeline(llvm::outs());
  llvm::outs() << "\\n";
}
int main() {
%s
}
"""


def factories(release):
    """The old and the new call of each factory, with no arguments."""
    if release not in RELEASES[1:]:
        return []
    listed = name_rows(Project([], origin=release - 1, target=release))
    rows = (row for word, rows in listed.items() if word.startswith("create") for row in rows)
    rows = (row for row in rows if is_proven(row) and not row.advice and not row.arguments)
    return [(f"{row.old}()", row.call or f"{row.new[0]}()") for row in rows]


@cache
def passes_in(release, prefix, folder):
    """What each call that ends or starts in this release prints."""
    following = dict(pairwise(RELEASES)).get(release)
    headers = Headers(release, prefix, {})
    calls = {new for _, new in factories(release)} | {old for old, _ in factories(following)}
    names = {call: call.partition("(")[0] for call in calls}
    calls = sorted(call for call in calls if any(map(makes_a_pass, headers.of_name(names[call]))))
    homes = sorted({headers.homes(names[call])[0] for call in calls})
    unit = folder / f"passes-{release}.cpp"
    unit.write_text(
        PROGRAM
        % (
            "GPUDialect.h" if release < 15 else "IR/GPUDialect.h",
            "\n".join(f'#include "{home}"' for home in homes),
            "\n".join(f'  show(R"x({call})x", {call});' for call in calls),
        )
    )
    real = RealMlir(prefix)
    printed = real.run(real.compile(unit, unit.with_suffix("")))
    return dict(line.split("\t") for line in printed.splitlines())


def makes_a_pass(form):
    return form.type == "unique_ptr<Pass>" and all(each.default for each in form.parameters)


def settings(pipeline):
    flag, _, options = pipeline.partition("{")
    return flag, dict(re.findall(r"([\w-]+)=([^ }]*)", options))


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("passes")


def test_factories_keep_their_defaults(mlir, folder):
    faults, compared = [], 0
    for before, now in pairwise(RELEASES):
        olds, news = (passes_in(release, mlir(release).prefix, folder) for release in (before, now))
        flags = {row.old: row.new for row in built_in_rows(before + 1, now) if row.section == "options"}
        for old, new in factories(now):
            if old in olds:
                compared += 1
                (old_flag, old_options), (flag, options) = settings(olds[old]), settings(news[new])
                changed = {key for key in old_options.keys() & options if old_options[key] != options[key]}
                if flag not in flags.get(old_flag, [old_flag]) or changed:
                    faults.append(f"{old} gave {olds[old]}, and {new} gives {news[new]}")
    assert compared > 30
    assert not faults, "\n".join(faults)
