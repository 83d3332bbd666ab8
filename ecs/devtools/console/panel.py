"""The console's panel: a prompt, and a log of commands and their output."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from ecs._util.text import describe
from ecs.app import App
from ecs.app.console_command import BUILT_IN
from ecs.devtools.console.commands import available_commands
from ecs.devtools.live_edit import EditGuard
from ecs.devtools.prompt import PROMPT_HEIGHT, PromptField
from ecs.devtools.style import BRIGHT, DIM, PAD, RED, ROW, TEXT, table_row, wrapped
from ecs.ui import UI, Box, Panel, Pen, ScrollList, Space, Widget

logger = logging.getLogger(__name__)

_GREETING = "Type help for the commands. Tab completes one, and Esc closes the console."
_KEPT_LINES, _LONGEST_LINE = 500, 2000

_Cells: TypeAlias = list[tuple[float, str, int]]  # each with its indent and colour


class ConsolePanel:
    """Its log and history are kept while it is closed."""

    def __init__(self, app: App, guard: EditGuard) -> None:
        self.is_open = False
        self.ui = UI(keys=False)
        self._app = app
        self._guard = guard
        self._typed = ""
        self._lines = deque([(_GREETING, DIM)], maxlen=_KEPT_LINES)
        self._history: list[str] = []
        self._recalled = 0
        self._wrapped: tuple[float, list[_Cells]] | None = None  # a width, and the log's rows

    def widgets(self, pen: Pen, room: Box) -> tuple[list[Widget], Box]:
        """Also returns the room that is left above it."""
        fit = int(room.h * 0.3 // ROW)
        box, above = room.cut_bottom(fit * ROW + PROMPT_HEIGHT + 2 * PAD)
        width = box.w - 6 * PAD  # clear of the scroll bar
        if not (self._wrapped and self._wrapped[0] == width):
            self._wrapped = width, self._rows(pen, width)
        rows = self._wrapped[1]
        height = min(len(rows), fit) * ROW
        log = ScrollList(rows, _log_row, gap=0, follow=True, height=height, key="log")
        commands: dict[str, Callable[[], object]] = {
            "back": self.close,
            "next": self._complete,
            "up": partial(self._recall, -1),
            "down": partial(self._recall, 1),
            "page_up": partial(self._turn, -1),
            "page_down": partial(self._turn, 1),
        }
        prompt = PromptField(
            ">", self._typed, partial(setattr, self, "_typed"), on_submit=self._run,
            commands=commands, key="prompt",
        )  # fmt: skip
        self.ui.focus("prompt")
        return [Panel([Space(grow=True), log, prompt], at=box, padding=PAD, gap=0)], above

    def close(self) -> None:
        self.is_open = False

    def _rows(self, pen: Pen, width: float) -> list[_Cells]:
        """What follows a tab lines up in a second column, as in `help`."""
        firsts = (line.partition("\t")[0] for line, _ in self._lines if "\t" in line)
        widest = max((pen.measure(first)[0] for first in firsts), default=0)
        column = min(round(widest) + 6 * PAD, width // 2)
        rows: list[_Cells] = []
        for line, color in self._lines:
            first, tab, second = line.partition("\t")
            lefts = wrapped(first, column - 2 * PAD if tab else width) or [""]
            rights = wrapped(second, width - column)
            for at in range(max(len(lefts), len(rights))):
                rows.append([(0, text, color) for text in lefts[at : at + 1]])
                rows[-1] += [(column, text, DIM) for text in rights[at : at + 1]]
        return rows

    def _run(self, line: str) -> None:
        self._typed, line = "", line.strip()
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
        self._wrapped = None
        self.ui.reset()  # which scrolls to the end

    def _complete(self) -> None:
        start = self._typed.lstrip()
        names = [name for name in available_commands(self._app) if name.startswith(start)]
        if len(names) == 1:
            self._typed = f"{names[0]} "
        elif names:
            self._print("   ".join(names), DIM)

    def _recall(self, by: int) -> None:
        place = self._recalled + by
        if 0 <= place <= len(self._history):
            self._recalled = place
            self._typed = [*self._history, ""][place]

    def _turn(self, way: int) -> None:
        self.ui.page.turn(way)


def _log_row(cells: _Cells) -> Widget:
    def paint(pen: Pen, row: Box) -> None:
        for indent, text, color in cells:
            pen.text(row.cut_left(indent)[1], text, color)

    return table_row(paint)
