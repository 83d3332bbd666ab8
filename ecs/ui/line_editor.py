"""Editing one line of text."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import accumulate

from ecs.draw.graphemes import graphemes

_WORD = re.compile(r"\S*\s*")


@dataclass(slots=True)
class LineEditor:
    """While all of it is `selected`, typing replaces it."""

    text: str = ""
    caret: int = 0
    selected: bool = False

    def put(self, text: str) -> None:
        self.text, self.caret, self.selected = text, len(text), False

    def type(self, typed: str, longest: int) -> None:
        """Insert as much as fits. What is pasted may have line breaks and control codes."""
        typed = " ".join(typed[: 2 * longest].replace("\t", " ").splitlines())
        typed = "".join(each for each in typed if unicodedata.category(each) not in ("Cc", "Cs"))
        if typed and self.selected:
            self.put("")
        typed = typed[: max(longest - len(self.text), 0)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def edit(self, command: str, *, by_word: bool = False) -> bool:
        """Move or erase. Returns whether the command is one that does."""
        back, on = self._step(-1, by_word), self._step(1, by_word)
        moves = {"left": back, "right": on, "home": 0, "end": len(self.text)}
        erasures = {"backspace": (back, self.caret), "delete": (self.caret, on)}
        if command in moves:
            self.caret = moves[command]
        elif command in erasures:
            start, end = (0, len(self.text)) if self.selected else erasures[command]
            self.text, self.caret = self.text[:start] + self.text[end:], start
        else:
            return False
        self.selected = False
        return True

    def stops(self) -> list[int]:
        """Where the caret may stand: not between a letter and its accent, or inside an emoji."""
        return [0, *accumulate(map(len, graphemes(self.text)))]

    def _step(self, way: int, by_word: bool) -> int:
        stops = (
            [0, *(each.end() for each in _WORD.finditer(self.text))] if by_word else self.stops()
        )
        if way > 0:
            return min((at for at in stops if at > self.caret), default=self.caret)
        return max((at for at in stops if at < self.caret), default=self.caret)
