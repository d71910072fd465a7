"""What an LLVM declares in TableGen: ops, passes, interface methods, and the classes and records themselves."""

import re
from collections.abc import Iterator

from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.indexer.cpp_api import CppApi
from codemods.indexer.records import UNREFERENCED
from codemods.indexer.statements import parameter
from codemods.tablegen.library import Symbols
from codemods.tablegen.ods import OpDefinition, cpp_class
from codemods.tablegen.records import Record
from codemods.tablegen.syntax import Assignment, Definition
from codemods.tablegen.values import Dag
from codemods.upstream import Declaration, Parameter

_COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)
_LONGEST_DEFAULT = 60

_ANCHOR = re.compile(r"Pass<\s*([\w:]*)\s*>")


def tablegen_declarations(project: Project, headers: dict[str, str], cpp: CppApi) -> Iterator[Declaration]:
    """`headers` gives the name that includes each of the project's files."""
    # A record may leave the namespace of what it generates to the header that includes that.
    in_mlir = (each for each in cpp.declarations if each.header and each.owner.startswith("mlir"))
    qualified = {each.name: each.qualified_name for each in in_mlir}
    for source in project.sources(Language.TABLEGEN):
        symbols, header = source.derived(Symbols).read(), headers[source.path]
        for name, template in symbols.templates.items():
            yield from _class(source, name, template.definition, header)
        for name, value in symbols.values.items():
            if not isinstance(value, Record):
                yield Declaration("td", name, "record", header=header)
            elif "Op" in value.ancestors:
                yield from map(cpp.speller.respelled, _op(value, header))
            elif "PassBase" in value.ancestors:
                yield _pass(value, header, qualified)
            elif not value.ancestors & UNREFERENCED:
                yield Declaration("td", name, "record", _parents(value.definition), header=header)
                yield from map(cpp.speller.respelled, _interface_methods(value, qualified))


def _parents(definition: Definition) -> str:
    return ", ".join(each.text for each in definition.parents)


def _class(source: Source, name: str, definition: Definition, header: str) -> Iterator[Declaration]:
    parameters = tuple(_as_written(source, each) for each in definition.parameters)
    yield Declaration("td", name, "class", _parents(definition), parameters, header=header)
    for each in definition.body:
        if isinstance(each, Assignment) and each.kind == "field":
            field = _as_written(source, each)
            yield Declaration(f"td::{name}", each.name, "variable", field.type, value=field.default)


def _as_written(source: Source, declared: Assignment) -> Parameter:
    text = " ".join(_COMMENT.sub(" ", source.text[declared.start : declared.end]).split()).removesuffix(";")
    declarator, _, default = map(str.strip, text.partition("="))
    type = declarator.removesuffix(declared.name).strip()
    return Parameter(type, declared.name, default if len(default) <= _LONGEST_DEFAULT else "...")


def _op(record: Record, header: str) -> Iterator[Declaration]:
    op = OpDefinition(record)
    if op.dialect and (mnemonic := record.text("opName")):
        optional = _optional_attributes(record)
        parts = []
        for slot in op.slots:
            arity = "optional" if slot.role == "attribute" and slot.name in optional else slot.arity
            role = slot.role if arity == "one" else f"{arity} {slot.role}"
            parts.append(Parameter(slot.storage_type or slot.value_type, slot.name, optional.get(slot.name, ""), role))
        name = f"{op.dialect.text('name')}.{mnemonic}".removeprefix(".")
        yield Declaration("op", name, "op", "::" + "::".join(cpp_class(record) or ()), tuple(parts), header=header)


def _optional_attributes(op: Record) -> dict[str, str]:
    """Those that may be left out, each with its default if it has one."""
    optional = {}
    arguments = op["arguments"]
    for constraint, name in arguments.arguments if isinstance(arguments, Dag) else ():
        if isinstance(constraint, Record) and "OpVariable" in constraint.ancestors:
            constraint = constraint["constraint"]
        if isinstance(constraint, Record) and (constraint["isOptional"] == 1 or constraint.text("defaultValue")):
            optional[name] = _one_line(constraint.text("defaultValue"))
    return optional


def _pass(record: Record, header: str, qualified: dict[str, str]) -> Declaration:
    """The factory is a call where the record gives one with arguments."""
    factory = _one_line(record.text("constructor")).removesuffix("()").removeprefix("::") or f"create{record.name}"
    options = []
    for option in record.records("options"):
        type, default = _one_line(option.text("type")), _one_line(option.text("defaultValue"))
        if "ListOption" in option.ancestors:
            type = f"SmallVector<{type}>"
        options.append(Parameter(type, option.text("cppName"), default, option.text("argument")))
    in_full = qualified.get(factory.rpartition("::")[2], "")
    if in_full.endswith("::" + factory):
        factory = in_full
    anchor = tuple(Parameter(each) for each in _ANCHOR.findall(record.text("baseClass")) if each)
    flag = record.text("argument")
    return Declaration("pass", flag, "pass", factory, tuple(options), (), record.name, header, anchor)


def _interface_methods(record: Record, qualified: dict[str, str]) -> Iterator[Declaration]:
    if "Interface" not in record.ancestors:
        return
    owner = "::".join(cpp_class(record) or ())
    owner = qualified.get(owner, owner)
    for method in record.records("methods"):
        arguments = method["arguments"]
        parameters = []
        for type, name in arguments.arguments if isinstance(arguments, Dag) else ():
            if isinstance(type, Record):
                parameters.append(Parameter(type.text("type"), name, _one_line(type.text("defaultValue"))))
            else:
                parameters.append(parameter(_one_line(str(type)))._replace(name=name))
        specifiers = []
        if not method.text("defaultBody", "body").strip():
            specifiers.append("pure")
        if "StaticInterfaceMethod" in method.ancestors:
            specifiers.append("static")
        returned = method.text("returnType")
        yield Declaration(owner, method.text("name"), "interface method", returned, (*parameters,), (*specifiers,))


def _one_line(text: str) -> str:
    return " ".join(text.split())
