"""Runs the user's clang-format on the lines that a run changed."""

import re
import subprocess
from collections.abc import Iterable
from xml.etree import ElementTree

from codemods.engine.differences import Difference
from codemods.engine.edits import Edit, Fix
from codemods.engine.failure import Failure
from codemods.engine.language import Language
from codemods.engine.project import Source
from codemods.engine.text import BYTES


def format_changes(program: str, changed: Source, changes: Iterable[Difference]) -> Fix:
    """The edits that clang-format makes to the changed lines of a C++ file."""
    lines = [f"--lines={new.start + 1}:{new.stop}" for _, new in changes if new]
    if not lines or changed.language is not Language.CPP:
        return Fix()
    # With no style file, nothing is formatted. Includes keep their order, which may matter.
    options = "--style=file", "--fallback-style=none", "--sort-includes=0", "--output-replacements-xml"
    command = [program, f"--assume-filename={changed.path}", *options, *lines]
    done = subprocess.run(command, input=changed.text.encode(BYTES), capture_output=True)
    if done.returncode:
        raise Failure(f"clang-format failed: {' '.join(done.stderr.decode(errors='replace').split())}")
    # For a file that `.clang-format-ignore` names, it prints nothing or the text itself, depending on its version.
    if not done.stdout.startswith(b"<?xml"):
        return Fix()
    replacements = ElementTree.fromstring(re.sub(r"^<\?xml.*\?>", "", done.stdout.decode(BYTES)))
    spans = (
        (int(each.attrib["offset"]), int(each.attrib["length"]), each.text or "")
        for each in replacements.iter("replacement")
    )
    return Fix(*(Edit(start, start + length, text) for start, length, text in spans))
