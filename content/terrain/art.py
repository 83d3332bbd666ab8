"""The terrain, in colours that stand back from the fight."""

import math
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ecs import Array, Image

from ..art.sheet import WHITE, Point, Sheet, cut, union

ROCK, ROCK_FACE, CRATE, SUPPLY, SCRAP = 0x7488CC, 0x2B3566, 0xD9A866, 0x6BE8B0, 0x8593B8
WARP, ALARM = 0x2FB5D9, 0xD9405E


def images() -> Iterator[Image]:
    outlines = tomllib.loads(Path(__file__).with_name("rocks.toml").read_text("utf-8"))["outline"]
    for name, outline in outlines.items():
        yield rock(outline["corners"]).image(f"rock_{name}")
    props = crate, supply_crate, repair_kit, plate, girder
    marks = hub_halo, hub_pylon, hub_lamp, spoke_track, puddle, puddle_mote, trap, incoming_mark
    for recipe in (*props, *marks):
        yield recipe().image(recipe.__name__)


def rock(corners: list[Point]) -> Sheet:
    """A cut stone: a flat top, and a facet down to each face, shaded by the way that it looks."""
    width, height = np.abs(corners).max(axis=0)
    sheet = Sheet(width + 8, height + 8, density=1.5)
    peak_x, peak_y = -0.19 * width, -0.23 * height
    top = [((x + peak_x) / 2, (y + peak_y) / 2) for x, y in corners]
    body, cap = sheet.polygon(corners), sheet.polygon(top)
    turns = np.sort([math.atan2(y - peak_y, x - peak_x) for x, y in corners])
    facet = np.searchsorted(turns, np.arctan2(sheet.y - peak_y, sheet.x - peak_x)) % len(turns)
    shade = 0.45 - 0.4 * np.cos(turns - 1.2)[facet]
    ridges = union(abs(cap), *(sheet.path(*ends) for ends in zip(corners, top, strict=True)))
    sheet.glow(body, ROCK, reach=8, strength=0.4).fill(body, ROCK_FACE, brightness=0.25)
    sheet.paint(shade * (body < 0), ROCK_FACE).fill(cap, ROCK_FACE, brightness=0.62)
    return sheet.fill(ridges - 0.4, ROCK, brightness=0.55).fill(abs(body) - 0.8, ROCK)


def _box(color: int) -> Sheet:
    sheet = Sheet(14)
    return sheet.neon(
        sheet.polygon([(9, 9), (-9, 9), (-9, -9), (9, -9)]), color, reach=4, width=1.1
    )


def _cross(sheet: Sheet, arm: float, width: float) -> Array:
    return union(sheet.path((-arm, 0), (arm, 0)), sheet.path((0, -arm), (0, arm))) - width / 2


def crate() -> Sheet:
    sheet = _box(CRATE)
    braces = union(sheet.path((-9, -9), (9, 9)), sheet.path((-9, 9), (9, -9)))
    return sheet.fill(braces - 0.45, CRATE, brightness=0.75)


def supply_crate() -> Sheet:
    sheet = _box(SUPPLY)
    return sheet.fill(_cross(sheet, 4, 2.4), SUPPLY)


def repair_kit() -> Sheet:
    sheet = Sheet(14)
    return sheet.light(_cross(sheet, 5.5, 5), SUPPLY, reach=5, rim=1.3)


def plate() -> Sheet:
    sheet = Sheet(11)
    torn = sheet.polygon([(8, -2), (3, 1), (4, 6), (-6, 5), (-7, -3), (-1, -6)])
    return sheet.neon(torn, SCRAP, reach=2.5, width=0.8)


def girder() -> Sheet:
    sheet = Sheet(12, 7)
    beam = sheet.polygon([(9, -3), (6, 3), (-9, 3), (-7, -3)])
    truss = sheet.path((-7, -3), (-4, 3), (0, -3), (3, 3), (6, -3))
    return sheet.neon(beam, SCRAP, reach=2.5, width=0.8).fill(truss - 0.3, SCRAP)


def hub_halo() -> Sheet:
    sheet = Sheet(32, density=2)
    return sheet.paint(np.sin(np.clip(-sheet.circle(32) / 20, 0, 1) * math.pi / 2) ** 2)


def hub_pylon() -> Sheet:
    sheet = Sheet(14, 12)
    tower = sheet.polygon([(-9, 0), (-2, 7), (8, 4), (8, -4), (-2, -7)])
    return sheet.neon(tower, WHITE, reach=4, width=1.2)


def hub_lamp() -> Sheet:
    sheet = Sheet(16, density=2)
    return sheet.light(sheet.circle(2.6), WHITE, reach=13)


def spoke_track() -> Sheet:
    """As tall as a spoke is wide."""
    sheet = Sheet(14, 30, density=2)
    rails = union(*(sheet.path((-9, y), (9, y)) for y in (-26, 26))) - 0.8
    diamond = abs(sheet.polygon([(8, 0), (0, 3.5), (-8, 0), (0, -3.5)])) - 0.4
    return sheet.glow(rails, WHITE, reach=3).fill(rails).fill(diamond, brightness=0.6)


def puddle() -> Sheet:
    sheet = Sheet(90, density=1.5)
    out, turn = sheet.circle(0), np.arctan2(sheet.y, sheet.x)
    edge = out - 80 - 2.5 * np.sin(3 * turn) - 1.5 * np.sin(5 * turn + 1)
    arms = (0.5 + 0.5 * np.sin(3 * turn + out / 8)) ** 6 * np.clip(-edge / 25, 0, 1)
    sheet.paint(0.5 * (edge < 0), 0x0A2A52).paint(0.3 * arms * np.clip(out / 20, 0, 1), WARP)
    sheet.paint(0.4 * np.exp(-abs(edge) / np.where(edge < 0, 7, 1.5)), WARP)
    return sheet.fill(abs(edge) - 0.5, WARP, brightness=0.85)


def puddle_mote() -> Sheet:
    sheet = Sheet(4)
    return sheet.light(sheet.circle(0.9), WHITE, reach=3)


def trap() -> Sheet:
    sheet = Sheet(60, density=1.5)
    gaps = np.sin(12 * np.arctan2(sheet.y, sheet.x)) * 5 + 1
    fence = cut(abs(sheet.circle(56)) - 0.7, gaps)
    sign = abs(sheet.polygon([(13, 0), (-6.5, 11.3), (-6.5, -11.3)])) - 0.7
    sheet.paint(0.07 * (sheet.circle(56) < 0), ALARM).glow(union(fence, sign), ALARM, reach=3)
    return sheet.fill(union(fence, sign, sheet.circle(2)), ALARM)


def incoming_mark() -> Sheet:
    sheet = Sheet(15)
    brackets = cut(abs(sheet.circle(11)) - 0.6, _cross(sheet, 15, 7))
    return sheet.light(union(brackets, sheet.circle(1.2)), WHITE, reach=3)
