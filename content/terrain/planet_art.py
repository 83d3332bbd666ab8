"""What only one planet has: basalt and vents, ice and crystals, towers and lanes."""

from collections.abc import Iterator

import numpy as np

from ecs import Image
from ecs.draw.vector import Drawing, Point, union

from ..art import WHITE
from .art import outlines, rock

EMBER, BASALT, ICE, ICE_FACE = 0xC4602E, 0x3A2320, 0xA8E4F0, 0x3C7A94
WALL, ROOF, WINDOW = 0x7C94B4, 0x222A40, 0xE8C888


def images() -> Iterator[Image]:
    for name, corners in outlines("cinder"):
        yield rock(corners, EMBER, BASALT).image(name)
    for name, corners in outlines("rime"):
        yield rock(corners, ICE, ICE_FACE).image(name)
    for name, corners in outlines("lumen"):
        yield building(corners).image(name)
    for recipe in (vent, crystal, lane_road, lane_arrow):
        yield recipe().image(recipe.__name__)


def building(corners: list[Point]) -> Drawing:
    """Seen from above: walls with some of their windows lit, round a roof with a landing pad."""
    width, height = np.abs(corners).max(axis=0)
    drawing = Drawing(width + 8, height + 8, density=2)
    body, x, y = drawing.polygon(corners), drawing.x / 6, drawing.y / 6
    panes = np.maximum(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) * 6 - 1.3
    is_lit = (np.sin(np.floor(x) * 12.9 + np.floor(y) ** 2 * 7.3) > -0.3) & (body < -2)
    drawing.glow(body, WALL, reach=8, strength=0.4).fill(body, ROOF, brightness=0.6)
    drawing.fill(np.where(is_lit, panes, 1), WINDOW, brightness=0.7).fill(body + 13, ROOF)
    pad = union(abs(drawing.circle(min(width, height) - 19)), abs(body + 13)) - 0.4
    return drawing.fill(pad, WALL, brightness=0.6).fill(abs(body) - 0.8, WALL)


def vent() -> Drawing:
    """A crater, whose cracks reach as far as it erupts."""
    drawing = Drawing(74, density=1.5)
    out, turn = drawing.circle(0), np.arctan2(drawing.y, drawing.x)
    jag = 0.9 * abs(out / 11 % 2 - 1) + np.sin(2 * turn)
    cracks = abs(np.sin(3.5 * turn + jag / 2)) * out / 3.5 - 1.6 * (1 - out / 60)
    mouth = out - 15 - 1.5 * np.sin(5 * turn)
    drawing.paint(0.75 * np.clip((70 - out) / 10, 0, 1), BASALT, brightness=0.35)
    drawing.glow(mouth, EMBER, reach=45, strength=0.5).fill(np.maximum(cracks, out - 70), EMBER)
    return drawing.fill(mouth, EMBER).fill(mouth + 4, BASALT, brightness=0.5)


def crystal() -> Drawing:
    drawing = Drawing(13, 9)
    gem = drawing.polygon([(10, 0), (4, 5), (-6, 5), (-10, 0), (-4, -5), (6, -5)])
    drawing.neon(gem, ICE, reach=3, width=0.8)
    return drawing.fill(drawing.path((-10, 0), (10, 0)) - 0.3, ICE, brightness=0.7)


def lane_road() -> Drawing:
    """As tall as a lane is wide, and half as long."""
    drawing = Drawing(15, 30, density=2)
    kerbs = abs(abs(drawing.y) - 28.5) - 0.7 + 0 * drawing.x
    return drawing.paint(0.8 + 0 * kerbs, 0x07050F).fill(kerbs, WALL, brightness=0.65)


def lane_arrow() -> Drawing:
    drawing = Drawing(10, 30, density=2)
    arrow = drawing.path((-5, -13), (5, 0), (-5, 13)) - 0.9
    return drawing.glow(arrow, WHITE, reach=3).fill(arrow)
