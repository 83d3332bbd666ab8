"""Stillfire's theme for `ecs.ui`, which the HUD and the menus draw in."""

from functools import lru_cache

from components.look import Palette
from ecs import Tick, World
from ecs.i18n import N_
from ecs.ui import Pen, Theme, Words

MARGIN, PLATE_WIDTH = 24, 150
SMALLEST_TEXT = 11
_RAISED = 0.35  # of the way from a panel's colour to its edge's


def theme_of(world: World) -> Theme:
    return _theme(world.resource(Palette))


def pen_of(tick: Tick, layer: int) -> Pen:
    return Pen(tick.canvas, theme_of(tick.world), layer=layer)


@lru_cache(maxsize=1)
def _theme(palette: Palette) -> Theme:
    channels = zip(palette.panel.to_bytes(3), palette.edge.to_bytes(3), strict=True)
    return Theme(
        panel=palette.panel,
        raised=int.from_bytes(round(low + (high - low) * _RAISED) for low, high in channels),
        line=palette.edge,
        text=palette.text,
        dim=palette.faint,
        accent=palette.accent,
        size=20,
        smallest=SMALLEST_TEXT,
        row=42,
        padding=16,
        gap=6,
        corner=8,
        words=Words(
            setting_hints={
                "fullscreen": N_("F11 switches it too."),
                "shake": N_("Hits and blasts shake the picture."),
                "flashes": N_("The whole screen flashes, as when the shield breaks."),
            }
        ),
    )
