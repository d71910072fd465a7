"""A small TableGen reader: enough to know a project's ops, types and passes with no MLIR installed."""

from codemods.tablegen.matchers import Let, Lets, Records, append_to_body
from codemods.tablegen.ods import OpDefinition, Slot, camel_case
from codemods.tablegen.records import Record

__all__ = ["Let", "Lets", "OpDefinition", "Record", "Records", "Slot", "append_to_body", "camel_case"]
