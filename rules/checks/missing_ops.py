"""Report each op that the target lacks, in IR and in CHECK lines.

This is the fallback for the rules that rewrite IR. It works from the index of each real release. An op stays if the
project defines it, or a dialect of its name.
"""

import re

from codemods import Example, Finding, Language, Project, Results, Rule, Source, ir, tablegen, upstream

from ..ir._forms import MERGED_OPS
from ..ir._lost import lost_ops, op_rows
from ..ir._selectors import Selector, Selectors

rule = Rule(
    "missing-ops",
    __doc__,
    available=14,
    due=14,
    fallback=True,
    example=Example("%0 = quant.stats %a\n", path="example.mlir", finding="it is gone"),
)

# `reworked-dialects` reports the first once for each part of a file, and `linalg-syntax` each form of the second.
_REPORTED_ELSEWHERE = ("spv.", "linalg.init_tensor")


def _by_dialect(project: Project) -> dict[str, list[str]]:
    """The lost ops that no row covers."""
    names: dict[str, list[str]] = {}
    for name in lost_ops(project).keys() - op_rows(project).keys():
        if not name.startswith(_REPORTED_ELSEWHERE):
            names.setdefault(name.partition(".")[0], []).append(name)
    return names


def _in_file(source: Source) -> list[str]:
    by_dialect, words = source.project.derived(_by_dialect), source.words
    names = (name for dialect in words & by_dialect.keys() for name in by_dialect[dialect])
    return sorted(name for name in names if name.rpartition(".")[2] in words)


@rule.on(ir.Ops(among=_in_file))
def report_op(op: ir.Op) -> Results:
    name, source = op.name.text, op.view.source
    if op.view.is_check and _starts_a_current_name(op.project, name):
        return
    is_unregistered_on_purpose = op.is_generic and source.holds("allow-unregistered-dialect")
    if is_unregistered_on_purpose and not _starts_a_current_name(op.project, name.partition(".")[0] + "."):
        return
    if finding := _report(op.project, name, op.name.start):
        yield finding._replace(severity="warning") if op.is_selector else finding


@rule.on(Selectors())
def report_selector(selector: Selector) -> Results:
    project, name = selector.source.project, selector.name
    is_lost = name in _in_file(selector.source) and not _starts_a_current_name(project, name)
    if is_lost and (finding := _report(project, name, selector.start)):
        yield finding._replace(severity="warning")


def _report(project: Project, name: str, start: int) -> Finding | None:
    if project.derived_for(_is_projects_own, name):
        return None
    row = lost_ops(project)[name]
    if name in MERGED_OPS:
        row = row._replace(advice=f"it is now one case of `{MERGED_OPS[name][1]}`")
    return row.report(start)


def _starts_a_current_name(project: Project, text: str) -> bool:
    """FileCheck matches a part of a line, so `linalg.conv` still finds `linalg.conv_2d`."""
    target = upstream.target_api(project)
    return bool(target.store.at(target.position, "declarations", f"op {text}"))


def _is_projects_own(project: Project, name: str) -> bool:
    dialect, _, mnemonic = name.partition(".")
    by_hand = re.compile(rf'get(?:DialectNamespace|OperationName)\(\)[^;]*"(?:{dialect}|{re.escape(name)})"')
    if any(each.holds(f'"{dialect}') and by_hand.search(each.text) for each in project.sources(Language.CPP)):
        return True
    sources = (each for each in tablegen.sources(project) if each.holds(f'"{dialect}"') or each.holds(f'{mnemonic}"'))
    return any(_defines(record, dialect, mnemonic) for each in sources for record in tablegen.records_in(each))


def _defines(record: tablegen.Record, dialect: str, mnemonic: str) -> bool:
    if "Dialect" in record.ancestors:
        return record.text("name") == dialect
    if "Op" not in record.ancestors or record.text("opName") != mnemonic:
        return False
    owner = tablegen.OpDefinition(record).dialect
    return owner is None or owner.text("name") in (dialect, "")
