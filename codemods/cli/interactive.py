"""`--interactive`: shows each fix, and asks."""

import sys

from codemods.engine.differences import differences
from codemods.engine.edits import Fix, Merge
from codemods.engine.project import Source
from codemods.report.diff import patch_lines, show_patch
from codemods.report.terminal import display_path

_PROMPT = "{rule}: apply this? [y]es, [n]o, [a]ll the rest, [q]uit and keep those accepted: "


class Asker:
    def __init__(self) -> None:
        self._for_the_rest: bool | None = None

    def __call__(self, source: Source, rule: str, fix: Fix) -> bool:
        if self._for_the_rest is not None:
            return self._for_the_rest
        merge = Merge(source.text, [fix])
        changes = differences(source.text, merge.text, merge.old_offset)
        show_patch(patch_lines(display_path(source.path), source.text, merge.text, changes), sys.stderr)
        answer = ""
        while answer not in ("y", "n", "a", "q"):
            print(_PROMPT.format(rule=rule), end="", file=sys.stderr, flush=True)
            answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer in "aq":
            self._for_the_rest = answer == "a"
        return answer in "ya"
