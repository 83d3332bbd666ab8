"""The emblem of each happening, the pips of its ring, and the pictures of its outcome."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, star, subtract, union

from ..art import WHITE


def images() -> Iterator[Image]:
    emblems: dict[Callable[[Drawing, int], object], int] = {
        level_up: 0xC6F25A,
        magnet: 0x6BFFD0,
        station: 0x5CFF8A,
        star_power: 0xFFE45C,
        forager: 0xE6FFB0,
        horde: 0xFF5C7A,
        comets: 0x8AD4FF,
        pulse: 0xFF7AE0,
        vortex: 0x8F7DFF,
        cascade: 0xFF8F45,
    }
    for recipe, color in emblems.items():
        drawing = Drawing(19)
        recipe(drawing, color)
        yield drawing.image(f"happening_{recipe.__name__}")
    drawing = Drawing(8, 5)
    bar = drawing.path((-3, 0), (3, 0)) - 1.6
    yield drawing.glow(bar, WHITE, reach=3.5).fill(bar).image("happening_pip")
    drawing = Drawing(8)
    plus = _plus(drawing, 3.5) - 1.1
    yield drawing.glow(plus, WHITE, reach=3).fill(plus).image("healing_cross")
    yield _streak(16, 3, 1.3).image("vortex_mote")
    yield _streak(70, 16, 7).image("comet")
    drawing = Drawing(12)
    drawing.neon(drawing.path((0, -2.5), (0, 2.5)) - 5, 0xFF8F45, reach=4)
    yield drawing.light(drawing.circle(2), 0xFF8F45, reach=3).image("canister")


def _streak(half_length: float, half_height: float, girth: float) -> Drawing:
    """A round head, four fifths of the way from the middle to the front, and a tapering tail."""
    drawing = Drawing(half_length, half_height, density=2)
    head = half_length * 0.8
    along = np.clip((drawing.x + half_length) / (half_length + head), 0, 1)
    beside = np.hypot(np.maximum(drawing.x - head, 0), drawing.y) / (girth * (0.15 + 0.85 * along))
    return drawing.paint(1.3 * along**1.6 * np.exp(-(beside**2)))


def _plus(drawing: Drawing, arm: float) -> Array:
    return union(drawing.path((-arm, 0), (arm, 0)), drawing.path((0, -arm), (0, arm)))


def level_up(drawing: Drawing, color: int) -> None:
    chevrons = union(*(drawing.path((-9, y + 8), (0, y), (9, y + 8)) for y in (-11, -4, 3)))
    drawing.light(chevrons - 1.6, color, reach=5, rim=1.2)


def magnet(drawing: Drawing, color: int) -> None:
    bend = np.where(
        drawing.y > 1, abs(drawing.circle(8, y=1)), np.hypot(abs(drawing.x) - 8, 0 * drawing.y)
    )
    horseshoe = np.maximum(bend - 3.2, -12 - drawing.y)
    drawing.neon(horseshoe, color, reach=5).fill(np.maximum(horseshoe, drawing.y + 6))


def station(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.polygon(star(4, 13, 13)), color, reach=5)
    drawing.light(_plus(drawing, 5.5) - 2.1, color, reach=3, rim=1.2)


def star_power(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.circle(13), color, reach=5, width=1.2)
    drawing.light(drawing.polygon([(y, -x) for x, y in star(5, 11, 4.6)]), color, reach=4, rim=1.6)


def forager(drawing: Drawing, color: int) -> None:
    for x, y in (0, -6.5), (-7.5, 5.5), (7.5, 5.5):
        gem = drawing.polygon([(x, y - 7), (x + 4.8, y), (x, y + 7), (x - 4.8, y)])
        drawing.neon(gem, color, reach=4).fill(gem + 2.4, color)


def horde(drawing: Drawing, color: int) -> None:
    skull = union(drawing.circle(11, y=-2), drawing.path((-3, 8), (3, 8)) - 4.5)
    eyes = union(drawing.circle(3, -4.6, -1), drawing.circle(3, 4.6, -1))
    teeth = union(*(drawing.path((x, 8), (x, 12)) for x in (-2.2, 2.2)))
    drawing.neon(skull, color, reach=5).light(eyes, color, reach=2).fill(teeth - 0.6, color)


def comets(drawing: Drawing, color: int) -> None:
    tails = union(
        drawing.path((-11, -12), (3, 3)),
        drawing.path((-2, -12), (8, 0)),
        drawing.path((-12, -3), (0, 8)),
    )
    drawing.glow(tails, color, reach=4).fill(tails - 0.9, color)
    drawing.light(drawing.circle(6, 5.5, 5.5), color, reach=6, rim=1.8)


def pulse(drawing: Drawing, color: int) -> None:
    waves = union(abs(drawing.circle(8)), abs(drawing.circle(13))) - 1
    arcs = subtract(waves, abs(abs(drawing.x) - abs(drawing.y)) - 2)
    drawing.glow(arcs, color, reach=4).fill(arcs, color).light(drawing.circle(3.8), color, reach=4)


def vortex(drawing: Drawing, color: int) -> None:
    radius, turn = drawing.circle(0), np.arctan2(drawing.y, drawing.x)
    off_arm = abs((3 * turn + 0.62 * radius) % math.tau - math.pi)
    arms = np.maximum(off_arm / np.hypot(3 / radius, 0.62) - 1.3, radius - 13.5)
    drawing.light(arms, color, reach=4, rim=1.1).light(drawing.circle(2.5), color, reach=3)


def cascade(drawing: Drawing, color: int) -> None:
    for x, y, size in (-9, 9, 5), (-5, -1, 6), (5, -4, 9.5):
        burst = drawing.polygon([(x + dx, y + dy) for dx, dy in star(6, size, size * 0.5)])
        drawing.light(burst, color, reach=4, rim=1.6)
