"""The console's panel: a prompt, and a log of commands and their output."""

import logging
from collections import deque

from ecs._util.text import describe
from ecs.app import App
from ecs.app.console_command import BUILT_IN
from ecs.devtools.console.commands import available_commands
from ecs.devtools.live_edit import EditGuard
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.line_editor import LineEditor
from ecs.devtools.widgets.pen import (
    BLUE,
    BRIGHT,
    DIM,
    PAD,
    RED,
    ROW,
    TEXT,
    Pen,
    Region,
    width_of,
    wrapped,
)
from ecs.devtools.widgets.scroll_list import HEADING

logger = logging.getLogger(__name__)

_GREETING = "Type help for the commands. Tab completes one, and Esc closes the console."
_KEPT_LINES, _LONGEST_LINE = 500, 2000
_PAGE = 5  # lines


class ConsolePanel:
    """Its log and history are kept while it is closed."""

    def __init__(self, app: App, guard: EditGuard) -> None:
        self.is_open = False
        self._app = app
        self._guard = guard
        self._editor = LineEditor()
        self._lines = deque([(_GREETING, DIM)], maxlen=_KEPT_LINES)
        self._history: list[str] = []
        self._recalled = 0
        self._scrolled = 0

    def type(self, letters: str) -> None:
        self._editor.type(letters)

    def press(self, key: str) -> None:
        match key:
            case "escape":
                self.is_open = False
            case "enter":
                self._run(self._editor.text.strip())
            case "tab":
                self._complete(self._editor.text.lstrip())
            case "up" | "down":
                self._recall(-1 if key == "up" else 1)
            case "page_up" | "page_down":
                self._scroll(_PAGE if key == "page_up" else -_PAGE)
            case _:
                self._editor.press(key)

    def draw(self, pen: Pen, room: Box) -> Box:
        """Returns the room that is left above it."""
        fit = int(room.h * 0.3 // ROW)
        box, above = room.cut_bottom(fit * ROW + HEADING + PAD)
        pen.panel(box)
        pen.add(Region(box, scroll=self._scroll))
        pen.fill(box._replace(h=1), BLUE)
        prompt, log = box.cut_bottom(HEADING + 2, 2)
        self._editor.draw(pen, prompt, ">")
        log = log.inset(PAD)
        rows = self._last_rows(log.w, fit + self._scrolled)
        self._scrolled = max(len(rows) - fit, 0)
        for cells in rows[self._scrolled :]:
            row, log = log.cut_bottom(ROW)
            for indent, text, color in cells:
                pen.text(row.cut_left(indent)[1], text, color)
        return above

    def _last_rows(self, width: float, count: int) -> list[list[tuple[float, str, int]]]:
        """Newest first. What follows a tab lines up in a second column, as in `help`."""
        firsts = (line.partition("\t")[0] for line, _ in self._lines if "\t" in line)
        column = min(max(map(width_of, firsts), default=0) + 3 * PAD, width // 2)
        rows: list[list[tuple[float, str, int]]] = []
        for line, color in reversed(self._lines):
            first, tab, second = line.partition("\t")
            lefts = wrapped(first, column - PAD if tab else width) or [""]
            rights = wrapped(second, width - column)
            for at in reversed(range(max(len(lefts), len(rights)))):
                rows.append([(0, text, color) for text in lefts[at : at + 1]])
                rows[-1] += [(column, text, DIM) for text in rights[at : at + 1]]
            if len(rows) >= count:
                break
        return rows[:count]

    def _run(self, line: str) -> None:
        self._editor.put("")
        if not line:
            return
        if self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)
        self._print(f"> {line}", BRIGHT)
        name = line.split()[0]
        if name not in BUILT_IN and name in available_commands(self._app):
            self._guard.begin()
        try:
            self._print(self._app.console(line), TEXT)
        except (ValueError, KeyError) as error:  # a catalog refuses a name with a KeyError
            _, *notes = getattr(error, "__notes__", [""])
            message = " ".join(map(str, error.args)) or type(error).__name__
            self._print("\n".join([message, *notes]), RED)
        except Exception as error:
            logger.exception("the console command %r failed", name)
            self._print(describe(error), RED)

    def _print(self, text: str, color: int) -> None:
        self._lines.extend((line[:_LONGEST_LINE], color) for line in text.splitlines())
        self._scrolled = 0

    def _complete(self, start: str) -> None:
        names = [name for name in available_commands(self._app) if name.startswith(start)]
        if len(names) == 1:
            self._editor.put(f"{names[0]} ")
        elif names:
            self._print("   ".join(names), DIM)

    def _recall(self, by: int) -> None:
        place = self._recalled + by
        if 0 <= place <= len(self._history):
            self._recalled = place
            self._editor.put([*self._history, ""][place])

    def _scroll(self, lines: int) -> None:
        self._scrolled = max(self._scrolled + lines, 0)
