"""The types that a file's expressions have on one LLVM. The same call may give another type on the next."""

from __future__ import annotations

import re
from collections.abc import Sequence

from codemods import upstream
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.conversions import Conversions
from codemods.cpp.overloads.lookup import ROOTS, former_names, qualified_names
from codemods.cpp.overloads.terms import (
    ADAPTOR,
    BRACES,
    FUNCTION,
    GENERATED_CLASS,
    UNKNOWN,
    WRITTEN_CLASS,
    ZERO,
    Term,
    read_term,
)
from codemods.cpp.semantics.classes import Adaptor
from codemods.cpp.semantics.index import Index
from codemods.cpp.semantics.namespaces import Namespaces
from codemods.cpp.semantics.resolver import CASTS, resolver_of
from codemods.cpp.semantics.types import Instance, Type
from codemods.cpp.semantics.visibility import is_declared_by_project
from codemods.cpp.text.calls import Call, call_parts, name_parts
from codemods.cpp.text.code import Span
from codemods.cpp.text.declarations import Declaration
from codemods.cpp.text.names import Name
from codemods.cpp.text.scopes import Kind, Scope
from codemods.cpp.text.signatures import parameters_of, signature_at
from codemods.cpp.text.syntax import Node, parse_expression
from codemods.cpp.text.type_names import alias_names
from codemods.engine.depth import Depth
from codemods.engine.project import Project, Source
from codemods.upstream import Api

_STRING = Term("char", pointers=1, is_const=True)
_BOOL = Term("bool")
_LITERALS = {
    "true": _BOOL,
    "false": _BOOL,
    "null": Term("std::nullptr_t"),
    "char_literal": Term("char"),
    "string_literal": _STRING,
    "concatenated_string": _STRING,
    "initializer_list": Term(BRACES),
}
_HOLDERS = ("std::optional", "llvm::Optional", "std::unique_ptr", "std::shared_ptr")
_CAPITAL = re.compile("(?=[A-Z])")


def conversions_of(project: Project, api: Api) -> Conversions:
    """The types and conversions of an API."""
    return project.derived_for(_conversions, api)


def _conversions(project: Project, api: Api) -> Conversions:
    return Conversions(api)


def typing_of(source: Source, api: Api) -> Typing:
    """The types in a file, if it is compiled against this API."""
    return source.derived_for(Typing, api)


