"""A small TableGen reader: enough to know a project's ops, types and passes with no MLIR installed."""

from codemods.tablegen.brackets import ClassArgument, class_argument_at, find_tokens, is_in_list
from codemods.tablegen.library import may_define, records_in, sources
from codemods.tablegen.matchers import Let, Lets, Name, Names, Records, append_code, append_to_body
from codemods.tablegen.ods import OpDefinition, Slot, camel_case, dialect_class, traits
from codemods.tablegen.outputs import generated_from, roots_of
from codemods.tablegen.records import Record

__all__ = [
    "ClassArgument",
    "Let",
    "Lets",
    "Name",
    "Names",
    "OpDefinition",
    "Record",
    "Records",
    "Slot",
    "append_code",
    "append_to_body",
    "camel_case",
    "class_argument_at",
    "dialect_class",
    "find_tokens",
    "generated_from",
    "is_in_list",
    "may_define",
    "records_in",
    "roots_of",
    "sources",
    "traits",
]
