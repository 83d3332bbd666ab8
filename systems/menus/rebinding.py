"""The page on which keys and buttons are rebound."""

from functools import partial

from components.look import Palette
from components.menus import Menu
from components.settings import Keymap, SettingsChanged
from ecs import Tick
from ecs.input import control_label, kind_of
from ecs.ui import Pen
from systems.menus.keymap import apply_keymap, controls_of, rebind, restore_defaults
from systems.menus.rows import Listing, Row, back_row, cell_box, lay_out

DEVICES = {"key": "KEYBOARD", "mouse": "MOUSE", "pad": "GAMEPAD"}
CANCELLING = ("pause", "click")


def controls_page(tick: Tick) -> Listing:
    keymap = tick.world.resource(Keymap)
    rows = [_action_row(tick, keymap, action) for action in keymap.titles]
    reset = Row("Reset to defaults", partial(_reset, tick), "Put every control back as it came.")
    return Listing("Controls", [*rows, reset, back_row(tick)], width=860, room=10)


def draw_devices(tick: Tick, pen: Pen, listing: Listing) -> None:
    first = lay_out(tick, listing)[1][0]
    for column, device in enumerate(DEVICES.values()):
        x = cell_box(first, column, len(DEVICES)).center[0]
        pen.write(device, x, first.y - 12, tick.world.resource(Palette).faint, size=12)


def await_control(tick: Tick, action: str) -> None:
    """Give the action the next control that is pressed. A fixed one gives up instead."""
    menu, keymap = tick.world.resource(Menu), tick.world.resource(Keymap)
    if not tick.input.controls_pressed:
        return
    control, menu.rebound, menu.top.remark = tick.input.controls_pressed[0], None, ""
    for each in keymap.defaults:
        tick.input.consume(each)
    if control not in keymap.fixed:
        losers = rebind(keymap, action, control)
        _publish(tick)
        if losers:
            titles = " and ".join(keymap.titles.get(each, each) for each in losers)
            menu.top.remark = f"{control_label(control)} was taken from {titles}."
    elif keymap.fixed[control] not in CANCELLING:
        menu.top.remark = f"{control_label(control)} cannot be rebound."


def _action_row(tick: Tick, keymap: Keymap, action: str) -> Row:
    menu, title = tick.world.resource(Menu), keymap.titles[action]

    def ask() -> None:
        menu.rebound = action
        menu.top.remark = f"Press a key or a button for {title}. Esc, Start or a click cancels."

    controls = controls_of(keymap, action)
    cells = [
        ", ".join(control_label(each) for each in controls if kind_of(each) == kind) or "·"
        for kind in DEVICES
    ]
    note = "Choose a row, then press its new key or button."
    return Row(title, ask, note, cells=["?"] * len(cells) if menu.rebound == action else cells)


def _reset(tick: Tick) -> None:
    restore_defaults(tick.world.resource(Keymap))
    _publish(tick)
    tick.world.resource(Menu).top.remark = "Every control is back as it came."


def _publish(tick: Tick) -> None:
    apply_keymap(tick.world.resource(Keymap), tick.app.input)
    tick.send(SettingsChanged())
