"""The sandbox's panel: where its parts are, what the mouse does to them, and its drawing."""

from functools import partial
from typing import NamedTuple

from components.look import Palette
from components.sandbox import Reply, Set
from components.sandbox_look import Panel, Views
from ecs import Clock, Phase, Tick, system
from ecs.input import control_label
from systems.hud.pen import MARGIN, Box, Pen
from systems.look import layers
from systems.menus.hints import steering
from systems.menus.selection import consume_press
from systems.sandbox.pages import PAGES, footer
from systems.sandbox.plans import sentence
from systems.sandbox.widgets import GAP, Button, Row, Slider, Widget

KEY = "key:f1"
TOP, WIDTH, FOOT, PADDING = 106, 340, 86, 10
TAB_HEIGHT, STATUS_HEIGHT, HIDE_WIDTH = 24, 32, 18
LAYER = layers.MENU + 1
_BRUSH_TIP = "Click the field to put it there, and right-click to put it down."


class Layout(NamedTuple):
    """The page is in `body`. It shows `shown` rows, and scrolls by up to `hidden`."""

    frame: Box
    widgets: list[tuple[Box, Widget]]
    body: Box = Box(0, 0, 0, 0)
    shown: int = 0
    hidden: int = 0

    @property
    def bar(self) -> Box:
        return Box(self.body.x + self.body.w, self.body.y, PADDING, self.body.h)

    def under(self, x: float, y: float) -> tuple[Box, Widget] | None:
        return next(((box, each) for box, each in self.widgets if box.holds(x, y)), None)


def frame_of(tick: Tick) -> Box:
    """Between the readouts at the right, or just a button to open it."""
    width, height = tick.canvas.size
    if tick.world.resource(Views).panel:
        return Box(width - MARGIN - WIDTH, TOP, WIDTH, height - TOP - FOOT)
    return Box(width - MARGIN - 104, TOP, 104, TAB_HEIGHT)


def lay_out(tick: Tick) -> Layout:
    panel, frame = tick.world.resource(Panel), frame_of(tick)
    is_open = tick.world.resource(Views).panel
    toggle = partial(tick.scene.command, Set("view.panel", not is_open))
    if not is_open:
        return Layout(frame, [(frame, Button("Sandbox  F1", toggle))])

    inside, feet = frame.grown(-PADDING), footer(tick)
    tabs = [Button(tab, partial(_open, panel, tab), lit=tab == panel.tab) for tab in PAGES]
    hide = Box(inside.x + inside.w - HIDE_WIDTH, inside.y, HIDE_WIDTH, TAB_HEIGHT)
    head = [*Row(TAB_HEIGHT, tabs).placed(inside._replace(w=inside.w - hide.w - GAP), inside.y)]
    head.append((hide, Button("»", toggle, "Hide the panel. F1 does too, and brings it back.")))
    top, foot = inside.y + TAB_HEIGHT + 2 * GAP, inside.y + inside.h - STATUS_HEIGHT - _height(feet)
    body, rows = inside._replace(y=top, h=foot - top - GAP), PAGES[panel.tab](tick)
    hidden = len(rows) - len(_fitting(rows[::-1], body.h))
    shown = _fitting(rows[min(panel.scroll, hidden) :], body.h)
    widgets = [*head, *_stack(shown, inside, top)]
    return Layout(frame, [*widgets, *_stack(feet, inside, foot)], body, len(shown), hidden)


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def work_panel(tick: Tick) -> None:
    """It takes its clicks before any menu can."""
    panel, actions = tick.world.resource(Panel), tick.input
    pressed, (x, y) = actions.controls_pressed, actions.pointer
    if KEY in pressed:
        tick.scene.command(Set("view.panel", not tick.world.resource(Views).panel))
    if actions.pointer_moved and not actions.held("click"):
        panel.reply = None
    if not actions.held("click"):
        panel.slider = None
    is_over = frame_of(tick).holds(x, y)
    clicked = is_over and consume_press(tick, "click")
    if not (clicked or panel.slider or (is_over and pressed)):
        return
    layout = lay_out(tick)
    notches = pressed.count("mouse:wheel_down") - pressed.count("mouse:wheel_up")
    if clicked and layout.bar.holds(x, y):
        notches = layout.shown // 2 * (1 if y > _thumb(layout, panel).center[1] else -1)
    panel.scroll = min(max(min(panel.scroll, layout.hidden) + notches, 0), layout.hidden)
    match layout.under(x, y):
        case (_, Button() as button) if clicked:
            button.press()
        case (_, Button() as button) if button.undo and "mouse:right" in pressed:
            button.undo()
        case (box, Slider() as slider) if clicked and slider.holds(box, x):
            panel.slider = slider.label
    for box, widget in layout.widgets:
        if isinstance(widget, Slider) and widget.label == panel.slider:
            stop = widget.stop_at(box, x)
            # Only as the mouse moves, or a boss under fire would be mended in every frame.
            if stop != widget.value and (clicked or actions.pointer_moved):
                widget.turn(stop)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_while_paused=True)
