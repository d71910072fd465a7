"""Finds the op that a place in IR is nested in. Only the braces are indexed in advance."""

import re
from bisect import bisect_left

_NAME_OR_PARENTHESIS = r"[()]|(?<![\w$.%@^!#-])(?:[A-Za-z_]\w*+(?:\.[\w$]++)++|func|module)(?![\w$.]|\s*=)"
_TOP = -1


class Regions:
    def __init__(self, masked: str) -> None:
        self._text = masked
        self._braces = [found.start() for found in re.finditer("[{}]", masked)]
        self._open_after: list[int] = []
        """For each brace, the index of the innermost one that is open after it."""
        self._openers: dict[int, int] = {}
        self._owners = {_TOP: ""}
        stack: list[int] = []
        for index, offset in enumerate(self._braces):
            if masked[offset] == "{":
                stack.append(index)
            elif stack:
                self._openers[index] = stack.pop()
            self._open_after.append(stack[-1] if stack else _TOP)

    def owner(self, offset: int) -> str:
        before = bisect_left(self._braces, offset)
        opener = self._open_after[before - 1] if before else _TOP
        if opener not in self._owners:
            self._owners[opener] = self._op_before(opener) or self.owner(self._braces[opener])
        return self._owners[opener]

    def _op_before(self, brace: int) -> str:
        """The nearest op name before a brace that is in no closed bracket. Empty if an open brace comes first."""
        text, end, depth = self._text, self._braces[brace], 0
        while True:
            limit = self._braces[brace - 1] + 1 if brace else 0
            start = max(text.rfind("\n", limit, end), limit)
            for token in reversed(re.compile(_NAME_OR_PARENTHESIS).findall(text, start, end)):
                if token in "()":
                    depth = max(depth + (1 if token == ")" else -1), 0)
                elif not depth:
                    return str(token)
            if start > limit:
                end = start
            elif not brace or text[limit - 1] == "{":
                return ""
            else:
                brace = self._openers.get(brace - 1, brace - 1)
                end = self._braces[brace]
