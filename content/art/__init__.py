"""Stillfire's pictures, drawn by code at load. All of them face +x."""

from ecs import Image

from . import bullets, craft, effects, icons


def images() -> list[Image]:
    """Draw every picture."""
    return [*craft.images(), *bullets.images(), *effects.images(), *icons.images()]
