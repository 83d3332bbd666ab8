"""The terrain, in colours that stand back from the fight."""

import math
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, Point, subtract, union

from ..art import WHITE

ROCK, ROCK_FACE, CRATE, SUPPLY, SCRAP = 0x7488CC, 0x2B3566, 0xD9A866, 0x6BE8B0, 0x8593B8
WARP, ALARM = 0x2FB5D9, 0xD9405E


def images() -> Iterator[Image]:
    for name, corners in outlines("rocks"):
        yield rock(corners, ROCK, ROCK_FACE).image(name)
    props = crate, supply_crate, repair_kit, plate, girder
    marks = hub_halo, hub_pylon, hub_lamp, spoke_track, puddle, puddle_mote, trap, incoming_mark
    for recipe in (*props, *marks):
        yield recipe().image(recipe.__name__)


def outlines(file: str) -> Iterator[tuple[str, list[Point]]]:
    """The name of the picture, and the corners, of each outline in a file of this folder."""
    tables = tomllib.loads(Path(__file__).with_name(f"{file}.toml").read_text("utf-8"))
    return ((f"rock_{name}", each["corners"]) for name, each in tables["outline"].items())


def rock(corners: list[Point], edge: int, face: int) -> Drawing:
    """A cut stone: a flat top, and a facet down to each face, shaded by the way that it looks."""
    width, height = np.abs(corners).max(axis=0)
    drawing = Drawing(width + 8, height + 8, density=1.5)
    peak_x, peak_y = -0.19 * width, -0.23 * height
    top = [((x + peak_x) / 2, (y + peak_y) / 2) for x, y in corners]
    body, cap = drawing.polygon(corners), drawing.polygon(top)
    turns = np.sort([math.atan2(y - peak_y, x - peak_x) for x, y in corners])
    facet = np.searchsorted(turns, np.arctan2(drawing.y - peak_y, drawing.x - peak_x)) % len(turns)
    shade = 0.45 - 0.4 * np.cos(turns - 1.2)[facet]
    ridges = union(abs(cap), *(drawing.path(*ends) for ends in zip(corners, top, strict=True)))
    drawing.glow(body, edge, reach=8, strength=0.4).fill(body, face, brightness=0.25)
    drawing.paint(shade * (body < 0), face).fill(cap, face, brightness=0.62)
    return drawing.fill(ridges - 0.4, edge, brightness=0.55).fill(abs(body) - 0.8, edge)


def _box(color: int) -> Drawing:
    drawing = Drawing(14)
    return drawing.neon(
        drawing.polygon([(9, 9), (-9, 9), (-9, -9), (9, -9)]), color, reach=4, width=1.1
    )


def _cross(drawing: Drawing, arm: float, width: float) -> Array:
    return union(drawing.path((-arm, 0), (arm, 0)), drawing.path((0, -arm), (0, arm))) - width / 2


def crate() -> Drawing:
    drawing = _box(CRATE)
    braces = union(drawing.path((-9, -9), (9, 9)), drawing.path((-9, 9), (9, -9)))
    return drawing.fill(braces - 0.45, CRATE, brightness=0.75)


def supply_crate() -> Drawing:
    drawing = _box(SUPPLY)
    return drawing.fill(_cross(drawing, 4, 2.4), SUPPLY)


def repair_kit() -> Drawing:
    drawing = Drawing(14)
    return drawing.light(_cross(drawing, 5.5, 5), SUPPLY, reach=5, rim=1.3)


def plate() -> Drawing:
    drawing = Drawing(11)
    torn = drawing.polygon([(8, -2), (3, 1), (4, 6), (-6, 5), (-7, -3), (-1, -6)])
    return drawing.neon(torn, SCRAP, reach=2.5, width=0.8)


def girder() -> Drawing:
    drawing = Drawing(12, 7)
    beam = drawing.polygon([(9, -3), (6, 3), (-9, 3), (-7, -3)])
    truss = drawing.path((-7, -3), (-4, 3), (0, -3), (3, 3), (6, -3))
    return drawing.neon(beam, SCRAP, reach=2.5, width=0.8).fill(truss - 0.3, SCRAP)


def hub_halo() -> Drawing:
    drawing = Drawing(32, density=2)
    return drawing.paint(np.sin(np.clip(-drawing.circle(32) / 20, 0, 1) * math.pi / 2) ** 2)


def hub_pylon() -> Drawing:
    drawing = Drawing(14, 12)
    tower = drawing.polygon([(-9, 0), (-2, 7), (8, 4), (8, -4), (-2, -7)])
    return drawing.neon(tower, WHITE, reach=4, width=1.2)


def hub_lamp() -> Drawing:
    drawing = Drawing(16, density=2)
    return drawing.light(drawing.circle(2.6), WHITE, reach=13)


def spoke_track() -> Drawing:
    """As tall as a spoke is wide."""
    drawing = Drawing(14, 30, density=2)
    rails = union(*(drawing.path((-9, y), (9, y)) for y in (-26, 26))) - 0.8
    diamond = abs(drawing.polygon([(8, 0), (0, 3.5), (-8, 0), (0, -3.5)])) - 0.4
    return drawing.glow(rails, WHITE, reach=3).fill(rails).fill(diamond, brightness=0.6)


def puddle() -> Drawing:
    drawing = Drawing(90, density=1.5)
    out, turn = drawing.circle(0), np.arctan2(drawing.y, drawing.x)
    edge = out - 80 - 2.5 * np.sin(3 * turn) - 1.5 * np.sin(5 * turn + 1)
    arms = (0.5 + 0.5 * np.sin(3 * turn + out / 8)) ** 6 * np.clip(-edge / 25, 0, 1)
    drawing.paint(0.5 * (edge < 0), 0x0A2A52).paint(0.3 * arms * np.clip(out / 20, 0, 1), WARP)
    drawing.paint(0.4 * np.exp(-abs(edge) / np.where(edge < 0, 7, 1.5)), WARP)
    return drawing.fill(abs(edge) - 0.5, WARP, brightness=0.85)


def puddle_mote() -> Drawing:
    drawing = Drawing(4)
    return drawing.light(drawing.circle(0.9), WHITE, reach=3)


def trap() -> Drawing:
    drawing = Drawing(60, density=1.5)
    gaps = np.sin(12 * np.arctan2(drawing.y, drawing.x)) * 5 + 1
    fence = subtract(abs(drawing.circle(56)) - 0.7, gaps)
    sign = abs(drawing.polygon([(13, 0), (-6.5, 11.3), (-6.5, -11.3)])) - 0.7
    drawing.paint(0.07 * (drawing.circle(56) < 0), ALARM).glow(union(fence, sign), ALARM, reach=3)
    return drawing.fill(union(fence, sign, drawing.circle(2)), ALARM)


def incoming_mark() -> Drawing:
    drawing = Drawing(15)
    brackets = subtract(abs(drawing.circle(11)) - 0.6, _cross(drawing, 15, 7))
    return drawing.light(union(brackets, drawing.circle(1.2)), WHITE, reach=3)
