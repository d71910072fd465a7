"""`--interactive`: shows each fix, and asks."""

import sys

from codemods.engine.edits import Fix, Merge
from codemods.engine.source import Source
from codemods.report.diff import show_patch
from codemods.report.terminal import display_path

_PROMPT = "{rule}: apply this? [y]es, [n]o, [a]ll the rest, [q]uit and keep those accepted: "


class Asker:
    def __init__(self) -> None:
        self._for_the_rest: bool | None = None

    def __call__(self, source: Source, rule: str, fix: Fix) -> bool:
        if self._for_the_rest is not None:
            return self._for_the_rest
        show_patch(display_path(source.path), source.text, Merge(source.text, [fix]).text, sys.stderr)
        answer = ""
        while answer not in ("y", "n", "a", "q"):
            print(_PROMPT.format(rule=rule), end="", file=sys.stderr, flush=True)
            answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer in "aq":
            self._for_the_rest = answer == "a"
        return answer in "ya"
