"""The bosses. Each is a body, with small parts that are drawn many times around it."""

import math
from collections.abc import Iterator

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, Point, mirrored, star, union

from ..art import WHITE

WARDEN, SOVEREIGN, GOLD = 0x3DF0D0, 0xC77DFF, 0xFFD06B
PYLON, TURRET = 0x6BB5FF, 0xFF6B6B


def images() -> Iterator[Image]:
    for body, half in (warden, 40), (sovereign, 50), (boss_pylon, 24), (boss_turret, 24):
        drawing = Drawing(half, density=2)
        silhouette = body(drawing)
        yield drawing.image(body.__name__)
        # Faint, since a boss is hit all the time.
        flash = Drawing(half, density=2).paint(0.3 * np.clip(0.5 - silhouette, 0, 1))
        yield flash.image(f"{body.__name__}_flash")
    parts = warden_plate, boss_fang, sovereign_blade, sovereign_gem, boss_halo, boss_eye
    for part in (*parts, arena_post, hazard_sign):
        yield part().image(part.__name__)


def warden(drawing: Drawing) -> Array:
    """A vault door: a hexagon with six bolts."""
    wedge = _folded(drawing, 6)
    body = wedge.x - 28
    drawing.neon(body, WARDEN, reach=8, width=2)
    drawing.fill(np.maximum(wedge.path((14, 8.08), (27, 15.6)) - 0.5, body), WARDEN, brightness=0.7)
    drawing.fill(abs(wedge.x - 22) - 0.4, WARDEN, brightness=0.5)
    drawing.light(wedge.circle(1.7, x=18), WARDEN, reach=3)
    drawing.fill(drawing.circle(13), WARDEN, brightness=0.05).fill(
        abs(drawing.circle(13)) - 0.7, WARDEN
    )
    return body


def sovereign(drawing: Drawing) -> Array:
    """A crown seen from above: one eight-pointed star inside another."""
    wedge = _folded(drawing, 8)
    body = wedge.polygon([(-9, 0), (30, -13), (43, 0), (29, 12), (20, 20)])
    body = np.maximum(body, wedge.x * 0.66 + wedge.y * 0.75 - 28.4)
    drawing.neon(body, SOVEREIGN, reach=7, width=2)
    drawing.fill(wedge.path((16, 6.6), (33, 0)) - 0.6, GOLD, brightness=0.9)
    drawing.light(wedge.circle(1.3, x=21.5), GOLD, reach=3, rim=0.6)
    drawing.fill(drawing.circle(15), SOVEREIGN, brightness=0.05)
    drawing.fill(abs(drawing.circle(15)) - 0.8, GOLD)
    return body


def boss_pylon(drawing: Drawing) -> Array:
    """A diamond with a bright core, in the colour of a shield."""
    body = _folded(drawing, 4).polygon([(-4, 0), (0, -18), (18, 0), (0, 18)])
    drawing.neon(body, PYLON, reach=5, width=2)
    drawing.light(drawing.circle(4.5), PYLON, reach=5)
    return body


def boss_turret(drawing: Drawing) -> Array:
    """A drum with a barrel on every side, so that it need not turn."""
    wedge = _folded(drawing, 6)
    body = union(drawing.circle(11.5), wedge.path((10, 0), (16, 0)) - 2.4)
    drawing.neon(body, TURRET, reach=5, width=2)
    drawing.light(drawing.circle(4), TURRET, reach=4)
    return body


def warden_plate() -> Drawing:
    drawing = Drawing(12, 22, density=2)
    plate = mirrored((5, 0), (4, 9), (-1, 17), (-6, 13), (-4, 0))
    drawing.neon(drawing.polygon(plate), WARDEN, reach=5)
    return drawing.light(drawing.path((0.4, -6), (0.4, 6)) - 0.7, WARDEN, reach=2, rim=0.4)


def boss_fang() -> Drawing:
    drawing = Drawing(16, 10, density=2)
    return drawing.neon(drawing.polygon(mirrored((12, 0), (-5, 5), (-10, 0))), WHITE, reach=4)


def sovereign_blade() -> Drawing:
    drawing = Drawing(23, 13, density=2)
    blade: list[Point] = [(19, -5), (4, 6), (-10, 7), (-18, 0), (-8, -3), (3, -1)]
    drawing.neon(drawing.polygon(blade), GOLD, reach=4)
    return drawing.light(drawing.circle(1.4, x=-8, y=2), GOLD, reach=2.5)


def sovereign_gem() -> Drawing:
    drawing = Drawing(10, density=2)
    return drawing.light(drawing.polygon(star(2, 6.5, 3.5)), WHITE, reach=3.5)


def boss_halo() -> Drawing:
    """One dash of a ring."""
    drawing = Drawing(4, 9, density=2)
    dash = drawing.path((0, -5), (0, 5)) - 0.6
    return drawing.glow(dash, WHITE, reach=3).fill(dash)


def boss_eye() -> Drawing:
    drawing = Drawing(13)
    iris = drawing.circle(7.5)
    drawing.glow(iris, WHITE, reach=5.5, strength=0.8).fill(iris)
    return drawing.fill(np.hypot((drawing.x - 2) * 2.4, drawing.y) - 5.5, brightness=0.05)


def arena_post() -> Drawing:
    """A length of wall, with the arena toward -x. Its ends fade into its neighbours'."""
    drawing = Drawing(26, 14, density=2)
    ends = np.clip((13.8 - abs(drawing.y)) / 3.6, 0, 1)
    haze = np.where(drawing.x > 0, 0.45 * (1 - drawing.x / 26) ** 2, 0.4 * np.exp(drawing.x / 2.5))
    drawing.paint(ends * np.maximum(haze, np.clip(1.6 - abs(drawing.x), 0, 1)))
    return drawing.fill(drawing.path((13, -6), (7, 0), (13, 6)) - 0.7)


def hazard_sign() -> Drawing:
    drawing = Drawing(13, density=2)
    frame = drawing.path((0, -10), (10, 7), (-10, 7), (0, -10)) - 0.7
    return drawing.fill(
        union(frame, drawing.path((0, -3.5), (0, 0.8)) - 0.9, drawing.circle(1, y=4))
    )


def _folded(drawing: Drawing, sides: int) -> Drawing:
    """A kaleidoscope: a shape made on it, along +x, is repeated on every side of `drawing`."""
    wedge, step = Drawing(1), math.tau / sides
    turn = abs((np.arctan2(drawing.y, drawing.x) + step / 2) % step - step / 2)
    distance = drawing.circle(0)
    wedge.x, wedge.y = distance * np.cos(turn), distance * np.sin(turn)
    return wedge
