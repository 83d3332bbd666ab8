"""The emblem of each happening, the pips of its ring, and the pictures of its outcome."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ecs import Array, Image

from ..art.sheet import WHITE, Sheet, cut, star, union


def images() -> Iterator[Image]:
    emblems: dict[Callable[[Sheet, int], object], int] = {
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
        sheet = Sheet(19)
        recipe(sheet, color)
        yield sheet.image(f"happening_{recipe.__name__}")
    sheet = Sheet(8, 5)
    bar = sheet.path((-3, 0), (3, 0)) - 1.6
    yield sheet.glow(bar, WHITE, reach=3.5).fill(bar).image("happening_pip")
    sheet = Sheet(8)
    plus = _plus(sheet, 3.5) - 1.1
    yield sheet.glow(plus, WHITE, reach=3).fill(plus).image("healing_cross")
    yield _streak(16, 3, 1.3).image("vortex_mote")
    yield _streak(70, 16, 7).image("comet")
    sheet = Sheet(12)
    sheet.neon(sheet.path((0, -2.5), (0, 2.5)) - 5, 0xFF8F45, reach=4)
    yield sheet.light(sheet.circle(2), 0xFF8F45, reach=3).image("canister")


def _streak(half_length: float, half_height: float, girth: float) -> Sheet:
    """A round head, four fifths of the way from the middle to the front, and a tapering tail."""
    sheet = Sheet(half_length, half_height, density=2)
    head = half_length * 0.8
    along = np.clip((sheet.x + half_length) / (half_length + head), 0, 1)
    beside = np.hypot(np.maximum(sheet.x - head, 0), sheet.y) / (girth * (0.15 + 0.85 * along))
    return sheet.paint(1.3 * along**1.6 * np.exp(-(beside**2)))


def _plus(sheet: Sheet, arm: float) -> Array:
    return union(sheet.path((-arm, 0), (arm, 0)), sheet.path((0, -arm), (0, arm)))


def level_up(sheet: Sheet, color: int) -> None:
    chevrons = union(*(sheet.path((-9, y + 8), (0, y), (9, y + 8)) for y in (-11, -4, 3)))
    sheet.light(chevrons - 1.6, color, reach=5, rim=1.2)


def magnet(sheet: Sheet, color: int) -> None:
    bend = np.where(sheet.y > 1, abs(sheet.circle(8, y=1)), np.hypot(abs(sheet.x) - 8, 0 * sheet.y))
    horseshoe = np.maximum(bend - 3.2, -12 - sheet.y)
    sheet.neon(horseshoe, color, reach=5).fill(np.maximum(horseshoe, sheet.y + 6))


def station(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.polygon(star(4, 13, 13)), color, reach=5)
    sheet.light(_plus(sheet, 5.5) - 2.1, color, reach=3, rim=1.2)


def star_power(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.circle(13), color, reach=5, width=1.2)
    sheet.light(sheet.polygon([(y, -x) for x, y in star(5, 11, 4.6)]), color, reach=4, rim=1.6)


def forager(sheet: Sheet, color: int) -> None:
    for x, y in (0, -6.5), (-7.5, 5.5), (7.5, 5.5):
        gem = sheet.polygon([(x, y - 7), (x + 4.8, y), (x, y + 7), (x - 4.8, y)])
        sheet.neon(gem, color, reach=4).fill(gem + 2.4, color)


def horde(sheet: Sheet, color: int) -> None:
    skull = union(sheet.circle(11, y=-2), sheet.path((-3, 8), (3, 8)) - 4.5)
    eyes = union(sheet.circle(3, -4.6, -1), sheet.circle(3, 4.6, -1))
    teeth = union(*(sheet.path((x, 8), (x, 12)) for x in (-2.2, 2.2)))
    sheet.neon(skull, color, reach=5).light(eyes, color, reach=2).fill(teeth - 0.6, color)


def comets(sheet: Sheet, color: int) -> None:
    tails = union(
        sheet.path((-11, -12), (3, 3)), sheet.path((-2, -12), (8, 0)), sheet.path((-12, -3), (0, 8))
    )
    sheet.glow(tails, color, reach=4).fill(tails - 0.9, color)
    sheet.light(sheet.circle(6, 5.5, 5.5), color, reach=6, rim=1.8)


def pulse(sheet: Sheet, color: int) -> None:
    waves = union(abs(sheet.circle(8)), abs(sheet.circle(13))) - 1
    arcs = cut(waves, abs(abs(sheet.x) - abs(sheet.y)) - 2)
    sheet.glow(arcs, color, reach=4).fill(arcs, color).light(sheet.circle(3.8), color, reach=4)


def vortex(sheet: Sheet, color: int) -> None:
    radius, turn = sheet.circle(0), np.arctan2(sheet.y, sheet.x)
    off_arm = abs((3 * turn + 0.62 * radius) % math.tau - math.pi)
    arms = np.maximum(off_arm / np.hypot(3 / radius, 0.62) - 1.3, radius - 13.5)
    sheet.light(arms, color, reach=4, rim=1.1).light(sheet.circle(2.5), color, reach=3)


def cascade(sheet: Sheet, color: int) -> None:
    for x, y, size in (-9, 9, 5), (-5, -1, 6), (5, -4, 9.5):
        burst = sheet.polygon([(x + dx, y + dy) for dx, dy in star(6, size, size * 0.5)])
        sheet.light(burst, color, reach=4, rim=1.6)
