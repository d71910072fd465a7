"""A class that implements an interface for someone else's op derives from `Interface::ExternalModel`."""

import re

from codemods.cpp.semantics.types import Type

_MODEL = re.compile(r"(\w+)\s*::\s*(?:template\s+)?ExternalModel\s*<")


def modelled_interface(type: Type) -> str:
    """The short name of the interface that this class is an external model of. Empty for any other class."""
    bases = (base for each in type.lineage for base in each.bases)
    return next((found[1] for base in bases if (found := _MODEL.search(base))), "")
