"""The open inspector: its controls, and where each panel goes."""

from functools import partial

import numpy as np

from ecs.app import App
from ecs.devtools.inspector.counts_panel import CountsPanel
from ecs.devtools.inspector.focus import Focus
from ecs.devtools.inspector.picking import circles
from ecs.devtools.inspector.profiler import Profiler
from ecs.devtools.inspector.profiler_panels import SystemsPanel, draw_frames
from ecs.devtools.inspector.selection_panel import Callbacks, SelectionPanel
from ecs.devtools.inspector.status_bar import draw_status, status_height
from ecs.devtools.inspector.time_panel import CAUSE_HEIGHT, TimePanel
from ecs.devtools.live_edit import EditGuard
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import AMBER, DIM, GAP, PAD, RED, ROW, Pen, Region, at_most
from ecs.devtools.widgets.scroll_list import HEADING
from ecs.world.position import Position

PICKING_REACH = 14

_TABS = "Time", "Systems", "Entities"
_COLUMN, _NARROW_COLUMN, _BUTTONS, _GRAPH, _PREVIEW = 384, 350, 180, 112, 240
_ROOM_FOR_ALL = 1000, 440  # in a smaller window the panels become tabs
_MOST_NOTICE_LINES = 5


class Inspector:
    """It exists only while it is open. Call `close`, which also ends a halt that it began."""

    def __init__(self, app: App, guard: EditGuard) -> None:
        self.focus = Focus(app, guard)
        self.profiler = Profiler()
        self.picking = True
        self.pending_steps = 0
        self._app = app
        self._began_halt = False
        self._tab = _TABS[0]
        self._shown = self.focus.selection
        self._systems, self._time = SystemsPanel(), TimePanel()
        self._counts, self._fields = CountsPanel(), SelectionPanel()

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
                pen.ring(x, y, min(max(radius + 4, PICKING_REACH), pen.whole.h), AMBER)

    def draw(self, pen: Pen, room: Box) -> None:
        if self.focus.selection is not self._shown:
            self._shown, self._fields.scroll_list.first = self.focus.selection, 0
            self._tab = "Entities" if self._shown else self._tab
        is_wide = room.w >= _ROOM_FOR_ALL[0] and room.h >= _ROOM_FOR_ALL[1]
        room = self._draw_bar(pen, room, is_wide).inset(GAP, GAP)
        free = self._draw_all(pen, room) if is_wide else self._draw_tab(pen, room)
        if (preview := self.focus.preview) and (is_wide or self._tab == "Entities"):
            box = free.cut_bottom(min(_PREVIEW, free.h))[0].cut_right(_PREVIEW)[0]
            preview.draw(pen, box, self.focus.type_age, self.focus.end_preview)

    def _draw_all(self, pen: Pen, room: Box) -> Box:
        """Returns the area that the panels leave uncovered."""
        left, room = room.cut_left(_COLUMN, GAP)
        right, room = room.cut_right(_COLUMN, GAP)
        counts, left = left.cut_bottom(round(left.h * 0.3), GAP)
        time, right = right.cut_top(HEADING + 4 + CAUSE_HEIGHT * int(right.h // 135), GAP)
        self._draw_profiler(pen, left)
        self._draw_counts(pen, counts)
        self._draw_time(pen, time)
        self._draw_selection(pen, self._draw_prompt(pen, right))
        return room

    def _draw_tab(self, pen: Pen, room: Box) -> Box:
        width = _COLUMN if self._tab == "Systems" else _NARROW_COLUMN
        box, room = room.cut_left(min(width, room.w), GAP)
        box = self._draw_prompt(pen, box)
        if self._tab == "Time":
            self._draw_time(pen, box)
        elif self._tab == "Systems":
            self._draw_profiler(pen, box)
        elif self._tab == "Entities":
            (self._draw_selection if self.focus.selection else self._draw_counts)(pen, box)
        return room

    def _draw_bar(self, pen: Pen, room: Box, is_wide: bool) -> Box:
        """The buttons, and a status line for each scene. Returns the room below."""
        lines = 1 if is_wide or len(self._app.scenes) > 1 else 2
        above = 0 if is_wide else HEADING + 2
        bar, room = room.cut_top(above + status_height(self._app, lines) + GAP)
        pen.panel(bar)
        bar = bar.inset(GAP, GAP / 2)
        buttons, bar = bar.cut_right(_BUTTONS, GAP) if is_wide else bar.cut_top(above)
        self._draw_buttons(pen, buttons._replace(h=HEADING), is_wide)
        draw_status(pen, bar, self._app, self.focus, lines)
        return room

    def _draw_buttons(self, pen: Pen, row: Box, is_wide: bool) -> None:
        row = pen.button(row, "Pick", self._toggle_picking, active=self.picking, right=True)
        row = pen.button(row, "Step F6", self.step, right=True)
        row = pen.button(row, "Halt F5", self.toggle_halt, active=self._app.halted, right=True)
        for tab in () if is_wide else _TABS:
            row = pen.button(row, tab, partial(self._toggle_tab, tab), active=tab == self._tab)

    def _draw_profiler(self, pen: Pen, box: Box) -> None:
        graph, box = box.cut_top(min(_GRAPH, max(box.h * 0.38 // 1, 84)), GAP)
        draw_frames(pen, graph, self.profiler)
        if box.h > HEADING:
            self._systems.draw(pen, box, self.focus.scene, self.profiler)

    def _draw_time(self, pen: Pen, box: Box) -> None:
        self._time.draw(pen, box, self._app, self.focus.scene, self.focus.show)

    def _draw_counts(self, pen: Pen, box: Box) -> None:
        focus = self.focus
        self._counts.draw(pen, box, focus.scene.world, focus.show_next, partial(focus.show, None))

    def _draw_selection(self, pen: Pen, box: Box) -> None:
        focus = self.focus
        if focus.selection:
            callbacks = Callbacks(focus.show, focus.type_field, focus.start_preview, focus.dismiss)
            self._fields.draw(pen, box, self._app, focus.scene, focus.selection, callbacks)
        else:
            hint = box._replace(h=HEADING + 2)
            pen.panel(hint)
            pen.text(hint.inset(PAD), "Click an entity, or a component under Entities.", DIM)

    def _draw_prompt(self, pen: Pen, column: Box) -> Box:
        """The prompt and the notice, at the foot of a column. Returns the room above."""
        if prompt := self.focus.prompt:
            box, column = column.cut_bottom(HEADING + 4)
            pen.add(Region(box))
            prompt.editor.draw(pen, box, prompt.label)
        if notice := self.focus.notice:
            lines = at_most(_MOST_NOTICE_LINES, notice.text, column.w - 2 * PAD)
            box, column = column.cut_bottom(len(lines) * ROW + PAD)
            color = RED if notice.is_error else AMBER
            pen.panel(box)
            pen.fill(box, color, 0.15)
            box = box.inset(PAD, PAD / 2)
            for line in lines:
                row, box = box.cut_top(ROW)
                pen.text(row, line, color)
        return column

    def _toggle_picking(self) -> None:
        self.picking = not self.picking

    def _toggle_tab(self, tab: str) -> None:
        self._tab = "" if tab == self._tab else tab
