"""Which keys, buttons and sticks mean what."""

from ecs import App
from ecs.i18n import N_

BINDINGS = {
    "left": ("key:a", "key:left", "pad:leftx-", "pad:dpad_left"),
    "right": ("key:d", "key:right", "pad:leftx+", "pad:dpad_right"),
    "up": ("key:w", "key:up", "pad:lefty-", "pad:dpad_up"),
    "down": ("key:s", "key:down", "pad:lefty+", "pad:dpad_down"),
    "confirm": ("key:enter", "key:keypad_enter", "key:space", "pad:a"),
    "click": ("mouse:left",),
    "back": ("key:backspace", "pad:b"),
    "pause": ("key:escape", "key:p", "mouse:middle", "pad:start"),
    "fire": ("key:space", "mouse:right", "pad:trigger_right"),
    "switch_modes": ("key:tab", "pad:shoulder_left"),
    "reroll": ("key:r", "pad:x"),
    "banish": ("key:x", "pad:y"),
    "pick_1": ("key:1", "key:keypad_1"),
    "pick_2": ("key:2", "key:keypad_2"),
    "pick_3": ("key:3", "key:keypad_3"),
    "pick_4": ("key:4", "key:keypad_4"),
}
# These work the cards and the wheel on each device, so no rebinding may move them.
FIXED = (
    *(f"{kind}{way}" for kind in ("key:", "pad:dpad_") for way in ("up", "down", "left", "right")),
    *("key:enter", "pad:a", "mouse:left"),
)
TITLES = {
    "up": N_("Up"),
    "down": N_("Down"),
    "left": N_("Left"),
    "right": N_("Right"),
    "fire": N_("Fire"),
    "switch_modes": N_("Switch weapon modes"),
    "pick_1": N_("Card or weapon 1"),
    "pick_2": N_("Card or weapon 2"),
    "pick_3": N_("Card or weapon 3"),
    "pick_4": N_("Card or weapon 4"),
    "reroll": N_("Reroll"),
    "banish": N_("Banish"),
    "confirm": N_("Confirm"),
    "back": N_("Go back"),
    "pause": N_("Pause"),
}


def bind_controls(app: App) -> None:
    for action, controls in BINDINGS.items():
        app.input.bind(action, *controls)
