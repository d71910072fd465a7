"""The static type of an expression. The answer is a type or None, and is never guessed from a name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from codemods.cpp.semantics.classes import Member, parameters_at
from codemods.cpp.semantics.index import Index, upstream_functions
from codemods.cpp.semantics.macros import invocations, macro_around
from codemods.cpp.semantics.templates import template_argument
from codemods.cpp.semantics.types import Context, Type, either, owners_at, owners_inside, template_argument_finder
from codemods.cpp.text.calls import Call, call_parts
from codemods.cpp.text.code import Span
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.mask import Macro
from codemods.cpp.text.scopes import Kind, Scope, statement_end
from codemods.cpp.text.syntax import Node, parse_expression
from codemods.engine.depth import Depth
from codemods.engine.project import Source

CASTS = frozenset(
    "cast dyn_cast cast_or_null cast_if_present dyn_cast_or_null dyn_cast_if_present static_cast "
    "const_cast dynamic_cast reinterpret_cast".split()
)
_LITERALS = {
    "number_literal": "int",
    "true": "bool",
    "false": "bool",
    "null": "nullptr_t",
    "string_literal": "string",
    "concatenated_string": "string",
    "lambda_expression": "lambda",
}
_PLACEHOLDERS = {"$_builder": "::mlir::OpBuilder &", "$_loc": "::mlir::Location"}
_HANDLES = ("Type", "Attribute", "Value", "OpState", "OpInterface", "AffineExpr", "Location")
_IS_AUTO = re.compile(r"\bauto\b").search


class Resolver:
    """Finds the types of a file's expressions and declarations. None means unknown."""

    def __init__(self, source: Source) -> None:
        self.declarations = source.derived(Declarations)
        self.outline = self.declarations.outline
        self.code = self.outline.code
        self._index = source.project.derived(Index)
        self._variables: dict[int, Type | None] = {}
        self._expressions: dict[tuple[int, int, str], Type | None] = {}
        self._depth = Depth()
        self._results: dict[object, Type | None] = {}
        source.project.provide(template_argument_finder, _template_argument)

    def context(self, offset: int) -> Context:
        """The context in which names at `offset` are resolved."""
        return Context.at(self.outline.at(offset), offset)

    def named_type(self, span: Span) -> Type | None:
        """The type that is written in `span`."""
        return self.context(span.start).resolve(self.code.text[span.start : span.end])

    def this(self, offset: int) -> Type | None:
        """The innermost class around `offset`."""
        return next(iter(self.context(offset).owners()), None)

    def return_type(self, function: Scope) -> Type | None:
        """A function's declared return type. None if it is deduced."""
        if function.trailing_return_type or function.kind is Kind.LAMBDA:
            return self.context(function.start + 1).resolve(function.trailing_return_type)
        start = self.code.name_start(self.code.before(function.name_start))
        return self.named_type(Span(start, function.name_start)) if start >= 0 else None

    def returned_values(self, function: Scope) -> Iterator[Span]:
        """The operand of each of a function's `return`s, without those of nested lambdas and methods."""
        code = self.code
        for keyword in code.words("return", function.start, function.end):
            if self.outline.at(keyword).nearest(Kind.FUNCTION, Kind.LAMBDA) is function:
                yield Span(code.after(keyword + len("return")), code.before(statement_end(code, keyword) - 1) + 1)

    def destination(self, value_start: int) -> Type | None:
        """The declared type that the expression at `value_start` is returned as, assigned to or the default of."""
        code = self.code
        if code.word_before(value_start) == "return":
            function = self.outline.at(value_start).nearest(Kind.FUNCTION, Kind.LAMBDA)
            return self.return_type(function) if function else None
        name = code.word_before(code.before(value_start)) if code.preceded_by(value_start, "=") else ""
        start = code.before(code.before(value_start)) + 1 - len(name)
        if declared := name and self.declarations.at(start, name):
            return None if _IS_AUTO(declared.type) else self.declared_type(declared)
        return self._of_name(name, start) if name and not code.preceded_by(start, ".", "->", "::", "*") else None

    def type_at(self, span: Span) -> Type | None:
        """The type of the expression in `span`."""
        return self.type_of(parse_expression(self.code, *span))

    def type_of(self, node: Node | None) -> Type | None:
        """The type of an expression."""
        if node is None:
            return None
        key = node.start, node.end, node.kind
        if key not in self._expressions:
            with self._depth:
                self._expressions[key] = self._type_of(node)
        return self._expressions[key]

    def _type_of(self, node: Node) -> Type | None:
        match node.kind:
            case "identifier":
                return self._of_name(node.text, node.start)
            case "call_expression":
                return self._of_call(node)
            case "field_expression":
                holder = self.object_of(node["argument"], node["operator"].kind == "->")
                return _lvalue(holder and holder.member(node["field"].text))
            case "this":
                owner = self.this(node.start)
                return owner and owner._replace(pointers=1)
            case "parenthesized_expression":
                return self.type_of(node.children[0])
            case "pointer_expression":
                operand = self.type_of(node["argument"])
                if operand and node.text[0] == "&":
                    return operand._replace(pointers=operand.pointers + 1, is_reference=False)
                return _lvalue(operand and operand.dereferenced())
            case "subscript_expression":
                container = self.type_of(node["argument"])
                return _lvalue(container and (container.member("mapped") or container.element()))
            case "conditional_expression":
                branches = (self.type_of(node.field(name)) for name in ("consequence", "alternative"))
                return either(branch and branch._replace(is_reference=False) for branch in branches)
            case "cast_expression" | "compound_literal_expression":
                return self.named_type(node["type"].span)
        return Type(_LITERALS[node.kind]) if node.kind in _LITERALS else None

    def object_of(self, receiver: Node, through_arrow: bool) -> Type | None:
        """The object that `receiver.` or `receiver->` reaches."""
        type = self.type_of(receiver)
        if type is None or not through_arrow:
            return type
        if not type.pointers and type.is_llvm("Location"):
            return self.context(receiver.start).resolve("::mlir::LocationAttr &")
        if not type.pointers and type.is_llvm("OpState", "OpInterface"):
            return self.context(receiver.start).resolve("::mlir::Operation &")
        return _lvalue(type.dereferenced())

    def owner_declaring(self, name: str, offset: int) -> Type | None:
        """The enclosing class that a bare `name` is a member of."""
        scope = self.outline.at(offset)
        constructor = self.declarations.constructor_being_opened(offset) if scope.is_namespace else None
        owners = constructor.derived(owners_inside) if constructor else owners_at(scope, offset)
        return next((owner for owner in owners if any(owner.declarers(name))), None)

    def _of_name(self, name: str, offset: int) -> Type | None:
        if local := self.declarations.local(name, offset):
            return _lvalue(self.declared_type(local))
        if (macro := macro_around(self.outline.at(offset))) and name in macro.parameters:
            return self._of_macro_parameter(macro, name)
        if name in _PLACEHOLDERS:
            return self.context(offset).resolve(_PLACEHOLDERS[name])
        if owner := self.owner_declaring(name, offset):
            return _lvalue(owner.member(name))
        if self.outline.at(offset).nearest(Kind.EMBEDDED):
            return None
        found = self._index.globals(name, self.code.source)
        if found and all(each.role == "function" for each in found):
            return Type("function")
        return _lvalue(either(resolver_of(each.code.source).declared_type(each) for each in found))

    def _of_macro_parameter(self, macro: Macro, name: str) -> Type | None:
        """The type that every use of the macro passes for this parameter."""
        key = macro.start + macro.parameters.index(name)
        if key not in self._variables:
            self._variables[key] = None
            passed = ((code, spans.get(name)) for code, _, spans in invocations(self.code, macro))
            self._variables[key] = either(span and resolver_of(code.source).type_at(span) for code, span in passed)
        return self._variables[key]

    def declared_type(self, declaration: Declaration) -> Type | None:
        """The type of a declared name, with `auto` deduced."""
        if declaration.offset not in self._variables:
            self._variables[declaration.offset] = None  # Stops the recursion on `auto x = x.f()`.
            self._variables[declaration.offset] = self._declared_type(declaration)
        return self._variables[declaration.offset]

    def _declared_type(self, declaration: Declaration) -> Type | None:
        if not _IS_AUTO(declaration.type):
            inside = declaration.scope.start + 1 if declaration.role == "parameter" else 0
            type = self.context(max(inside, declaration.type_start)).resolve(declaration.type)
            if type and self.code.followed_by(declaration.name_end, "["):
                return type._replace(pointers=type.pointers + 1)
            return type
        if declaration.role == "parameter":
            return self._of_callback_parameter(declaration)
        initializer = declaration.initializer
        if declaration.role == "function" or initializer is None:
            return None
        type = self.type_at(initializer)
        if type and self.code.preceded_by(initializer.start, ":"):
            type = type.element()
        if type and declaration.role == "binding":
            position = self.code.text.count(",", declaration.type_start, declaration.offset)
            return type.member(f"binding{position}")
        return type

    def _of_callback_parameter(self, parameter: Declaration) -> Type | None:
        """`auto op` in `.Case<A, B>([](auto op) {...})` is an A or a B."""
        code, intro = self.code, parameter.scope.name_start
        closing = code.before(code.before(intro))
        if not code.preceded_by(intro, "(") or code.text[closing] != ">":
            return None
        opening = code.opening(closing)
        if code.word_before(opening) != "Case":
            return None
        return either(self.named_type(item) for item in code.items(opening, closing))

    def holder_of(self, call: Call) -> Type | None:
        """The object or class whose member is called: the receiver, the qualifier, or the enclosing class."""
        if call.receiver:
            return self.object_of(call.receiver, call.through_arrow)
        if call.qualifier:
            named = self.context(call.start).resolve(call.qualifier)
            return named if named and named.instances else None
        return None if self.declarations.local(call.name, call.start) else self.owner_declaring(call.name, call.start)

    def overloads(self, call: Call) -> list[Member]:
        """The known overloads that the call may resolve to."""
        found: list[Member] = []
        if holder := self.holder_of(call):
            found = [each for owner in holder.declarers(call.name) if owner for each in owner.members(call.name)]
        elif call.receiver:
            pass
        elif local := self.declarations.local(call.name, call.start):
            if (body := self.function_at(Span(local.offset, local.name_end))) and body.parameters:
                found = [Member("function", "auto", (), parameters_at(self.code, body.parameters.start))]
        else:
            own = [Member.of(each) for each in self._functions(call) if each.code.source is not self._index.prelude]
            found = own or upstream_functions(self.code.source.project, call.name)
        return [each for each in found if each.role == "function" and each.takes(len(call.arguments))]

    def _of_call(self, node: Node) -> Type | None:
        call = call_parts(node)
        if call is None:
            return None
        given = [self.named_type(span) for span in call.template_arguments]
        if given and call.name in CASTS and not call.receiver:
            return self._of_cast(given[0], call)
        holder = self.holder_of(call)
        if given and call.name in (*CASTS, "create") and not (holder and _is_own_member(holder, call.name)):
            return given[0]
        if call.receiver or (holder and not call.qualifier):
            return holder and holder.member(call.name, given, len(call.arguments))
        if not call.qualifier and (local := self.declarations.local(call.name, call.start)):
            return self._of_local_call(local)
        if call.name == "get" and holder and holder.is_llvm("Type", "Attribute") and not _is_own_member(holder, "get"):
            return holder
        if (constructed := self.named_type(node["function"].span)) and constructed.instances:
            return constructed
        if holder:
            return holder.member(call.name, given, len(call.arguments))
        return self._of_function_call(call, given)

    def _of_cast(self, target: Type | None, call: Call) -> Type | None:
        """LLVM's casts give a pointer for a pointer, except from `Operation *` to an op."""
        if target is None or target.pointers or target.is_llvm(*_HANDLES) or not call.arguments:
            return target
        operand = self.type_at(call.arguments[0])
        is_pointer = operand and operand.pointers and operand.short_name != "Operation"
        return target._replace(pointers=1) if is_pointer else target

    def _of_local_call(self, local: Declaration) -> Type | None:
        if local.role == "alias":
            return self.declared_type(local)
        body = self.function_at(Span(local.offset, local.name_end))
        if body is None:
            return None
        if body.trailing_return_type:
            return self.return_type(body)
        if body.start not in self._variables and (first := next(self.returned_values(body), None)):
            self._variables[body.start] = None
            returned = self.type_at(first)
            self._variables[body.start] = returned and returned._replace(is_reference=False)
        return self._variables.get(body.start)

    def function_at(self, span: Span) -> Scope | None:
        """The body of the lambda that stands here, or of the lambda or function in this file that is named here."""
        code = self.code
        if code.text[span.end - 1] == "}":
            body = self.outline.at(span.end - 1)
            return body if body.kind is Kind.LAMBDA and body.name_start == span.start else None
        name = code.word_ending_at(span.end - 1)
        if local := self.declarations.local(name, span.start):
            value = local.initializer
            return self.function_at(value) if value and code.text[value.end - 1] == "}" else None
        openings = (code.after(at + len(name)) for at in code.words(name))
        bodies = (self.outline.body_after(code.closing(at)) for at in openings if code.text[at] == "(")
        return next(filter(None, bodies), None)

    def _functions(self, call: Call) -> list[Declaration]:
        namespace = call.qualifier.rpartition("::")[2].strip()
        return [
            each
            for each in self._index.globals(call.name, self.code.source)
            if each.role == "function" and namespace in ("", "llvm", "mlir", *each.scope.path[-1:])
        ]

    def _of_function_call(self, call: Call, given: Sequence[Type | None]) -> Type | None:
        key = call.qualifier, call.name, len(call.arguments), *given
        if key in self._results:
            return self._results[key]
        overloads = [
            each
            for each in self._functions(call)
            if Member.of(each).takes(len(call.arguments)) or each.code.source is self._index.prelude
        ]
        if not overloads:
            project = self.code.source.project
            return Context(project, ("mlir",)).result(upstream_functions(project, call.name), given)
        if overloads[0].code.source is self._index.prelude and Member.of(overloads[0]).parameters:
            return _result_of(overloads, [self.type_at(argument) for argument in call.arguments])
        return self._results.setdefault(key, _result_of(overloads, given))


def resolver_of(source: Source) -> Resolver:
    """The file's scopes, declarations and expression types."""
    return source.derived(Resolver)


def _template_argument(template: Scope, parameter: str, /) -> Type | None:
    return template_argument(resolver_of, template, parameter)


def _result_of(overloads: list[Declaration], given: Sequence[Type | None]) -> Type | None:
    return either(Context.at(each.scope, each.offset).result([Member.of(each)], given) for each in overloads)


def _is_own_member(holder: Type, name: str) -> bool:
    return any(declarer and not declarer.is_upstream for declarer in holder.declarers(name))


def _lvalue(type: Type | None) -> Type | None:
    return type if type is None or type.is_reference else type._replace(is_reference=True)
