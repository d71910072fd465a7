"""Evaluates TableGen records, one field at a time and only when asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol

from codemods.engine.memo import Derives, lazy
from codemods.engine.source import Source
from codemods.tablegen.syntax import Assignment, Block, Definition, Expression, Statement
from codemods.tablegen.values import OPERATORS, UNKNOWN, Dag, Value, as_text

Thunk = Callable[[], Value]


class Globals(Protocol):
    def template(self, name: str, seen_from: Source) -> Template | None: ...
    def value(self, name: str, seen_from: Source) -> Value: ...


class Environment(NamedTuple):
    globals: Globals
    source: Source
    variables: Mapping[str, Thunk]
    record: Record | None = None
    lets: tuple[tuple[Assignment, Environment], ...] = ()
    """The enclosing `let ... in` blocks."""

    def bind(self, name: str, thunk: Thunk) -> Environment:
        return Environment(self.globals, self.source, {**self.variables, name: thunk}, self.record, self.lets)

    def bind_value(self, name: str, value: Value) -> Environment:
        return self.bind(name, lambda: value)

    def delay(self, expression: Expression) -> Thunk:
        return _Delayed(expression, self)


class _Delayed:
    __slots__ = ("_environment", "_expression", "_value")
    _value: Value

    def __init__(self, expression: Expression, environment: Environment) -> None:
        self._expression: Expression | None = expression
        self._environment = environment

    def __call__(self) -> Value:
        if self._expression:
            self._value, self._expression = evaluate(self._expression, self._environment), None
        return self._value


class Template(NamedTuple):
    """A class or a multiclass."""

    definition: Definition
    environment: Environment

    @property
    def example(self) -> Record:
        """A record of this class, with no arguments given."""
        parent = Expression("instance", self.definition.name.text)
        return Record(
            "", self.definition._replace(kind="def", parameters=(), parents=(parent,), body=()), self.environment
        )

    def applied(self, use: Expression, caller: Environment) -> Environment:
        given = {label or index: use.operands[index] for index, label in enumerate(use.labels)}
        inner = self.environment._replace(record=caller.record)
        for index, parameter in enumerate(self.definition.parameters):
            argument = given.get(index) or given.get(parameter.name)
            inner = inner.bind(parameter.name, caller.delay(argument) if argument else inner.delay(parameter.value))
        return inner


class Contents(NamedTuple):
    fields: dict[str, Thunk]
    ancestors: set[str]
    missing: set[str]
    origins: dict[str, Source]
    declarers: dict[str, Source]


class Record(Derives):
    def __init__(self, name: str, definition: Definition, environment: Environment) -> None:
        self.name = name
        self.definition = definition
        self.source = environment.source
        self._environment = environment

    @lazy
    def _contents(self) -> Contents:
        contents = Contents({}, set(), set(), {}, {})
        self._inherit(self.definition, self._environment._replace(record=self), contents)
        return contents

    def _inherit(self, definition: Definition, environment: Environment, contents: Contents) -> None:
        for parent in definition.parents:
            if parent.text in contents.ancestors:
                continue
            contents.ancestors.add(parent.text)
            if template := environment.globals.template(parent.text, environment.source):
                self._inherit(template.definition, template.applied(parent, environment), contents)
            else:
                contents.fields.update(dict.fromkeys(contents.fields, lambda: UNKNOWN))
                contents.missing.add(parent.text)
        for let, outer in environment.lets:
            contents.fields[let.name] = outer.delay(let.value)
            contents.origins[let.name] = outer.source
        for item in definition.body:
            if isinstance(item, Assignment) and item.kind == "defvar":
                environment = environment.bind(item.name, environment.delay(item.value))
            elif isinstance(item, Assignment):
                contents.fields[item.name] = environment.delay(item.value)
                contents.origins[item.name] = environment.source
                if item.kind == "field":
                    contents.declarers[item.name] = environment.source

    @property
    def ancestors(self) -> set[str]:
        return self._contents.ancestors

    @property
    def is_complete(self) -> bool:
        """Whether every class that it derives from was found."""
        return not self._contents.missing

    def has(self, field: str) -> bool:
        return field in self._contents.fields

    def set_in(self, field: str) -> Source | None:
        """The file that has the last word on the field."""
        return self._contents.origins.get(field)

    def declared_in(self, field: str) -> Source | None:
        return self._contents.declarers.get(field)

    def __getitem__(self, field: str) -> Value:
        try:
            return self._contents.fields[field]() if self.has(field) else UNKNOWN
        except RecursionError:
            return UNKNOWN

    def text(self, *fields: str) -> str:
        """The first of these fields that holds some text."""
        return next((value for field in fields if isinstance(value := self[field], str) and value), "")

    def records(self, field: str) -> list[Record]:
        value = self[field]
        return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Record)]


def evaluate(expression: Expression, environment: Environment) -> Value:
    kind, text, operands, labels = expression
    match kind:
        case "text":
            return text
        case "number":
            return int(text) if text.lstrip("+-").isdigit() else int(text, 0)
        case "unset":
            return None
        case "name":
            return _look_up(text, environment)
        case "instance":
            return Record("", Definition("def", expression, (), (expression,), (), 0, 0), _closed(environment))
        case "!if" | "!cond" | "!foreach" | "!filter" | "!foldl":
            return _control(expression, environment)
    values = [evaluate(operand, environment) for operand in operands]
    if kind == "list":
        return values
    if kind == "dag":
        return Dag(values[0], list(zip(values[1:], labels[1:], strict=True)))
    if kind == "field":
        return values[0][text] if isinstance(values[0], Record) else UNKNOWN
    if kind == "!cast" and isinstance(values[0], str) and text != "string":
        return environment.globals.value(values[0], environment.source)
    if kind == "!cast" and text != "string":
        return values[0]
    if kind == "!cast":
        kind, values = "#", ["", *values]
    if kind == "!isa" and isinstance(values[0], Record) and values[0].is_complete:
        return int(text in values[0].ancestors)
    if kind not in OPERATORS or any(value is UNKNOWN for value in values):
        return UNKNOWN
    try:
        return OPERATORS[kind](*values)
    except (AttributeError, IndexError, TypeError, ValueError):
        return UNKNOWN


def _closed(environment: Environment) -> Environment:
    """The arguments of an anonymous record see the fields of the record around it."""
    outer = environment.record
    fields = outer._contents.fields if outer else {}
    return environment._replace(variables={**fields, **environment.variables}, lets=())


def _look_up(name: str, environment: Environment) -> Value:
    record = environment.record
    if name in environment.variables:
        return environment.variables[name]()
    if name in ("true", "false"):
        return int(name == "true")
    if record and name == "NAME":
        return record.name or UNKNOWN
    if record and record.has(name):
        return record[name]
    return environment.globals.value(name, environment.source)


def _control(expression: Expression, environment: Environment) -> Value:
    """The operators that do not evaluate all their operands up front."""
    match expression.kind, expression.operands:
        case "!if", (test, then, otherwise):
            passed = evaluate(test, environment)
            return evaluate(then if passed else otherwise, environment) if isinstance(passed, int) else UNKNOWN
        case "!cond", (test, then, *rest):
            otherwise = Expression("!cond", "", tuple(rest))
            return evaluate(Expression("!if", "", (test, then, otherwise)), environment)
        case "!foreach" | "!filter" as kind, (variable, sequence, body):
            items = evaluate(sequence, environment)
            if isinstance(items, list):
                results = [evaluate(body, environment.bind_value(variable.text, item)) for item in items]
                if kind == "!foreach":
                    return results
                if UNKNOWN not in results:
                    return [item for item, kept in zip(items, results, strict=True) if kept]
        case "!foldl", (initial, sequence, total, variable, body):
            result, items = evaluate(initial, environment), evaluate(sequence, environment)
            if isinstance(items, list):
                for item in items:
                    inner = environment.bind_value(total.text, result).bind_value(variable.text, item)
                    result = evaluate(body, inner)
                return result
    return UNKNOWN


def declare(
    statements: Iterable[Statement], environment: Environment
) -> Iterator[tuple[str, Template | Record | Thunk]]:
    """The classes, records and variables that these statements make."""
    for statement in statements:
        if isinstance(statement, Assignment):
            thunk = environment.delay(statement.value)
            environment = environment.bind(statement.name, thunk)
            yield statement.name, thunk
        elif isinstance(statement, Block):
            for body, inner in _branches(statement, environment):
                yield from declare(body, inner)
        elif statement.kind.endswith("class"):
            yield statement.name.text, Template(statement, environment)
        elif statement.kind == "def":
            name = _record_name(statement.name, environment)
            yield name, Record(name, statement, environment)
        else:
            yield from _expand_multiclasses(statement, _record_name(statement.name, environment), environment)


def _branches(block: Block, environment: Environment) -> Iterator[tuple[Iterable[Statement], Environment]]:
    if block.kind == "let":
        lets = (*environment.lets, *((let, environment) for let in block.bindings))
        yield block.body, environment._replace(lets=lets)
        return
    for binding in block.bindings:
        value = evaluate(binding.value, environment)
        if block.kind == "if" and isinstance(value, int):
            yield block.body if value else block.otherwise, environment
        elif isinstance(value, list):
            for item in value:
                for each in item if isinstance(item, list) and binding.value.text == "{" else [item]:
                    yield block.body, environment.bind_value(binding.name, each)


def _expand_multiclasses(
    defm: Definition, prefix: str, environment: Environment
) -> Iterator[tuple[str, Template | Record | Thunk]]:
    for parent in defm.parents:
        template = environment.globals.template(parent.text, environment.source)
        if template and template.definition.kind == "multiclass":
            inner = template.applied(parent, environment).bind_value("NAME", prefix)
            inner = inner._replace(lets=(*inner.lets, *environment.lets))
            yield from _expand_multiclasses(template.definition, prefix, inner)
            yield from declare(template.definition.body, inner)


def _record_name(name: Expression, environment: Environment) -> str:
    """In a record's name, a word that is not a variable stands for itself."""
    parts = []
    while name.kind == "#":
        first, name = name.operands
        parts.append(first)
    parts.append(name)
    if "NAME" in environment.variables and all(part.text != "NAME" for part in parts):
        parts.insert(0, Expression("name", "NAME"))
    text = ""
    for part in parts:
        is_literal = part.kind == "unset" or (part.kind == "name" and part.text not in environment.variables)
        value = part.text if is_literal else evaluate(part, environment)
        if not isinstance(value, int | str | Record):
            return ""
        text += as_text(value)
    return text
