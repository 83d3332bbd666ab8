"""Colours, which are ints of the form 0xRRGGBB."""

import numpy as np

WHITE = 0xFFFFFF


def checked_color(color: int, name: str = "a colour") -> int:
    """One colour, as a plain int."""
    if not isinstance(color, int | np.integer) or not 0 <= color <= WHITE:
        raise ValueError(f"{name} is an int from 0x000000 to 0xFFFFFF, not {color!r}")
    return int(color)


def channels(color: int) -> tuple[int, int, int]:
    """Its red, green and blue."""
    return color >> 16, color >> 8 & 0xFF, color & 0xFF
