"""Follow renames and moves in MLIR's Python bindings, from the tables in `rules/releases`.

They cover classes, functions, members and keyword arguments. Imports are added and dropped as needed, and a name
that other modules may import from the file stays available there. Only calls of `vector.SplatOp` become
`BroadcastOp`: as a class to test for, that would take in more ops. The class or function of any other op that was
renamed or removed is reported, and so is the import of a module that is gone.
"""

import re

from codemods import Change, Example, Fix, Project, Results, Row, Rule, python
from codemods.python import Call, Node, Reference
from codemods.tables.selection import obstacle, rows_in

from ..ir._outdated import report_outdated

rule = Rule(
    "python-renames",
    __doc__,
    available=15,
    due=15,
    example=Example(
        """
        from mlir.dialects import scf, vector as vec

        branch = scf.IfOp(condition, hasElse=True)
        ones = vec.splat(row_type, input=one)
        """,
        """
        from mlir.dialects import scf, vector as vec

        branch = scf.IfOp(condition, has_else=True)
        ones = vec.broadcast(row_type, source=one)
        """,
        path="example.py",
    ),
)

NO_STD_MODULE = Change(
    "python-no-std-module",
    15,
    has="td::Func_Dialect",
    advice="the `std` dialect went in 15: import its ops from `arith`, `cf`, `func` or `math`",
)
PASSES_REGISTER_THEMSELVES = Change(
    "python-passes-register-themselves",
    15,
    advice="from 15 the bindings register their passes themselves: drop this import",
)
OP_FUNCTIONS = Change("python-op-functions", 18)
"""Each op has a builder function in snake case beside its class."""


_IMPORTS = ("Import", "ImportFrom")
_REGISTRATION = "all_passes_registration"
_IMPORTS_STD = r"import(?:(?<=\.std import)|(?:[^\r\n(]*|\s*\([^)]*)\bstd\b)"
_IMPORTS_REGISTRATION = rf"import(?:[^\r\n(]*|\s*\([^)]*)\b{_REGISTRATION}\b"


def _names(project: Project) -> dict[str, list[Row]]:
    return project.derived(_with_builders)


def _with_builders(project: Project) -> dict[str, list[Row]]:
    """The Python rows, and a report for the class and function of each renamed op, whose arguments may differ."""
    names = {}
    for old, (row, *_) in rows_in(project, "ops").items():
        dialect, _, op = old.partition(".")
        if row.release and dialect not in ("std", "builtin"):
            advised = row._replace(new=(), advice=row.advice or f"use the builder of `{row.new[0]}`")
            last = op.rpartition(".")[2]
            names[f"mlir.dialects.{dialect}.{last.title().replace('_', '')}Op"] = [advised]
            if row.release > OP_FUNCTIONS.release:  # The op lasted long enough to get a function.
                names[f"mlir.dialects.{dialect}.{last}"] = [advised]
    return names | rows_in(project, "python")


def _keywords(project: Project) -> dict[str, dict[str, Row]]:
    """The rows for keyword arguments, by callee and keyword. A row's key is `callee(keyword)`."""
    callees: dict[str, dict[str, Row]] = {}
    for key, rows in rows_in(project, "keywords").items():
        callee, _, keyword = key.removesuffix(")").partition("(")
        callees.setdefault(callee, {})[keyword] = rows[0]
    # A module that hands a renamed function on keeps the old name for it.
    renamed = ((old, new) for old, rows in _names(project).items() for new in rows[0].new if new in callees)
    return {**{old: callees[new] for old, new in renamed}, **callees}


def _any_keyword(project: Project) -> str:
    keywords = {keyword for rows in project.derived(_keywords).values() for keyword in rows}
    return rf"""(?:{"|".join(sorted(keywords))})(?:\s*=(?!=)|["']\s*[]:])"""


@rule.on(python.References(among=_names))
def rename(reference: Reference) -> Results:
    """A row with `arguments` is only for a name that is called."""
    project, at = reference.site.source.project, reference.start
    rows = _names(project)[reference.name]
    row = next((row for row in rows if row.arguments is None or reference.is_only_called), None)
    if row is None:
        yield rows[0].report(at, "if this is used as the old one was,")
    elif not reference.is_certain:
        yield row.report(at, "if that is what this names,")
    elif finding := obstacle(row, project, at):
        yield finding
    else:
        edits = reference.rename(row.new[0]) if row.new else None
        yield Fix(*edits) if edits else row.report(at)


@rule.on(python.Calls(among=lambda project: project.derived(_keywords), needs=_any_keyword))
def rename_keywords(call: Call) -> Results:
    project = call.node.source.project
    for keyword, row in project.derived(_keywords)[call.callee.name].items():
        if value := call.keywords.get(keyword):
            at = value.parent["keyword"]
            if finding := obstacle(row, project, at.start):
                yield finding
            else:
                yield (
                    Fix(at.replace(row.new[0])) if row.new and row.new[0] not in call.keywords else row.report(at.start)
                )
        elif call.may_spread(keyword):
            yield row.report(call.callee.start, "if `**` passes it,")


def _last_words(project: Project) -> set[str]:
    return {
        name.rpartition(".")[2] for name in rows_in(project, "python") if not name.rpartition(".")[0].endswith("Op")
    }


def _any_name_in_quotes(project: Project) -> str:
    return rf"""(?:{"|".join(sorted(_last_words(project)))})[\]\w., |]*["']"""


@rule.on(python.Sites(_any_name_in_quotes, "SimpleString", words=_last_words))
def report_name_in_string(string: Node) -> Results:
    """Reports an old name in a string annotation, or in the argument of `getattr`."""
    names, call = _names(string.source.project), string.parent.parent
    if string.enclosing("Annotation"):
        spelled = re.findall(r"[A-Za-z_][\w.]*", string.text)
        found = {name for each in spelled if "." in each for name in string.tree.scopes.lookup(each, string)}
    elif call.kind == "Call" and call["func"].text == "getattr" and len(arguments := Call(call).positional) == 2:
        found = {f"{name}.{string.text[1:-1]}" for name in arguments[0].names}
    else:
        return
    yield from (names[name][-1].report(string.start) for name in sorted(found & names.keys()))


@rule.on(python.Sites(_IMPORTS_STD, *_IMPORTS, before=NO_STD_MODULE))
def report_std_module(statement: Node) -> Results:
    if any(f"{name}.".startswith("mlir.dialects.std.") for name in python.imported_names(statement)):
        yield NO_STD_MODULE.report(statement.start)


@rule.on(
    python.Sites(
        _IMPORTS_REGISTRATION,
        *_IMPORTS,
        before=PASSES_REGISTER_THEMSELVES,
        anywhere=_REGISTRATION,
        words=[_REGISTRATION],
    )
)
def report_pass_registration(statement: Node) -> Results:
    if any(name.endswith(f".{_REGISTRATION}") for name in python.imported_names(statement)):
        yield PASSES_REGISTER_THEMSELVES.report(statement.start)


report_outdated(rule)