class Typing:
    """Types come from the API's declarations where they can. Else they come from the resolver, and are not exact."""

    def __init__(self, source: Source, api: Api) -> None:
        self._source = source
        self._resolver = resolver_of(source)
        self._code = self._resolver.code
        self._index = source.project.derived(Index)
        self._namespaces = source.derived(Namespaces)
        self._aliases = source.derived(alias_names)
        self.api = api
        self._is_older = api is not upstream.target_api(source.project)
        self.conversions = conversions_of(source.project, api)
        self._depth = Depth()
        self._known: dict[object, Term] = {}

    def written(self, text: str, offset: int) -> Term:
        """The type that `text` spells at `offset`."""
        return read_term(text, lambda name, arguments: self._named(name, arguments, offset))

    def _named(self, name: str, arguments: tuple[Term, ...], offset: int) -> Term:
        """Most names mean the same throughout a namespace, and are looked up once."""
        scope, first = self._resolver.outline.at(offset), name.partition("::")[0]
        is_local = first in scope.placeholders or first in self._aliases or first in self._index.alias_names
        place = scope.start if is_local else self._namespaces.visible(scope, offset).namespaces
        key = name, arguments, scope.path, place
        if key not in self._known:
            self._known[key] = self._meaning(name, arguments, offset)
        return self._known[key]

    def _meaning(self, name: str, arguments: tuple[Term, ...], offset: int) -> Term:
        if name.startswith("std::"):
            return Term(name, arguments) if self.conversions.read(name).name else UNKNOWN
        if name.partition("::")[0] in ROOTS and self.conversions.definition(name):
            return self.conversions.named(name, arguments)
        found = self._resolver.context(offset).resolve(name)
        if found and found.instances:
            if found.short_name != name.rpartition("::")[2] or not all(each.is_upstream for each in found.classes):
                return self.of_resolved(found)._replace(reference="")
            if self.conversions.definition(found.name) and not name.startswith("llvm::"):
                return self.conversions.named(found.name, arguments)
        scope = self._resolver.outline.at(offset)
        if name.partition("::")[0] in scope.placeholders:
            return UNKNOWN
        for each in qualified_names(self._source, name, offset):
            if self.conversions.definition(each):
                is_hidden = "::" not in name and is_declared_by_project(scope, offset, name)
                return UNKNOWN if is_hidden else self.conversions.named(each, arguments)
        for each in qualified_names(self._source, name, offset) if self._is_older else ():
            if former := next(filter(self.conversions.definition, former_names(self._source.project, each)), None):
                return self.conversions.named(former, arguments)
        is_unread_class = name.startswith("llvm::") and not arguments and not self.api.look_up(name)
        return self.conversions.read(name) if is_unread_class else UNKNOWN

    def of_resolved(self, type: Type | None, depth: int = 0) -> Term:
        """A type from the resolver, as far as it can be trusted."""
        if type is None or len(type.instances) > 1 or depth > 3:
            return UNKNOWN
        if type.instances:
            (instance,) = type.instances
            if instance not in self._known:
                self._known[instance] = self._of_instance(instance, depth)
            term = self._known[instance]
        elif type.name == "std::string" or (type.name.startswith("llvm::") and self._is_plain_class(type.name)):
            term = Term(type.name)
        else:
            term = read_term(type.name.replace("::", " "), lambda name, arguments: UNKNOWN)
        return term._replace(pointers=term.pointers + type.pointers, reference="&", is_exact=False)

    def _is_plain_class(self, name: str) -> bool:
        found = self.conversions.definition(name)
        return found is not None and found.kind == "class" and not found.template

    def _of_instance(self, instance: Instance, depth: int) -> Term:
        definition = instance.definition
        if isinstance(definition, Adaptor):
            op = self.conversions.named("::".join(definition.op.path)) if definition.is_upstream else UNKNOWN
            return Term(ADAPTOR, (op,)) if op.name else UNKNOWN
        if not definition.is_upstream:
            heirs = (each for each in instance.lineage if not each.definition.is_upstream)
            bases = [self.of_resolved(base, depth + 1) for heir in heirs for base in heir.bases if _is_upstream(base)]
            return Term(GENERATED_CLASS if definition.record else WRITTEN_CLASS, tuple(each.value for each in bases))
        name = "::".join(definition.path)
        arguments = tuple(self.of_resolved(instance.argument(i), depth + 1) for i in range(len(definition.parameters)))
        if name.startswith("std::") and "_" not in name.removesuffix("_ptr"):
            return Term(name, tuple(each.value for each in arguments))
        return self.conversions.named(name, tuple(each.value for each in arguments))

    def at(self, span: Span) -> Term:
        """The type of the expression in `span`."""
        if self._code.text[span.start] == "{":
            return Term(BRACES)
        return self.of(parse_expression(self._code, *span))

    def of(self, node: Node | None) -> Term:
        """The type of an expression."""
        if node is None:
            return UNKNOWN
        key = node.start, node.end
        if (term := self._known.get(key)) is None:
            self._known[key] = UNKNOWN  # Stops the recursion on `auto x = x.f()`.
            with self._depth:
                exact = self._exactly(node)
            term = self._known[key] = exact if exact and exact.name else self._loosely(node)
        return term

    def _loosely(self, node: Node) -> Term:
        found = self._resolver.type_of(node)
        return Term(FUNCTION) if found and found.name == "function" else self.of_resolved(found)

    def _exactly(self, node: Node) -> Term | None:
        match node.kind:
            case "identifier" | "qualified_identifier":
                return self._of_name(node)
            case "call_expression":
                return self._of_call(node, call) if (call := call_parts(node)) else None
            case "field_expression":
                field = name_parts(node, [])
                return self._of_variable(self.callees(field)) if field else None
            case "number_literal":
                return Term(ZERO if node.text == "0" else "double" if "." in node.text else "int", is_exact=False)
            case "parenthesized_expression":
                return self.of(node.children[0])
            case "pointer_expression":
                operand = self.of(node["argument"])
                if node.text[0] == "&":
                    return operand._replace(pointers=operand.pointers + 1, reference="")
                return self._pointee(operand)
            case "compound_literal_expression" | "cast_expression":
                return self.written(node["type"].text, node.start)
            case "lambda_expression":
                return self._of_lambda(node)
        return _LITERALS.get(node.kind)

    def _of_lambda(self, node: Node) -> Term:
        body = self._resolver.function_at(node.span)
        parameters = parameters_of(body) if body else []
        if body is None or any("..." in each.type or "=" in each.type for each in parameters):
            return Term(FUNCTION)
        types = (body.trailing_return_type, *(each.type for each in parameters))
        return Term(FUNCTION, tuple(self.written(each, body.start + 1) for each in types))

    def _of_name(self, node: Node) -> Term | None:
        name = "".join(node.text.split())
        if name == "std::nullopt":
            return Term("std::nullopt_t")
        if local := self._resolver.declarations.local(name, node.start):
            if local.offset not in self._known:
                self._known[local.offset] = self.declared(local)._replace(reference="&")
            return self._known[local.offset]
        constant = name_parts(node, []) if node.kind == "qualified_identifier" else None
        return self._of_variable(self.callees(constant)) if constant else None

    def declared(self, declaration: Declaration) -> Term:
        """The type of a variable or a parameter of this file. Unknown for an `auto` that only the resolver can tell."""
        if self._code.followed_by(declaration.name_end, "["):
            return UNKNOWN
        if "auto" not in declaration.type.replace("*", " ").replace("&", " ").split():
            inside = declaration.scope.start + 1 if declaration.role == "parameter" else 0
            return self.written(declaration.type, max(inside, declaration.type_start))
        initializer = declaration.initializer if declaration.role == "variable" else None
        return self.at(initializer).value if initializer else UNKNOWN

    def return_type(self, function: Scope) -> Term:
        """The declared one."""
        if function.trailing_return_type or function.kind is Kind.LAMBDA or not function.parameters:
            return self.written(function.trailing_return_type, function.start + 1)
        last = self._code.before(function.parameters.start)
        signature = signature_at(Name(self._code, last + 1 - len(self._code.word_ending_at(last)), last + 1))
        span = signature.return_type if signature else None
        if span is None:
            return UNKNOWN
        type = self.written(self._code.compact(*span), function.start + 1)
        return type._replace(is_const=True) if self._code.word_before(span.start) == "const" else type

    def own_parameter(self, call: Call, position: int) -> Term:
        """The type of a parameter of the project's function, if the call can be of only one."""
        found = [] if call.receiver or self._resolver.holder_of(call) else self._own_functions(call)
        types = set()
        for each in found:
            signature = signature_at(Name(each.code, each.offset, each.name_end))
            parameters = signature.parameters if signature and not each.template_parameters else []
            text = parameters[position].type.partition("=")[0] if position < len(parameters) else ""
            types.add(typing_of(each.code.source, self.api).written(text, each.offset))
        return types.pop() if len(types) == 1 else UNKNOWN

    def _own_functions(self, call: Call) -> list[Declaration]:
        if call.qualifier.strip(":") in (*ROOTS, "std") or self.api.homes_of(call.name):
            return []
        found = self._index.globals(call.name, self._source)
        return [each for each in found if each.role == "function" and each.code.source is not self._index.prelude]

    def _of_variable(self, members: Sequence[Member]) -> Term | None:
        declaration = members[0].declaration if members else None
        if declaration and declaration.kind == "enumerator":
            return self.conversions.named(declaration.owner) if self._is_enum(declaration.owner) else None
        if declaration and declaration.kind == "variable":
            return self.conversions.type_in(members[0], declaration.type)._replace(reference="&")
        return None

    def _is_enum(self, name: str) -> bool:
        found = self.conversions.definition(name)
        return found is not None and found.kind == "enum"

    def _of_call(self, node: Node, call: Call) -> Term | None:
        if call.template_arguments and call.name in (*CASTS, "create"):
            named = self.written(self._code.text[slice(*call.template_arguments[0])], node.start)
            is_handle = self.conversions.as_base(named, "mlir::OpState", "mlir::Type", "mlir::Attribute")
            return named if is_handle or call.name == "static_cast" else None
        if (call.qualifier, call.name, len(call.arguments)) == ("std", "move", 1):
            return self.at(call.arguments[0])._replace(reference="")
        if not call.receiver and call.name[0].isupper():
            built = self.written(node["function"].text, node.start)
            if built.name:
                return built
        if call.template_arguments:
            return None
        members = [each for each in self.callees(call) if each.declaration.kind == "function"]
        results = {self.result(each) for each in members if each.declaration.takes(len(call.arguments))}
        if len(results) > 1:
            viable = self.conversions.overloads(members, [self.at(each) for each in call.arguments])
            results = {self.result(each.member) for each in viable}
        if len(results) != 1:
            return None
        result = results.pop()
        return result if not call.receiver or self.holder(call).is_exact else result._replace(is_exact=False)

    def result(self, function: Member) -> Term:
        """The type that a call of the function has."""
        return self.conversions.type_in(function, function.declaration.type)

    def _pointee(self, type: Term) -> Term:
        if type.pointers:
            return type._replace(pointers=type.pointers - 1, reference="&")
        holder = self.conversions.as_base(type, *_HOLDERS)
        return holder.argument(0)._replace(reference="&") if holder else UNKNOWN

    def holder(self, call: Call) -> Term:
        """The object or class whose member is used. Unknown for a name in a namespace."""
        key = call.start, call.receiver and call.receiver.end, call.qualifier, call.name
        if key not in self._known:
            self._known[key] = self._holder(call)
        return self._known[key]

    def _holder(self, call: Call) -> Term:
        if call.receiver is None:
            if call.qualifier.endswith(">"):
                return UNKNOWN  # The index lacks specializations, and such a class is mostly a trait.
            if call.qualifier:
                named = self.written(call.qualifier, call.start)
                may_be_namespace = named.name.startswith("llvm::") and not self.conversions.definition(named.name)
                return UNKNOWN if may_be_namespace else named
            return self.of_resolved(self._resolver.holder_of(call))
        type = self.of(call.receiver)
        if not call.through_arrow:
            return UNKNOWN if type.pointers else type
        if not type.pointers and self.conversions.as_base(type, "mlir::OpState"):
            return Term("mlir::Operation")
        pointee = self._pointee(type)
        return pointee if pointee.name and not pointee.pointers else self.of_resolved(self._resolver.holder_of(call))

    def knows_members_of(self, type: Term) -> bool:
        """Whether the index has every base of the class that could declare a member."""
        names = (each.name for each in self.conversions.lineage(type))
        return all(each in (ADAPTOR, WRITTEN_CLASS, GENERATED_CLASS, "") or self.api.is_type(each) for each in names)

    def callees(self, call: Call) -> list[Member]:
        """The declarations in the API that the name of a call, a field or a constant finds."""
        holder = self.holder(call)
        if holder.name in (WRITTEN_CLASS, GENERATED_CLASS):
            own = self._resolver.holder_of(call)
            if not own or not own.is_fully_known or any(e and not e.is_upstream for e in own.declarers(call.name)):
                return []
        if holder.name or call.receiver:
            return self.conversions.members(holder, call.name) or self._former_members(holder, call.name)
        return [Member(each) for each in self._at_namespace_level(call)]

    def _former_members(self, holder: Term, name: str) -> list[Member]:
        if not self._is_older:
            return []
        renamed = [each.rpartition("::")[2] for each in former_names(self._source.project, f"{holder.name}::{name}")]
        unprefixed = _CAPITAL.sub("_", name).lower().removeprefix("get_")
        return next(filter(None, (self.conversions.members(holder, each) for each in (*renamed, unprefixed))), [])

    def _at_namespace_level(self, call: Call) -> list[upstream.Declaration]:
        qualifier = "".join(call.qualifier.split()).strip(":")
        if not qualifier and self._resolver.declarations.local(call.name, call.start):
            return []
        names = qualified_names(self._source, f"{qualifier}::{call.name}".removeprefix("::"), call.start)
        if not qualifier and call.arguments:
            associated = self._associated_namespaces(call)
            if call.name.isalpha() and call.name.islower() and not associated:
                return []  # It may be C's, as `ceil` is.
            names += [f"{each}::{call.name}" for each in sorted(associated)]
        if self._is_older:
            names += [former for name in names for former in former_names(self._source.project, name)]
        found = [each for name in dict.fromkeys(names) for each in self.api.declarations(*name.rpartition("::")[::2])]
        if found and qualifier not in ROOTS and self._index.globals(call.name, self._source):
            return []
        imported = [each for using in found if using.kind == "using" for each in self.api.look_up(using.type)]
        return [each for each in found + imported if each.kind not in ("using", "interface method")]

    def _associated_namespaces(self, call: Call) -> set[str]:
        """Where argument-dependent lookup may find the name."""
        if not call.name.islower():
            return {"llvm", *(each.namespace for each in self.api.homes_of(call.name))} - {"td"}
        types = (base for argument in call.arguments for base in self.conversions.lineage(self.at(argument)))
        return {each.name.rpartition("::")[0] for each in types if each.name.startswith(ROOTS)}


def _is_upstream(type: Type | None) -> bool:
    if type is None:
        return False
    return all(each.is_upstream for each in type.classes) if type.instances else type.name.startswith("llvm::")
