"""A single-line text field."""

from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import BLUE, BRIGHT, PAD, RAISED, Pen, width_of

_LONGEST = 1000


class LineEditor:
    """It starts with all its text selected, so that typing replaces it."""

    def __init__(self, text: str = "") -> None:
        self.put(text)
        self._selected = True

    def put(self, text: str) -> None:
        self.text, self._caret, self._selected = text, len(text), False

    def type(self, letters: str) -> None:
        if self._selected:
            self.put("")
        if len(self.text) + len(letters) <= _LONGEST:
            self.text = self.text[: self._caret] + letters + self.text[self._caret :]
            self._caret += len(letters)

    def press(self, key: str) -> None:
        text, caret = self.text, self._caret
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(text)}
        if key in moves:
            self._caret, self._selected = min(max(moves[key], 0), len(text)), False
        elif key in ("backspace", "delete") and self._selected:
            self.put("")
        elif key == "delete":
            self.text = text[:caret] + text[caret + 1 :]
        elif key == "backspace" and caret:
            self.text, self._caret = text[: caret - 1] + text[caret:], caret - 1

    def draw(self, pen: Pen, box: Box, prompt: str) -> None:
        pen.fill(box, RAISED)
        room = box.inset(PAD)
        room = room.cut_left(pen.text(room._replace(w=room.w * 0.6), prompt, BLUE).x - room.x)[1]
        start = max(self._caret - int(room.w // 4), 0)  # few letters are narrower than that
        while start < self._caret and width_of(self.text[start : self._caret]) > room.w - 2 * PAD:
            start += 1
        caret = room.inset(0, 4)._replace(w=width_of(self.text[start : self._caret]))
        if self._selected:
            pen.fill(caret, BLUE, 0.35)
        pen.text(room, self.text[start:], BRIGHT)
        pen.fill(caret._replace(x=caret.right + 1, w=2), BLUE)
