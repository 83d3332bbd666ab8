"""Editing one line of text."""

import re
import unicodedata
from dataclasses import dataclass

_JOINER = "\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_WORD = re.compile(r"\s*\S*")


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

    def is_boundary(self, at: int) -> bool:
        """Whether the caret may stand here: not between a letter and its accent, or in an emoji."""
        if not 0 < at < len(self.text):
            return True
        after = self.text[at]
        is_mark = unicodedata.category(after).startswith("M") or ord(after) in _SKIN_TONES
        return not (is_mark or _JOINER in self.text[at - 1 : at + 1])

    def _step(self, way: int, by_word: bool) -> int:
        ahead = self.text[self.caret :] if way > 0 else self.text[: self.caret][::-1]
        word = _WORD.match(ahead) if by_word else None
        at = self.caret + way * (word.end() if word else len(ahead[:1]))
        while not self.is_boundary(at):
            at += way
        return at