def draw_panel(tick: Tick) -> None:
    world, pen = tick.world, Pen(tick.canvas, LAYER)
    panel, palette, layout = world.resource(Panel), world.resource(Palette), lay_out(tick)
    for fresh in tick.read(Reply):
        if fresh.command != Set("view.panel", True):  # which speaks for itself
            panel.reply = fresh
    under, is_open = layout.under(*tick.input.pointer), world.resource(Views).panel
    pen.box(layout.frame, palette.panel, opacity=0.97, corner=10 if is_open else 6)
    for box, widget in layout.widgets:
        widget.draw(pen, palette, box, hovered=(box, widget) == under)
    if not is_open:
        return
    pen.box(layout.frame, palette.edge, width=1, corner=10)
    for y in (layout.body.y - GAP, layout.body.y + layout.body.h - 1):
        pen.box(layout.body._replace(y=y, h=1), palette.edge)
    if layout.hidden:
        pen.box(_thumb(layout, panel), palette.faint, corner=2)
    tip = under[1].tip if under else ""
    text, color = tip or (_BRUSH_TIP if panel.brush else _field_tip(tick)), palette.faint
    if reply := panel.reply:
        text = sentence(reply.text)
        color = palette.xp if reply.status == "done" else palette.hull
    status = layout.frame.strip(layout.frame.h - STATUS_HEIGHT - 8, STATUS_HEIGHT, PADDING)
    pen.fit(text, status, 12, color, "midleft")


def _open(panel: Panel, tab: str) -> None:
    panel.tab, panel.scroll, panel.brush = tab, 0, None


def _height(rows: list[Row]) -> float:
    return sum(row.height + GAP for row in rows)  # portable: whole pixels


def _fitting(rows: list[Row], height: float) -> list[Row]:
    """The canvas cannot clip, so a row is shown whole or not at all."""
    for count, row in enumerate(rows):
        if (height := height - row.height - GAP) < 0:
            return rows[:count]
    return rows


def _stack(rows: list[Row], area: Box, top: float) -> list[tuple[Box, Widget]]:
    return [
        each for at, row in enumerate(rows) for each in row.placed(area, top + _height(rows[:at]))
    ]


def _thumb(layout: Layout, panel: Panel) -> Box:
    bar, rows = layout.bar, layout.shown + layout.hidden
    top, length = bar.h * min(panel.scroll, layout.hidden) / rows, bar.h * layout.shown / rows
    return Box(bar.x + 3, bar.y + top, 4, length)


def _field_tip(tick: Tick) -> str:
    keys = f"{steering(tick)} flies. {control_label('key:grave')} opens the console."
    return f"Drag terrain, or right-click to remove it.\n{keys}"
