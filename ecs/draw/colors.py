"""Colours, which the canvas and the renderers hold as ints of the form 0xRRGGBB."""

from ecs._util.colors import WHITE, Color, checked_color

__all__ = ["WHITE", "Color", "channels", "checked_color"]


def channels(color: int) -> tuple[int, int, int]:
    """Its red, green and blue."""
    return color >> 16, color >> 8 & 0xFF, color & 0xFF
