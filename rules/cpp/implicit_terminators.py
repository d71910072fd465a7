"""Keep `op.push_back(inner)` in front of the op's implicit terminator.

Before 18, `push_back` on an op such as `scf.for` inserted before the terminator. Now it appends after it, which makes
the IR invalid. The call becomes an `insert` if `--from` shows that the code is older, and gets a warning otherwise.
"""

import re

from codemods import Change, Example, Fix, Results, Rule, Source, cpp, tablegen, upstream
from codemods.cpp import Match

from .._older import if_older

rule = Rule(
    "implicit-terminators",
    __doc__,
    available=18,
    due=18,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        "void add(mlir::scf::ForOp loop, mlir::Operation *op) { loop.push_back(op); }", finding="after the terminator"
    ),
)

APPENDS_AFTER_TERMINATOR = Change(
    "appends-after-terminator",
    18,
    lacks="mlir::OpTrait::SingleBlockImplicitTerminator::Impl::push_back",
    advice="from 18 this appends after the terminator: if the code is older, pass --from, or "
    "write `insert(getBody()->getTerminator(), op)`",
)

_TRAIT = "SingleBlockImplicitTerminator"
# What may end the receiver: a variable that is declared as an op or made from one, or a call that names an op.
_OP_VARIABLES = re.compile(r"Op[\s&*]+(\w+)"), re.compile(r"auto[\s&]+(\w+)\s*=[^;{]*Op\b")
_OP_VALUE = re.compile(r"Op>?\([^();]*\)\.push_back\(")


def _may_push_to_an_op(source: Source) -> bool:
    """Nearly every `push_back` is a vector's, and finding a receiver's type is slow."""
    if not source.project.crosses(APPENDS_AFTER_TERMINATOR) or not source.holds("push_back"):
        return False
    return bool(source.derived(_op_receivers)) or _OP_VALUE.search(source.text) is not None


def _op_receivers(source: Source) -> set[str]:
    names = {name for pattern in _OP_VARIABLES for name in pattern.findall(source.text)}
    return {name for name in names if source.holds(f"{name}.push_back(")}


@rule.on(cpp.Words("push_back", after=".", followed_by=r"\("), when=_may_push_to_an_op)
def insert_before_terminator(word: Match) -> Results:
    code = word.code
    last = code.before(code.before(word.start))
    if code.text[last] != ")" and code.word_ending_at(last) not in code.source.derived(_op_receivers):
        return
    found = cpp.call_with_argument(code, word.name.arguments[0].start) if len(word.name.arguments) == 1 else None
    call = found[0] if found else None
    if not call or not call.receiver or call.through_arrow or not _has_implicit_terminator(word, call.receiver):
        return
    if word.project.surely_crosses(APPENDS_AFTER_TERMINATOR) and cpp.is_pure(word, call.receiver):
        terminator = f"{' '.join(call.receiver.spelling.split())}.getBody()->getTerminator(), "
        yield Fix(word.rename("insert"), cpp.insert(call.arguments[0].start, terminator))
    else:
        yield if_older(APPENDS_AFTER_TERMINATOR, word.start)


def _has_implicit_terminator(match: Match, receiver: cpp.Node) -> bool:
    op = match.type_of(receiver)
    if not op or op.pointers or not op.classes or cpp.hides_member(op, "push_back"):
        return False
    definition = op.classes[0]
    if definition.is_upstream:
        return any(_TRAIT in base for base in upstream.target_api(match.project).ancestors(op.name))
    record = definition.record
    return record is not None and any(
        _TRAIT in trait.ancestors for trait in (*record.records("traits"), *tablegen.traits(record))
    )
