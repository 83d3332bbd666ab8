"""A text field, and the keyboard on the screen with which a pad or a mouse types in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial

from ecs._util.checks import positive, whole
from ecs.input import Actions, kind_of
from ecs.ui.box import Box
from ecs.ui.button import Button
from ecs.ui.layout import Grid, Panel, Row
from ecs.ui.line_editor import LineEditor
from ecs.ui.pen import Pen
from ecs.ui.ui import UI
from ecs.ui.values import ValueRow
from ecs.ui.widget import Node, Widget, check_callback

_CTRL = frozenset({"key:ctrl_left", "key:ctrl_right"})
_BLINK = 1.0  # seconds


@dataclass(slots=True)
class _Editing:
    """`start` is the first letter in view, and `since` when the caret last moved."""

    line: LineEditor = field(default_factory=LineEditor)
    composition: str = ""
    by_word: bool = False
    start: int = 0
    since: float | None = None


@dataclass(eq=False)
class TextField(ValueRow):
    """One line of text, which takes typing while it has the focus.

    Each edit is kept in `value`, and passed to `on_change`. Enter calls `on_submit(value)`. The
    pad's A, or a click on its button, opens a keyboard on the screen.

    Example:
        ```python
        from ecs.testing import Harness
        from ecs.ui import Menu, TextField

        name = TextField("Name", max_length=12)
        game = Harness(Menu("Who are you?", [name]))
        game.type("Ada")
        assert name.value == "Ada"
        ```
    """

    types = True

    value: str = ""
    _: KW_ONLY
    on_submit: Callable[[str], object] | None = None
    placeholder: str = ""
    max_length: int = 200
    select_all: bool = False
    """Whether its text starts selected, so that typing replaces it."""
    keyboard: bool = True
    """Whether it offers the keyboard on the screen."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_callback("on_submit", self.on_submit)
        positive("max_length", whole("max_length", self.max_length))
        if not isinstance(self.value, str):
            raise TypeError(f"a text field's value is a string, not {self.value!r}")

    def control_width(self, pen: Pen) -> float:
        return 13 * pen.size

    def control_box(self, node: Node) -> Box:
        pen, inside = node.pen, node.box.inset(node.pen.padding)
        label = min(pen.measure(self.label)[0] + pen.padding, inside.w * 0.6) if self.label else 0
        return inside.cut_left(round(label))[1]

    def draw_control(self, pen: Pen, node: Node, box: Box) -> None:
        theme, editing = pen.theme, self._editing(node)
        button, room = self._cut_button(node)
        pen.text(button, pen.words.open_keyboard, theme.dim, anchor="midright")
        well = room.inset(-pen.gap, min(pen.gap, (room.h - pen.size * 1.2) // 2))
        pen.fill(well, theme.panel, corner=pen.corner / 2)
        composing = editing.composition if node.focused else ""
        shown, caret = self._in_view(node, composing)
        if editing.line.selected:
            marked = Box(room.x, caret.y, _advance(pen, shown), caret.h).inset(0, -pen.stroke)
            pen.fill(marked, theme.accent, opacity=0.35)
        if shown:
            pen.text(room, shown)
        else:
            pen.text(room, self.placeholder, theme.dim)
        if composing:
            width = min(pen.measure(composing)[0], caret.x - room.x)
            pen.fill(Box(caret.x - width, caret.bottom, width, pen.stroke), theme.accent)
        if node.focused and (node.ui.age - (editing.since or 0)) % _BLINK < _BLINK * 0.6:
            pen.fill(caret, theme.accent)

    def read(self, node: Node, actions: Actions) -> bool:
        editing = self._editing(node)
        editing.composition = actions.composition
        editing.by_word = not _CTRL.isdisjoint(actions.controls_held)
        if actions.text:
            self.edit(node, lambda line: line.type(actions.text, self.max_length))
        actions.text, actions.wants_text = "", True
        actions.caret = node.pen.to_canvas(self._in_view(node, "")[1])
        return False

    def uses(self, node: Node, control: str) -> bool:
        return kind_of(control) == "key"

    def command(self, node: Node, command: str) -> bool:
        if command != "confirm":
            by_word = self._editing(node).by_word
            return bool(self.edit(node, lambda line: line.edit(command, by_word=by_word)))
        if self.keyboard and node.ui.device == "pad":
            self._open_keyboard(node)
        elif self.on_submit:
            self.on_submit(self.value)
        else:
            node.page.tab(1)
        return True

    def click(self, node: Node, x: float, y: float) -> bool:
        button, room = self._cut_button(node)
        if self.keyboard and x >= button.x:
            self._open_keyboard(node)
        elif x >= room.x:
            editing, shown = self._editing(node), self._in_view(node, "")[0]
            line, start = editing.line, editing.start
            places = [at - start for at in line.stops() if 0 <= at - start <= len(shown)] or [0]
            near = min(places, key=lambda at: abs(room.x + _advance(node.pen, shown[:at]) - x))
            line.caret, line.selected, editing.since = start + near, False, node.ui.age
        return True

    def _editing(self, node: Node) -> _Editing:
        editing = node.state(_Editing)
        if editing.line.text != self.value:
            editing.line.put(self.value)
        if editing.since is None:
            editing.since, editing.line.selected = node.ui.age, self.select_all
        return editing

    def edit(self, node: Node, edit: Callable[[LineEditor], object]) -> object:
        editing = self._editing(node)
        result, editing.since = edit(editing.line), node.ui.age
        self.change(node, editing.line.text)
        return result

    def edges(self, node: Node) -> Sequence[float]:
        button, room = self._cut_button(node)
        return node.box.x, room.x, room.right, button.x, node.box.right

    def _cut_button(self, node: Node) -> tuple[Box, Box]:
        pen = node.pen
        width = pen.measure(pen.words.open_keyboard)[0] if self.keyboard else 0
        return self.control_box(node).cut_right(width, pen.padding if width else 0)

    def _in_view(self, node: Node, composing: str) -> tuple[str, Box]:
        """The part of the text that fits, scrolled to show the caret, and the caret's box."""
        pen, room, editing = node.pen, self._cut_button(node)[1], self._editing(node)
        line, fits = editing.line, room.w - pen.stroke
        text = line.text[: line.caret] + composing + line.text[line.caret :]
        caret = line.caret + len(composing)

        def first_that_shows(end: int) -> int:
            return bisect_left(range(end), True, key=lambda at: _advance(pen, text[at:end]) <= fits)

        latest = min(caret, first_that_shows(len(text)))
        editing.start = start = max(min(editing.start, latest), first_that_shows(caret))
        ends = range(caret + 1, len(text) + 1)
        end = caret + bisect_right(ends, fits, key=lambda at: _advance(pen, text[start:at]))
        x = room.x + _advance(pen, text[start:caret])
        return text[start:end], Box(x, room.y, 0, room.h).place(pen.stroke, pen.size, "midleft")

    def _open_keyboard(self, node: Node) -> None:
        node.ui.open(_ScreenKeyboard(self, node).panel)


def _advance(pen: Pen, text: str) -> float:
    return pen.measure(text)[0]


class _ScreenKeyboard:
    """It edits a copy of the field, and passes each change on."""

    def __init__(self, source: TextField, node: Node) -> None:
        self._ui: UI = node.ui
        self._words = node.pen.words
        self._layer = 0
        self._field = replace(
            source, on_change=partial(source.change, node), on_submit=lambda _: self._finish(),
            keyboard=False, autofocus=False, select_all=False, grow=False, width=None, key=self,
        )  # fmt: skip
        self._on_submit = source.on_submit

    def panel(self) -> Widget:
        words, rows = self._words, self._words.keys[self._layer]
        erase = partial(self._edit, lambda line: line.edit("backspace"))
        keys = [
            Button(key, partial(self._type, key), on_alternate=erase, autofocus=True)
            for key in "".join(rows)
        ]
        others: dict[str, Callable[[], object]] = {
            words.shift: self._shift,
            words.space: partial(self._type, " "),
            words.erase: erase,
            words.done: self._finish,
        }
        buttons = [Button(*each, on_alternate=erase) for each in others.items()]
        return Panel([self._field, Grid(keys, len(rows[0])), Row(buttons)])

    def _shift(self) -> None:
        self._layer = (self._layer + 1) % len(self._words.keys)

    def _type(self, letter: str) -> None:
        self._edit(lambda line: line.type(letter, self._field.max_length))

    def _edit(self, edit: Callable[[LineEditor], object]) -> None:
        if node := self._ui.page.find(self):
            self._field.edit(node, edit)

    def _finish(self) -> None:
        self._ui.close()
        if self._on_submit:
            self._on_submit(self._field.value)
