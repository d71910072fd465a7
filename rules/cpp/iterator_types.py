"""Give `linalg.generic` its iterator types as `utils::IteratorType`, not as strings.

A local vector changes its element type if all that it holds is `getParallelIteratorTypeName()` and its twin, and all
that reads it is the builder of a `linalg::GenericOp`. Other uses of the two functions are reported.
"""

from codemods import Change, Edit, Example, Fix, Results, Rule, cpp
from codemods.cpp import Declaration, Match, Span, Usage

rule = Rule(
    "iterator-types",
    __doc__,
    available=16,
    due=16,
    removed=16,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        void f(OpBuilder &b) {
          SmallVector<StringRef> loops(2, getParallelIteratorTypeName());
          b.create<linalg::GenericOp>(loc, inputs, outputs, maps, loops);
        }
        """,
        """
        void f(OpBuilder &b) {
          SmallVector<mlir::utils::IteratorType> loops(2, mlir::utils::IteratorType::parallel);
          b.create<linalg::GenericOp>(loc, inputs, outputs, maps, loops);
        }
        """,
    ),
)

ITERATOR_ENUM = Change(
    "iterator-type-enum",
    16,
    lacks="mlir::getParallelIteratorTypeName",
    advice="iterator types are no longer strings: use `utils::IteratorType`, also in the vector that holds them",
)
ENUM = "mlir::utils::IteratorType"
ENUMERATORS = {"getParallelIteratorTypeName": "parallel", "getReductionIteratorTypeName": "reduction"}
# For each method that stores its last argument, how many it takes.
_STORES = {"push_back": 1, "emplace_back": 1, "append": 2, "assign": 2, "resize": 2}


@rule.on(cpp.Words(*ENUMERATORS))
def change_vector(match: Match) -> Results:
    if cpp.is_projects_own(match):
        return
    vector = cpp.first_local_in_statement(match.code, match.start)
    if vector and (fix := _to_enum(match, vector)):
        yield fix
    elif cpp.may_mean(match, ("mlir", match.word)):
        yield ITERATOR_ENUM.report(match.start, f"write `utils::IteratorType::{ENUMERATORS[match.word]}`")


def _to_enum(match: Match, vector: Declaration) -> Fix | None:
    element = _string_element(vector)
    values = _stored_values(vector) if element else None
    if not element or not values:
        return None
    enum = cpp.spell(match, ENUM)
    edits = [Edit(*element, enum)]
    for value in values:
        call = cpp.parts_of(cpp.parse_expression(match.code, *value))
        if not call or call.name not in ENUMERATORS or call.receiver or call.qualifier not in ("", "mlir", "::mlir"):
            return None
        edits.append(Edit(*value, f"{enum}::{ENUMERATORS[call.name]}"))
    return Fix(*edits)


def _string_element(variable: Declaration) -> Span | None:
    """The `StringRef` in the variable's type, if that is a vector of them."""
    if variable.role != "variable" or not variable.type.endswith(">"):
        return None
    code, (name, arguments) = variable.code, cpp.written_type(variable)
    is_vector = code.compact(*name) in ("SmallVector", "vector")
    return (
        arguments[0] if is_vector and arguments and code.compact(*arguments[0]).split("::")[-1] == "StringRef" else None
    )


def _stored_values(vector: Declaration) -> list[Span] | None:
    """Everything that is put in the vector. None if any code but a `linalg.generic`'s builder may read it."""
    values = _initial_values(vector)
    if values is None:
        return None
    for usage in cpp.usages(vector):
        if value := _stored_by(usage):
            values.append(value)
        elif not _is_given_to_generic(usage) and not (usage.member and usage.member.name in ("size", "reserve")):
            return None
    return values


def _initial_values(vector: Declaration) -> list[Span] | None:
    match cpp.constructor_arguments(vector):
        case []:
            return []
        case [items]:
            return cpp.braced_items(vector.code, items)
        case [_count, value]:
            return [value]
    return None


def _stored_by(vector: Usage) -> Span | None:
    """`x` in a statement such as `v.push_back(x);`, `v[i] = x;` or `v.back() = x;`."""
    member, index = vector.member, vector.subscript
    if member and member.arguments and len(member.arguments) == _STORES.get(member.name):
        return member.arguments[-1] if member.result.is_statement else None
    if member and member.name == "back":
        value = member.result.assigned_value
    else:
        value = Usage(vector.code, Span(vector.span.start, index.end)).assigned_value if index else None
    return value if value and Usage(vector.code, Span(vector.span.start, value.end)).is_statement else None


def _is_given_to_generic(vector: Usage) -> bool:
    argument = vector.argument
    if not argument:
        return False
    call = argument.call
    if call.template_arguments:
        return vector.code.compact(*call.template_arguments[-1]).endswith("linalg::GenericOp")
    return call.name == "create" and call.qualifier.endswith("linalg::GenericOp")
