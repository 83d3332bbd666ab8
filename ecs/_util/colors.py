"""Reading a colour in each form that users write one."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np

if TYPE_CHECKING:
    import pygame

Color: TypeAlias = Union[int, Sequence[int], "pygame.Color"]
"""`0xRRGGBB`, `(red, green, blue)` from 0 to 255, or a `pygame.Color`."""

WHITE = 0xFFFFFF
COLOR = "an int from 0x000000 to 0xFFFFFF, (r, g, b) from 0 to 255, or a pygame.Color"


def checked_color(color: Color, name: str = "color") -> int:
    """One opaque colour, as 0xRRGGBB."""
    rgb, opacity = color_and_opacity(color, name)
    if opacity < 1:
        raise ValueError(f"{name} must be opaque, with an alpha of 255, not {color!r}")
    return rgb


def color_and_opacity(color: Any, name: str = "color") -> tuple[int, float]:
    """One colour as 0xRRGGBB, and its alpha from 0 to 1."""
    if (type(color) is int or _is_int(color)) and 0 <= color <= WHITE:
        return int(color), 1.0
    if not is_channels(color) or not all(_is_int(each) and each >= 0 for each in color):
        raise ValueError(f"{name} must be {COLOR}, not {color!r}")
    red, green, blue, alpha = map(int, (*color, 255)[:4])
    return red << 16 | green << 8 | blue, alpha / 255


def is_channels(value: Any) -> bool:
    """Three or four small numbers are one colour, and not as many shades of black."""
    if isinstance(value, np.ndarray):
        return value.shape in ((3,), (4,)) and value.dtype == np.uint8  # a pixel
    if isinstance(value, tuple | list):
        return len(value) in (3, 4) and all(
            isinstance(each, int | float | np.number) and each <= 255 for each in value
        )
    # Until pygame is loaded, there can be no colour of its own.
    return "pygame" in sys.modules and isinstance(value, sys.modules["pygame"].Color)


def packed_colors(values: Any, name: str) -> Any:
    """One colour or many, with each that is given as channels turned into 0xRRGGBB."""
    if type(values) is np.ndarray and values.ndim == 1 and values.itemsize > 1:
        return values
    if is_channels(values):
        return checked_color(values, name)
    if isinstance(values, np.ndarray):
        if values.shape[1:] == (3,) and values.dtype.kind in "iu" and not (values >> 8).any():
            return values.astype(np.int64) @ [1 << 16, 1 << 8, 1]
        return _packed_rows(values.tolist(), name) if values.ndim == 2 else values
    return _packed_rows(values, name) if isinstance(values, tuple | list) else values


def _packed_rows(rows: Sequence[Any], name: str) -> list[Any]:
    return [each if _is_int(each) else checked_color(each, name) for each in rows]


def _is_int(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def channels(color: int) -> tuple[int, int, int]:
    """Its red, green and blue."""
    return color >> 16, color >> 8 & 0xFF, color & 0xFF
