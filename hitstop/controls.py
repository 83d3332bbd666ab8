"""Which keys, buttons and sticks mean what."""

from ecs import App

BINDINGS = {
    "left": ("key:a", "key:left", "pad:leftx-", "pad:dpad_left"),
    "right": ("key:d", "key:right", "pad:leftx+", "pad:dpad_right"),
    "up": ("key:w", "key:up", "pad:lefty-", "pad:dpad_up"),
    "down": ("key:s", "key:down", "pad:lefty+", "pad:dpad_down"),
    "confirm": ("key:enter", "key:keypad_enter", "key:space", "pad:a"),
    "click": ("mouse:left",),
    "pause": ("key:escape", "key:p", "pad:start"),
    "pick_1": ("key:1", "key:keypad_1"),
    "pick_2": ("key:2", "key:keypad_2"),
    "pick_3": ("key:3", "key:keypad_3"),
}


def bind_controls(app: App) -> None:
    for action, controls in BINDINGS.items():
        app.input.bind(action, *controls)
