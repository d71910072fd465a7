"""One thing that an API declares, in C++ or TableGen, and its line in the index."""

import re
from functools import lru_cache
from sys import intern
from typing import NamedTuple

_PARAMETER = re.compile(r"(?:\[(.*?)\] )?(?:(\w+): )?(.*?)(?: = (.*))?")
_LINE_FIELDS = ("kind", "type", "parameters", "specifiers", "value", "header", "template", "deprecation")


class Parameter(NamedTuple):
    """A parameter of a function or a template, a part of an op, or an option of a pass."""

    type: str
    name: str = ""
    default: str = ""
    role: str = ""
    """For an op's part, such as `operand`, `optional attribute` or `variadic result`. For an option, its flag."""

    @property
    def is_pack(self) -> bool:
        return self.type.endswith("...")

    def __str__(self) -> str:
        space = "" if self.type.endswith(("*", "&")) else " "
        declarator = f"{self.role} {self.type}{space}{self.name}".strip()
        return f"{declarator} = {self.default}" if self.default else declarator


class Declaration(NamedTuple):
    """Types are spelled as inside `namespace mlir`: `Value`, `arith::AddIOp`, `ArrayRef<Type>`, `llvm::Triple`.

    | `kind`                          | `owner`            | `name`    | `type`     | `parameters` | `value`        |
    |---------------------------------|--------------------|-----------|------------|--------------|----------------|
    | `function`                      | namespace or class | name      | result     | parameters   | inline body    |
    | `constructor`                   | class              | its name  |            | parameters   |                |
    | `builder`                       | op's class         | `build`   |            | after state  |                |
    | `interface method`              | interface's class  | name      | result     | parameters   |                |
    | `variable`                      | namespace or class | name      | type       |              | initializer    |
    | `class`                         | namespace or class | name      |            | bases        |                |
    | `alias`, `using`                | namespace or class | name      | target     |              |                |
    | `enum`                          | namespace or class | name      | base type  |              |                |
    | `enumerator`                    | enum               | name      |            |              | value if given |
    | `op`                            | `op`               | mnemonic  | C++ class  | parts        |                |
    | `pass`                          | `pass`             | flag      | factory    | options      | record's name  |
    | `class`, `record` in TableGen   | `td`               | name      | parents    | parameters   |                |
    | `variable` in a TableGen class  | `td::Class`        | name      | type       |              | default        |
    | `header`, `library`             | as the kind        | name      |            |              |                |

    The C API's owner is empty. An enumerator of an unscoped enum is also listed under the scope around the enum.
    """

    owner: str
    name: str
    kind: str
    type: str = ""
    parameters: tuple[Parameter, ...] = ()
    specifiers: tuple[str, ...] = ()
    """Of `const`, `deleted`, `deprecated`, `explicit`, `private`, `protected`, `pure`, `scoped`, `static` and
    `virtual`. An interface method is `pure` if it has no default implementation."""
    value: str = ""
    """A function has one only if its body is a single expression, which is given as written."""
    header: str = ""
    """Only at namespace level. For generated code, the header that includes it."""
    template: tuple[Parameter, ...] = ()
    """For a pass, the op or the interface that it runs on, unless it runs on any."""
    deprecation: str = ""
    """The message, if it is deprecated with one."""

    @property
    def qualified_name(self) -> str:
        return f"{self.owner}::{self.name}" if self.owner else self.name

    @property
    def is_deprecated(self) -> bool:
        return "deprecated" in self.specifiers

    @property
    def signature(self) -> tuple[object, ...]:
        """What a use depends on. That leaves out the header, a function's body and the names of its parameters."""
        if self.kind in ("op", "pass"):
            return self.kind, self.type, self.parameters
        parameters = tuple((each.type, each.default) for each in self.parameters)
        value = "" if self.kind == "function" else self.value
        return self.kind, self.type, parameters, self.specifiers, len(self.template), value

    def takes(self, count: int) -> bool:
        """Whether a call may have this many arguments."""
        required = sum(not each.default and not each.is_pack for each in self.parameters)
        return required <= count and (count <= len(self.parameters) or any(each.is_pack for each in self.parameters))

    def __str__(self) -> str:
        """For a message."""
        parameters = ", ".join(map(str, self.parameters))
        if self.kind in ("function", "constructor", "builder", "interface method"):
            const = " const" if "const" in self.specifiers else ""
            return f"{Parameter(self.type, self.name)}({parameters}){const}"
        if self.kind in ("op", "pass"):
            return f"{self.name}({parameters})"
        if self.kind == "variable":
            return str(Parameter(self.type, self.name, self.value))
        if self.kind == "alias":
            return f"using {self.name} = {self.type}"
        if self.owner == "td" and parameters:
            return f"class {self.name}<{parameters}>"
        return f"{self.kind} {self.name}"

    def as_row(self) -> tuple[str, str]:
        fields = self._asdict()
        fields["parameters"], fields["template"] = _joined(self.parameters), _joined(self.template)
        fields["specifiers"] = " ".join(self.specifiers)
        return f"{self.owner} {self.name}", "\t".join(fields[name] for name in _LINE_FIELDS).rstrip("\t")

    @staticmethod
    def of_row(key: str, line: str) -> "Declaration":
        owner, _, name = key.partition(" ")
        kind, type, parameters, specifiers, value, header, template, deprecation = (line + "\t" * 7).split("\t")[:8]
        words = tuple(specifiers.split())
        owner, name, kind, type, header = map(intern, (owner, name, kind, type, header))
        return Declaration(
            owner, name, kind, type, _split(parameters), words, value, header, _split(template), deprecation
        )


def _joined(parameters: tuple[Parameter, ...]) -> str:
    texts = []
    for type, name, default, role in parameters:
        text = f"{name}: {type}" if name else type
        if role:
            text = f"[{role}] {text}"
        if default:
            text = f"{text} = {default}"
        texts.append(text.replace("; ", ";"))  # A default may be a lambda.
    return "; ".join(texts)


@lru_cache(8192)
def _split(text: str) -> tuple[Parameter, ...]:
    return tuple(map(_parameter, text.split("; "))) if text else ()


@lru_cache(8192)
def _parameter(text: str) -> Parameter:
    found = _PARAMETER.fullmatch(text)
    assert found
    role, name, type, default = found.groups("")
    return Parameter(type, name, default, role)
