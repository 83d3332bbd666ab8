"""A line for each scene that says whether it runs, and if not, why."""

from functools import partial

from ecs.app import App
from ecs.devtools.inspector.focus import Focus
from ecs.devtools.inspector.time_status import State, status
from ecs.devtools.style import AMBER, BLUE, GAP, GREEN, PANEL, RED, ROW, VIOLET
from ecs.ui import Button, Custom, Node, Pen, Row, Widget

_COLORS: dict[State, int] = {
    "halted": RED,
    "covered": VIOLET,
    "paused": AMBER,
    "frozen": BLUE,
    "running": GREEN,
}


def status_rows(app: App, focus: Focus, lines: int) -> list[Widget]:
    """The top scene comes first. Heights ignore the text, or a hit-stop would move the panels."""
    rows: list[Widget] = []
    for number, scene in enumerate(app.scenes, 1):
        cells: list[Widget] = [Custom(partial(_draw_status, *status(app, scene)), grow=True)]
        if len(app.scenes) > 1:
            choose = partial(focus.choose, scene)
            cells.insert(0, Button(f"Scene {number}", choose, selected=scene is focus.scene))
        rows.insert(0, Row(cells, height=lines * ROW, grow=True))
    return rows


def _draw_status(state: State, reason: str, pen: Pen, node: Node) -> None:
    chip, rest = node.box.cut_left(80, GAP)
    chip = chip.place(chip.w, ROW)
    pen.fill(chip, _COLORS[state], corner=pen.corner)
    pen.text(chip, state.upper(), PANEL, anchor="center")
    (pen.paragraph if rest.h > ROW else pen.text)(rest, reason, anchor="midleft")
