"""Shows how new a project's code is when no origin is given, from the parts of LLVM that it uses.

The proof settles only warnings that doubt the code's age. No fix and no error depends on it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codemods import cpp, upstream
from codemods.engine.findings import Reported
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.run import Run
from codemods.preprocessor.includes import includes_in
from codemods.tables.derived import derived_rows
from codemods.tables.selection import rows_in


class Proof(NamedTuple):
    """A file that uses a name which LLVM gained, in a new header, after some release."""

    release: int
    path: str
    name: str


def without_settled_doubts(run: Run) -> tuple[Run, Proof | None, int]:
    """Leaves out each warning about code older than the project is. Also gives the proof, and how many went."""
    newest_doubt = max((each.if_before for each in run.findings), default=0)
    proof = _best_proof(run.project, newest_doubt) if newest_doubt and run.project.origin is None else None
    if proof is None:
        return run, None, 0
    kept: list[Reported] = [each for each in run.findings if not 0 < each.if_before <= proof.release]
    return run._replace(findings=kept), proof, len(run.findings) - len(kept)


def _best_proof(project: Project, enough: int) -> Proof | None:
    best = None
    for source in project.sources(Language.CPP):
        for proof in _proofs(source, best.release if best else 0):
            best = max(best or proof, proof)
        if best and best.release >= enough:
            break
    return best


def _proofs(source: Source, known: int) -> Iterator[Proof]:
    """Those for a release after the known one. An include under an `#if` may be for another LLVM."""
    for include in includes_in(source):
        header = include.plain_header
        release = source.project.derived_for(_last_release_without, header) if header.startswith("mlir/") else 0
        if release > known and not include.needs and not include.is_projects_own:
            present = source.words_among(source.project.derived_for(_new_names, header))
            if names := [name for name in present if cpp.code_of(source).words(name)]:
                yield Proof(release, source.path, min(names))


def _last_release_without(project: Project, header: str) -> int:
    history = upstream.history_of(project)
    lifetime = history.header_lifetime(header)
    before = [each.release for each in history.apis if lifetime and each.position < lifetime.start]
    return max(filter(None, before), default=0)


def _new_names(project: Project, header: str) -> set[str]:
    """Those that came with the header. Registrations and successors prove nothing: runs write them into old code."""
    history = upstream.history_of(project)
    start = history.header_lifetime(header).start
    return {
        name
        for name in project.derived(_names_by_header).get(header, ())
        if not name.startswith("register") and name not in project.derived(_successors)
        if all(each.lifetime.start >= start for each in history.homes_of(name))
    }


def _names_by_header(project: Project) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for name, _, home in upstream.history_of(project).store.rows_from("names"):
        names.setdefault(home.rpartition(" ")[2], set()).add(name)
    return names


def _successors(project: Project) -> set[str]:
    rows = [*derived_rows(project, "names"), *(row for each in rows_in(project, "names").values() for row in each)]
    return {name.partition("(")[0].rpartition("::")[2] for row in rows for name in (*row.new, row.call)}
