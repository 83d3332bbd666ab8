"""A line for each scene that says whether it runs, and if not, why."""

from functools import partial

from ecs.app import App
from ecs.devtools.inspector.focus import Focus
from ecs.devtools.inspector.time_status import State, status
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import AMBER, BLUE, BRIGHT, GREEN, PAD, RED, VIOLET, Pen, at_most
from ecs.devtools.widgets.scroll_list import HEADING

_COLORS: dict[State, int] = {
    "halted": RED,
    "covered": VIOLET,
    "paused": AMBER,
    "frozen": BLUE,
    "running": GREEN,
}
_FURTHER_LINE = 16


def status_height(app: App, lines: int) -> float:
    """The height ignores the text, or each hit-stop would move the panels."""
    return len(app.scenes) * (HEADING + (lines - 1) * _FURTHER_LINE)


def draw_status(pen: Pen, box: Box, app: App, focus: Focus, lines: int) -> None:
    """The top scene comes first."""
    height = box.h / len(app.scenes)
    for number, scene in reversed(list(enumerate(app.scenes, 1))):
        row, box = box.cut_top(height)
        row = row._replace(h=HEADING)
        if len(app.scenes) > 1:
            choose = partial(focus.choose, scene)
            row = pen.button(row, f"Scene {number}", choose, active=scene is focus.scene)
        state, reason = status(app, scene)
        chip, row = row.cut_left(80, PAD)
        pen.chip(chip.inset(0, 2), state.upper(), _COLORS[state])
        for line in at_most(lines, reason, row.w):
            pen.text(row, line, BRIGHT)
            row = row._replace(y=row.y + _FURTHER_LINE)
