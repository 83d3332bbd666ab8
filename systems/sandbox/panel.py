"""The sandbox's panel: its tabs, the page between them and the footer, and its status line."""

from dataclasses import replace
from functools import partial
from typing import Any

from components.look import Palette
from components.sandbox import Reply, Set
from components.sandbox_look import Panel, Views
from ecs import Clock, Phase, Tick, system, ui
from ecs.input import control_label
from systems.hud.theme import MARGIN, theme_of
from systems.menus.hints import steering
from systems.sandbox.pages import PAGES, footer
from systems.sandbox.plans import sentence

KEY = "key:f1"
TOP, WIDTH, FOOT, PADDING = 106, 340, 86, 10
TAB_HEIGHT, STATUS_HEIGHT, HIDE_WIDTH, OPEN_WIDTH = 24, 32, 18, 104
_DENSE: dict[str, Any] = {
    "size": 12,
    "smallest": 10,
    "row": 26,
    "padding": 5,
    "gap": 4,
    "corner": 6,
}
_BRUSH_TIP = "Click the field to put it there, and right-click to put it down."


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def work_panel(tick: Tick) -> None:
    """It takes its clicks before any menu can."""
    panel, actions = tick.world.resource(Panel), tick.input
    if KEY in actions.controls_pressed:
        _toggle(tick)
    if actions.pointer_moved and "mouse:left" not in actions.controls_held:
        panel.reply = None
    # Laying it out is costly, and in most frames there is nothing for it to do.
    if actions.controls_pressed or actions.pointer_moved or panel.ui.dragging:
        panel.ui.update(tick, _widgets(tick))


@system(clock=Clock.RAW, phase=Phase.RENDER, run_while_paused=True)
def draw_panel(tick: Tick) -> None:
    panel = tick.world.resource(Panel)
    for fresh in tick.read(Reply):
        if fresh.command != Set("view.panel", True):  # which speaks for itself
            panel.reply = fresh
    panel.ui.theme = replace(theme_of(tick.world), **_DENSE)
    panel.ui.draw(tick, _widgets(tick))


def _widgets(tick: Tick) -> ui.Widget:
    """Between the readouts at the right, or just a button to open it."""
    panel, (width, height) = tick.world.resource(Panel), tick.canvas.size
    toggle = partial(_toggle, tick)
    if not tick.world.resource(Views).panel:
        box = ui.Box(width - MARGIN - OPEN_WIDTH, TOP, OPEN_WIDTH, TAB_HEIGHT)
        return ui.Button("Sandbox  F1", toggle, at=box)
    tabs = [ui.Button(tab, partial(_open, panel, tab), selected=tab == panel.tab) for tab in PAGES]
    hint = "Hide the panel. F1 does too, and brings it back."
    head = ui.Row([*tabs, ui.Button("»", toggle, hint=hint, width=HIDE_WIDTH)], height=TAB_HEIGHT)
    page = ui.ScrollList(PAGES[panel.tab](tick), height=0, grow=True, key=panel.tab)
    rule = ui.Custom(lambda pen, node: pen.fill(node.box, pen.theme.line), height=1)
    status = ui.Custom(partial(_draw_status, tick), height=STATUS_HEIGHT)
    box = ui.Box(width - MARGIN - WIDTH, TOP, WIDTH, height - TOP - FOOT)
    return ui.Panel([head, rule, page, rule, *footer(tick), status], at=box, padding=PADDING)


def _draw_status(tick: Tick, pen: ui.Pen, node: ui.Node) -> None:
    panel, palette = tick.world.resource(Panel), tick.world.resource(Palette)
    text, color = node.ui.hint or (_BRUSH_TIP if panel.brush else _field_tip(tick)), palette.faint
    if reply := panel.reply:
        text = sentence(reply.text)
        color = palette.xp if reply.status == "done" else palette.hull
    pen.paragraph(node.box, text, color, anchor="midleft")


def _toggle(tick: Tick) -> None:
    tick.scene.command(Set("view.panel", not tick.world.resource(Views).panel))


def _open(panel: Panel, tab: str) -> None:
    panel.tab, panel.brush = tab, None


def _field_tip(tick: Tick) -> str:
    keys = f"{steering(tick)} flies. {control_label('key:grave')} opens the console."
    return f"Drag terrain, or right-click to remove it.\n{keys}"
