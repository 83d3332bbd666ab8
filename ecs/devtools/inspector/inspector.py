"""The open inspector: its controls, and where each panel goes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ecs._util.colors import WHITE
from ecs.app import App
from ecs.devtools.inspector.counts_panel import counts_panel
from ecs.devtools.inspector.focus import Focus
from ecs.devtools.inspector.picking import circles
from ecs.devtools.inspector.profiler import Profiler
from ecs.devtools.inspector.profiler_panels import SystemsPanel, frames_panel
from ecs.devtools.inspector.selection_panel import SelectionPanel
from ecs.devtools.inspector.status_bar import status_rows
from ecs.devtools.inspector.time_panel import CAUSE_HEIGHT, time_panel
from ecs.devtools.live_edit import EditGuard
from ecs.devtools.prompt import PROMPT_HEIGHT, PromptField
from ecs.devtools.style import AMBER, FRAMING, GAP, PAD, RED, ROW, message
from ecs.ui import UI, Box, Button, Label, Panel, Pen, Row, Space, Widget
from ecs.world.position import Position

_PICKING_REACH = 14
_TABS = "Time", "Systems", "Entities"
_COLUMN, _NARROW_COLUMN, _GRAPH, _PREVIEW = 384, 350, 112, 240
_ROOM_FOR_ALL = 1000, 440  # in a smaller window the panels become tabs
_MOST_NOTICE_LINES = 5


class Inspector:
    """It exists only while it is open. Call `close`, which also ends a halt that it began."""

    def __init__(self, app: App, guard: EditGuard) -> None:
        self.ui = UI(keys=False)
        self.focus = Focus(app, guard)
        self.profiler = Profiler()
        self.picking = True
        self.pending_steps = 0
        self._app = app
        self._began_halt = False
        self._tab = _TABS[0]
        self._shown = self.focus.selection
        self._systems, self._fields = SystemsPanel(), SelectionPanel(app, self.focus)

    def close(self) -> None:
        self.profiler.close()
        if self._began_halt:
            self._app.halted = False

    def halt(self) -> None:
        self._began_halt |= not self._app.halted
        self._app.halted = True

    def toggle_halt(self) -> None:
        if self._app.halted:
            self._app.halted = self._began_halt = False
        else:
            self.halt()

    def step(self) -> None:
        self.halt()
        self.pending_steps += 1

    def draw_highlight(self, pen: Pen) -> None:
        """Draw a ring around the selected entity. Call it first, so that panels cover it."""
        scene, selection = self.focus.scene, self.focus.selection
        if selection and selection.entity and scene.world.has(selection.entity, Position):
            circle = np.concatenate(circles(scene, np.array([selection.entity]), pen.canvas.size))
            if np.isfinite(circle).all():
                x, y, radius = (circle / pen.zoom).tolist()
                radius = min(max(radius + 4, _PICKING_REACH), pen.area.h)
                color = AMBER ^ WHITE if pen.canvas.inverted else AMBER
                pen.canvas.circle(x, y, radius, color=color, width=2)

    def click(self, pen: Pen, point: tuple[float, float], *, on_panel: bool) -> None:
        """Call it before the widgets get the click. One outside the prompt cancels that."""
        field = self.ui.focused if self.focus.prompt else None
        if not (field and field.box.holds(*pen.from_canvas(*point))):
            self.focus.cancel()
        if self.picking and not on_panel:
            self.focus.pick(point, _PICKING_REACH * pen.zoom)

    def widgets(self, pen: Pen, room: Box) -> list[Widget]:
        focus = self.focus
        if focus.selection is not self._shown:
            self._shown = focus.selection
            self._tab = "Entities" if self._shown else self._tab
        is_wide = room.w >= _ROOM_FOR_ALL[0] and room.h >= _ROOM_FOR_ALL[1]
        bar, room = self._bar(room, is_wide)
        panels, free = (self._all if is_wide else self._one_tab)(pen, room.inset(GAP, GAP))
        if focus.preview and (is_wide or self._tab == "Entities"):
            box = free.cut_bottom(min(_PREVIEW, free.h))[0].cut_right(_PREVIEW)[0]
            panels += filter(None, [focus.preview.widget(box, focus.type_age, focus.end_preview)])
        return [bar, *panels]

    # Each of the next four returns widgets, and the room that they leave.

    def _bar(self, room: Box, is_wide: bool) -> tuple[Widget, Box]:
        """The buttons, and a status line for each scene."""
        app = self._app
        lines = 1 if is_wide or len(app.scenes) > 1 else 2
        rows = status_rows(app, self.focus, lines)
        height = len(rows) * (lines * ROW + PAD) + PAD + (0 if is_wide else ROW + PAD)
        tabs = [
            Button(tab, partial(self._toggle_tab, tab), selected=tab == self._tab) for tab in _TABS
        ]
        first = rows.pop(0) if is_wide and rows else Space(grow=True)
        buttons = [
            Button("Halt F5", self.toggle_halt, selected=app.halted),
            Button("Step F6", self.step),
            Button("Pick", self._toggle_picking, selected=self.picking),
        ]
        top = Row([*(() if is_wide else tabs), first, *buttons], height=ROW)
        box, room = room.cut_top(height)
        return Panel([top, *rows], at=box, padding=PAD), room

    def _all(self, pen: Pen, room: Box) -> tuple[list[Widget], Box]:
        left, room = room.cut_left(_COLUMN, GAP)
        right, room = room.cut_right(_COLUMN, GAP)
        counts, left = left.cut_bottom(round(left.h * 0.3), GAP)
        time, right = right.cut_top(FRAMING + CAUSE_HEIGHT * int(right.h // 135), GAP)
        prompt, right = self._prompt(pen, right)
        panels = [*self._profile(pen, left), counts_panel(counts, self.focus)]
        return [
            *panels,
            time_panel(time, self._app, self.focus),
            self._selected(right),
            *prompt,
        ], room

    def _one_tab(self, pen: Pen, room: Box) -> tuple[list[Widget], Box]:
        width, focus = _COLUMN if self._tab == "Systems" else _NARROW_COLUMN, self.focus
        box, room = room.cut_left(min(width, room.w), GAP)
        panels, box = self._prompt(pen, box)
        if self._tab == "Time":
            panels.append(time_panel(box, self._app, focus))
        elif self._tab == "Systems":
            panels += self._profile(pen, box)
        elif self._tab == "Entities":
            panels.append(self._selected(box) if focus.selection else counts_panel(box, focus))
        return panels, room

    def _prompt(self, pen: Pen, column: Box) -> tuple[list[Widget], Box]:
        """The prompt and the notice, at the foot of a column."""
        focus = self.focus
        widgets: list[Widget] = []
        if prompt := focus.prompt:
            box, column = column.cut_bottom(PROMPT_HEIGHT, 2)
            field = PromptField(
                prompt.label, prompt.text, partial(setattr, prompt, "text"), at=box, key=prompt,
                on_submit=focus.submit, commands={"back": focus.cancel}, select_all=True,
            )  # fmt: skip
            widgets.append(field)
        self.ui.focus(prompt)
        if notice := focus.notice:
            needed = pen.measure(notice.text, wrap=column.w - 2 * GAP)[1]
            height = min(int(needed) + 1, _MOST_NOTICE_LINES * ROW) + 2 * GAP
            box, column = column.cut_bottom(height, 2)
            text = Label(notice.text, color=RED if notice.is_error else AMBER, grow=True)
            widgets.append(Panel([text], at=box, padding=GAP, key="notice"))
        return widgets, column

    def _profile(self, pen: Pen, box: Box) -> Iterator[Widget]:
        graph, box = box.cut_top(min(_GRAPH, max(box.h * 0.38 // 1, 84)), GAP)
        yield frames_panel(graph, self.profiler)
        if box.h > FRAMING:
            yield self._systems.widget(pen, box, self.focus.scene, self.profiler)

    def _selected(self, box: Box) -> Widget:
        if selection := self.focus.selection:
            return self._fields.widget(box, selection)
        hint = message("Click an entity, or a component under Entities.")
        return Panel([hint], at=box._replace(h=ROW + 2 * PAD), padding=PAD, key="hint")

    def _toggle_picking(self) -> None:
        self.picking = not self.picking

    def _toggle_tab(self, tab: str) -> None:
        self._tab = "" if tab == self._tab else tab
