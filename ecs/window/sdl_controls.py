"""Maps SDL's scancodes, buttons and axes to control names."""

from string import ascii_lowercase, digits

import pygame

_KEYS_NAMED_ALIKE = (
    *ascii_lowercase,
    *digits,
    *(f"f{number}" for number in range(1, 13)),
    *("up", "down", "left", "right", "space", "escape", "tab", "backspace", "pause"),
    *("insert", "delete", "home", "end", "minus", "equals", "comma", "period"),
    *("slash", "backslash", "semicolon", "apostrophe", "grave"),
)
_KEYPAD = (*digits, "enter", "plus", "minus", "multiply", "divide", "period")

# Scancodes are positions, so WASD keeps its shape on any layout.
KEYS: dict[int, str] = {
    **{getattr(pygame, f"KSCAN_{key.upper()}"): f"key:{key}" for key in _KEYS_NAMED_ALIKE},
    **{getattr(pygame, f"KSCAN_KP_{key.upper()}"): f"key:keypad_{key}" for key in _KEYPAD},
    pygame.KSCAN_RETURN: "key:enter",
    pygame.KSCAN_CAPSLOCK: "key:caps_lock",
    pygame.KSCAN_PAGEUP: "key:page_up",
    pygame.KSCAN_PAGEDOWN: "key:page_down",
    pygame.KSCAN_LSHIFT: "key:shift_left",
    pygame.KSCAN_RSHIFT: "key:shift_right",
    pygame.KSCAN_LCTRL: "key:ctrl_left",
    pygame.KSCAN_RCTRL: "key:ctrl_right",
    pygame.KSCAN_LALT: "key:alt_left",
    pygame.KSCAN_RALT: "key:alt_right",
    pygame.KSCAN_LEFTBRACKET: "key:bracket_left",
    pygame.KSCAN_RIGHTBRACKET: "key:bracket_right",
}

MOUSE_BUTTONS = {
    pygame.BUTTON_LEFT: "mouse:left",
    pygame.BUTTON_MIDDLE: "mouse:middle",
    pygame.BUTTON_RIGHT: "mouse:right",
    pygame.BUTTON_X1: "mouse:back",
    pygame.BUTTON_X2: "mouse:forward",
}

PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad:a",
    pygame.CONTROLLER_BUTTON_B: "pad:b",
    pygame.CONTROLLER_BUTTON_X: "pad:x",
    pygame.CONTROLLER_BUTTON_Y: "pad:y",
    pygame.CONTROLLER_BUTTON_START: "pad:start",
    pygame.CONTROLLER_BUTTON_BACK: "pad:back",
    pygame.CONTROLLER_BUTTON_GUIDE: "pad:guide",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad:dpad_up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad:dpad_down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad:dpad_left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad:dpad_right",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad:shoulder_left",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad:shoulder_right",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "pad:stick_left",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "pad:stick_right",
}

# Each axis has a control for each sign that it can take.
PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: {-1: "pad:leftx-", 1: "pad:leftx+"},
    pygame.CONTROLLER_AXIS_LEFTY: {-1: "pad:lefty-", 1: "pad:lefty+"},
    pygame.CONTROLLER_AXIS_RIGHTX: {-1: "pad:rightx-", 1: "pad:rightx+"},
    pygame.CONTROLLER_AXIS_RIGHTY: {-1: "pad:righty-", 1: "pad:righty+"},
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {1: "pad:trigger_left"},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {1: "pad:trigger_right"},
}
