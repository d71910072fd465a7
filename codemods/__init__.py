"""The public API for rules. Matchers live in one sub-package per language, such as `codemods.cpp`."""

from codemods.engine.changes import Change
from codemods.engine.checking import run_rules
from codemods.engine.edits import Edit, Fix
from codemods.engine.findings import Finding, error, warning
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.rule import Example, Results, Rule
from codemods.engine.search import Prefixed
from codemods.tables import Row, read_table

__version__ = "0.1.0"

__all__ = [
    "Change",
    "Edit",
    "Example",
    "Finding",
    "Fix",
    "Language",
    "Prefixed",
    "Project",
    "Results",
    "Row",
    "Rule",
    "Source",
    "error",
    "read_table",
    "run_rules",
    "warning",
]
