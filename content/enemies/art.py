"""The enemies and their bullets."""

import math
from collections.abc import Iterator

import numpy as np

from ecs import Array, Image

from ..art.craft import craft
from ..art.sheet import Sheet, cut, mirrored, star, union

ORB, CHARGER, SHOOTER, SPIT = 0xB36BFF, 0xFF8A3D, 0x5CFF9D, 0xFF2450
MORTAR, FIELD, SNIPER, RACER, BRUTE = 0xD9B36A, 0xFF6BE6, 0xE8F0FF, 0xFFF04D, 0x6B86FF


def images() -> Iterator[Image]:
    yield from craft(orb, half=18)
    for recipe in (shooter, mortar):
        yield from craft(recipe, half=21)
    for recipe in (charger, field, racer, brute):
        yield from craft(recipe)
    yield from craft(sniper, half=25)
    for shot in (spit, sniper_shot, mortar_shell):
        yield shot().image(shot.__name__)


def orb(sheet: Sheet) -> Array:
    """A burr: three hooked blades that turn about a hot core."""
    turn, out = np.arctan2(sheet.y, sheet.x), sheet.circle(0)
    blades = []
    for third in np.arange(3) * math.tau / 3:
        x, y = out * np.cos(turn - third), out * np.sin(turn - third)
        blades.append(cut(np.hypot(x - 3.5, y) - 7.5, np.hypot(x - 5.5, y - 5) - 6.5))
    body = union(*blades, sheet.circle(5))
    sheet.neon(body, ORB, width=1.3).light(sheet.circle(2.6), ORB, reach=4, rim=1.3)
    return body


def charger(sheet: Sheet) -> Array:
    ram = mirrored((15, 0), (4, 6), (8, 12), (-6, 10), (-12, 4), (-8, 0))
    body = sheet.polygon(ram)
    sheet.neon(body, CHARGER)
    sheet.light(sheet.path((-3, -4), (3, 0), (-3, 4)) - 1, CHARGER, reach=3, rim=0.7)
    return body


def shooter(sheet: Sheet) -> Array:
    crescent = cut(sheet.circle(11.5), sheet.circle(9, x=7))
    body = union(crescent, sheet.path((-3, 0), (12, 0)) - 1.8)
    sheet.neon(body, SHOOTER, width=1.3)
    sheet.light(sheet.circle(2.2, x=-6), SHOOTER, reach=3, rim=1)
    return body


def mortar(sheet: Sheet) -> Array:
    """A square fort with a foot at each corner, seen down its barrel."""
    across, down = abs(sheet.x), abs(sheet.y)
    feet = np.hypot(across - 10, down - 10) - 4.2
    body = union(np.maximum(across, down) - 10.5, feet)
    sheet.neon(body, MORTAR).fill(sheet.circle(6), MORTAR, brightness=0.05)
    sheet.light(abs(sheet.circle(6)) - 0.9, MORTAR, reach=2.5, rim=0.6)
    return body


def field(sheet: Sheet) -> Array:
    body = sheet.polygon(star(6, 15, 7.5))
    sheet.neon(body, FIELD, width=1.3).light(sheet.circle(3.4), FIELD, reach=5, rim=1.4)
    return body


def sniper(sheet: Sheet) -> Array:
    """A crossbow: all barrel, with two swept limbs."""
    limbs = sheet.path((-3, -13), (3, -7), (5, 0), (3, 7), (-3, 13)) - 1.3
    body = union(limbs, sheet.path((-8, 0), (17, 0)) - 1.2, sheet.circle(4.6, x=-8))
    sheet.neon(body, SNIPER, reach=4, width=1.1)
    sheet.light(sheet.circle(2, x=-8), SNIPER, reach=2, rim=1)
    return body


def racer(sheet: Sheet) -> Array:
    body = sheet.polygon(mirrored((16, 0), (-2, 4), (-15, 7), (-9, 0)))
    sheet.neon(body, RACER, reach=5, width=1.2)
    sheet.light(sheet.path((-5, 0), (5, 0)) - 0.8, RACER, reach=2, rim=0.5)
    return body


def brute(sheet: Sheet) -> Array:
    """Broad shoulders behind two fists."""
    fists = np.hypot(sheet.x - 7, abs(sheet.y) - 10) - 6
    body = union(sheet.polygon(mirrored((3, 0), (3, 12), (-7, 14), (-14, 6), (-14, 0))), fists)
    sheet.neon(body, BRUTE, width=1.9).light(fists + 3.8, BRUTE, reach=3, rim=1)
    sheet.light(sheet.path((-5, -4), (-5, 4)) - 1.1, BRUTE, reach=3, rim=0.7)
    return body


def spit() -> Sheet:
    """The only red in the world, with a dark moat that keeps it clear of any explosion."""
    sheet = Sheet(12, density=3)
    sheet.glow(sheet.circle(5.5), SPIT, reach=6.5, strength=0.9)
    sheet.fill(sheet.circle(5.8), SPIT, brightness=0.2)
    return sheet.fill(sheet.circle(4.6), SPIT).fill(sheet.circle(2.3))


def sniper_shot() -> Sheet:
    sheet = Sheet(18, 9)
    streak = sheet.path((-9, 0), (9, 0))
    sheet.glow(streak - 3.5, SPIT, reach=5, strength=0.9).fill(streak - 3.8, SPIT, brightness=0.2)
    return sheet.fill(streak - 2.8, SPIT).fill(streak - 1.2)


def mortar_shell() -> Sheet:
    """Hollow, because it does no harm until it lands."""
    sheet = Sheet(9)
    return sheet.neon(sheet.circle(4), SPIT, reach=5)
