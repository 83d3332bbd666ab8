"""Colours, which are ints of the form 0xRRGGBB."""

import numpy as np

WHITE = 0xFFFFFF
COLOR = "an int from 0x000000 to 0xFFFFFF"


def checked_color(color: int, name: str = "color") -> int:
    """One colour, as a plain int."""
    if not (type(color) is int or _is_other_int(color)) or not 0 <= color <= WHITE:
        raise ValueError(f"{name} must be {COLOR}, not {color!r}")
    return int(color)


def _is_other_int(color: object) -> bool:
    return isinstance(color, int | np.integer) and not isinstance(color, bool)


def channels(color: int) -> tuple[int, int, int]:
    """Its red, green and blue."""
    return color >> 16, color >> 8 & 0xFF, color & 0xFF
