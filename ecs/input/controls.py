"""The keys, buttons and sticks that can be bound, and their labels."""

from collections.abc import Mapping
from difflib import get_close_matches
from string import ascii_lowercase, digits

from ecs._util.messages import pgettext

_SIDES = ("left", "right")
_DIRECTIONS = ("up", "down", *_SIDES)
_NAMES = {
    "key": (
        *ascii_lowercase,
        *digits,
        *_DIRECTIONS,
        *(f"f{number}" for number in range(1, 13)),
        *("space", "enter", "escape", "tab", "backspace", "caps_lock", "pause"),
        *("insert", "delete", "home", "end", "page_up", "page_down"),
        *("minus", "equals", "comma", "period", "slash", "backslash"),
        *("semicolon", "apostrophe", "grave"),
        *(f"{key}_{side}" for key in ("shift", "ctrl", "alt", "bracket") for side in _SIDES),
        *(f"keypad_{key}" for key in digits),
        *(f"keypad_{key}" for key in ("enter", "plus", "minus", "multiply", "divide", "period")),
    ),
    "mouse": ("left", "middle", "right", "back", "forward", "wheel_up", "wheel_down"),
    "pad": (
        *("a", "b", "x", "y", "start", "back", "guide"),
        *(f"dpad_{direction}" for direction in _DIRECTIONS),
        *(f"{part}_{side}" for part in ("shoulder", "trigger", "stick") for side in _SIDES),
        *(f"{side}{axis}{sign}" for side in _SIDES for axis in "xy" for sign in "+-"),
    ),
}
CONTROLS = frozenset(f"{kind}:{name}" for kind, names in _NAMES.items() for name in names)
"""The name of every control that can be bound."""

# Each way that a stick can be pushed, and all four of that stick.
STICKS = {
    way: ways
    for ways in ([f"pad:{side}{way}" for way in ("x-", "x+", "y-", "y+")] for side in _SIDES)
    for way in ways
}

# The keys that type a character, and which it is on a US keyboard.
US_LAYOUT = {
    **{f"key:{each}": each for each in ascii_lowercase + digits},
    "key:minus": "-", "key:equals": "=", "key:bracket_left": "[", "key:bracket_right": "]",
    "key:backslash": "\\", "key:semicolon": ";", "key:apostrophe": "'", "key:grave": "`",
    "key:comma": ",", "key:period": ".", "key:slash": "/",
}  # fmt: skip
_US_KEYS = {character: key for key, character in US_LAYOUT.items()}
_KEYPAD = (f"key:{name}" for name in _NAMES["key"] if name.startswith("keypad_"))
TYPING = frozenset({*US_LAYOUT, *_KEYPAD, "key:space"} - {"key:keypad_enter"})
# The same for the player's keyboard, which a window fills in.
_layout: dict[str, str] = {}

CONTROL_CONTEXT = "key or button"
_ARROWS = {"x-": "left", "x+": "right", "y-": "up", "y+": "down"}
_LABELS = {
    "key:escape": "Esc",
    **{
        f"key:{key}_{side}": f"{side} {key}".title()
        for key in ("shift", "ctrl", "alt")
        for side in _SIDES
    },
    "key:bracket_left": "[",
    "key:bracket_right": "]",
    **{f"mouse:{button}": f"{button.capitalize()} click" for button in ("middle", *_SIDES)},
    "mouse:left": "Click",
    "mouse:back": "Mouse 4",
    "mouse:forward": "Mouse 5",
    **{f"pad:dpad_{direction}": f"D-pad {direction}" for direction in _DIRECTIONS},
    **{
        f"pad:{part}_{side}": f"{side[0].upper()}{letter}"
        for part, letter in (("shoulder", "B"), ("trigger", "T"), ("stick", "3"))
        for side in _SIDES
    },
    **{
        f"pad:{side}{axis}": f"{side[0].upper()}S {direction}"
        for side in _SIDES
        for axis, direction in _ARROWS.items()
    },
}


def kind_of(control: str) -> str:
    """`"key"`, `"mouse"` or `"pad"`."""
    return control.partition(":")[0]


def control_label(control: str) -> str:
    """A short name to show a player, such as `"Esc"` for `"key:escape"`.

    While a window is open it follows the keyboard's layout: `"key:w"` is `"Z"` on a French one.
    """
    check_control(control)
    if character := _layout.get(control):
        if character not in _US_KEYS:
            # The capitals of ß and µ look like other keys.
            return character if character in "ßµ" else character.upper()
        control = _US_KEYS[character]
    return pgettext(CONTROL_CONTEXT, _us_label(control))


def worded_labels() -> list[str]:
    """The labels that there is anything to translate in, unlike `"W"` and `"F1"`."""
    labels = {_us_label(each) for each in CONTROLS}
    return sorted(each for each in labels if each != each.upper())


def _us_label(control: str) -> str:
    name = control.partition(":")[2].replace("keypad", "num").replace("_", " ")
    return _LABELS.get(control, name.capitalize())


def set_layout(characters: Mapping[str, str]) -> None:
    """Say what each key types. One that is left out keeps its US label."""
    _layout.clear()
    _layout.update(characters)


def check_control(control: str) -> None:
    if not isinstance(control, str):
        raise TypeError(f"a control is a string such as 'key:space', not {control!r}")
    if control not in CONTROLS:
        close = _closest_control(control)
        hint = f"did you mean {close!r}?" if close else "try 'key:space', 'mouse:left' or 'pad:a'"
        raise ValueError(f"unknown control {control!r}; {hint}")


def _closest_control(control: str) -> str | None:
    # Names are compared without their prefix, which would make any two keys look alike.
    kind, _, name = control.lower().replace("return", "enter").rpartition(":")
    kinds = get_close_matches(kind, _NAMES, n=1) or list(_NAMES)
    candidates = {known: f"{each}:{known}" for each in reversed(kinds) for known in _NAMES[each]}
    close = get_close_matches(name, candidates, n=1)
    return candidates[close[0]] if close else None
