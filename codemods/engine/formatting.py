"""Runs the user's clang-format on the lines that a run changed."""

import difflib
import re
import subprocess
from xml.etree import ElementTree

from codemods.engine.edits import Edit, Fix
from codemods.engine.failure import Failure
from codemods.engine.source import BYTES, Source


def format_changes(program: str, original: Source, changed: Source) -> Fix:
    old, new = (source.text.split("\n") for source in (original, changed))
    blocks = difflib.SequenceMatcher(None, old, new).get_opcodes()
    lines = [f"--lines={first + 1}:{last}" for kind, _, _, first, last in blocks if kind in ("replace", "insert")]
    if not lines:
        return Fix()
    # With no style file, nothing is formatted. Includes keep their order, which may matter.
    options = "--style=file", "--fallback-style=none", "--sort-includes=0", "--output-replacements-xml"
    command = [program, f"--assume-filename={changed.path}", *options, *lines]
    done = subprocess.run(command, input=changed.text.encode(BYTES), capture_output=True)
    if done.returncode:
        raise Failure(f"clang-format failed: {' '.join(done.stderr.decode(errors='replace').split())}")
    replacements = ElementTree.fromstring(re.sub(r"^<\?xml.*\?>", "", done.stdout.decode(BYTES)))
    spans = (
        (int(each.attrib["offset"]), int(each.attrib["length"]), each.text or "")
        for each in replacements.iter("replacement")
    )
    return Fix(*(Edit(start, start + length, text) for start, length, text in spans))
