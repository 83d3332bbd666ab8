"""The enemies and their bullets."""

import math
from collections.abc import Iterator

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, mirrored, star, subtract, union

from ..art import craft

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


def orb(drawing: Drawing) -> Array:
    """A burr: three hooked blades that turn about a hot core."""
    turn, out = np.arctan2(drawing.y, drawing.x), drawing.circle(0)
    blades = []
    for third in np.arange(3) * math.tau / 3:
        x, y = out * np.cos(turn - third), out * np.sin(turn - third)
        blades.append(subtract(np.hypot(x - 3.5, y) - 7.5, np.hypot(x - 5.5, y - 5) - 6.5))
    body = union(*blades, drawing.circle(5))
    drawing.neon(body, ORB, width=1.3).light(drawing.circle(2.6), ORB, reach=4, rim=1.3)
    return body


def charger(drawing: Drawing) -> Array:
    ram = mirrored((15, 0), (4, 6), (8, 12), (-6, 10), (-12, 4), (-8, 0))
    body = drawing.polygon(ram)
    drawing.neon(body, CHARGER)
    drawing.light(drawing.path((-3, -4), (3, 0), (-3, 4)) - 1, CHARGER, reach=3, rim=0.7)
    return body


def shooter(drawing: Drawing) -> Array:
    crescent = subtract(drawing.circle(11.5), drawing.circle(9, x=7))
    body = union(crescent, drawing.path((-3, 0), (12, 0)) - 1.8)
    drawing.neon(body, SHOOTER, width=1.3)
    drawing.light(drawing.circle(2.2, x=-6), SHOOTER, reach=3, rim=1)
    return body


def mortar(drawing: Drawing) -> Array:
    """A square fort with a foot at each corner, seen down its barrel."""
    across, down = abs(drawing.x), abs(drawing.y)
    feet = np.hypot(across - 10, down - 10) - 4.2
    body = union(np.maximum(across, down) - 10.5, feet)
    drawing.neon(body, MORTAR).fill(drawing.circle(6), MORTAR, brightness=0.05)
    drawing.light(abs(drawing.circle(6)) - 0.9, MORTAR, reach=2.5, rim=0.6)
    return body


def field(drawing: Drawing) -> Array:
    body = drawing.polygon(star(6, 15, 7.5))
    drawing.neon(body, FIELD, width=1.3).light(drawing.circle(3.4), FIELD, reach=5, rim=1.4)
    return body


def sniper(drawing: Drawing) -> Array:
    """A crossbow: all barrel, with two swept limbs."""
    limbs = drawing.path((-3, -13), (3, -7), (5, 0), (3, 7), (-3, 13)) - 1.3
    body = union(limbs, drawing.path((-8, 0), (17, 0)) - 1.2, drawing.circle(4.6, x=-8))
    drawing.neon(body, SNIPER, reach=4, width=1.1)
    drawing.light(drawing.circle(2, x=-8), SNIPER, reach=2, rim=1)
    return body


def racer(drawing: Drawing) -> Array:
    body = drawing.polygon(mirrored((16, 0), (-2, 4), (-15, 7), (-9, 0)))
    drawing.neon(body, RACER, reach=5, width=1.2)
    drawing.light(drawing.path((-5, 0), (5, 0)) - 0.8, RACER, reach=2, rim=0.5)
    return body


def brute(drawing: Drawing) -> Array:
    """Broad shoulders behind two fists."""
    fists = np.hypot(drawing.x - 7, abs(drawing.y) - 10) - 6
    body = union(drawing.polygon(mirrored((3, 0), (3, 12), (-7, 14), (-14, 6), (-14, 0))), fists)
    drawing.neon(body, BRUTE, width=1.9).light(fists + 3.8, BRUTE, reach=3, rim=1)
    drawing.light(drawing.path((-5, -4), (-5, 4)) - 1.1, BRUTE, reach=3, rim=0.7)
    return body


def spit() -> Drawing:
    """The only red in the world, with a dark moat that keeps it clear of any explosion."""
    drawing = Drawing(12, density=3)
    drawing.glow(drawing.circle(5.5), SPIT, reach=6.5, strength=0.9)
    drawing.fill(drawing.circle(5.8), SPIT, brightness=0.2)
    return drawing.fill(drawing.circle(4.6), SPIT).fill(drawing.circle(2.3))


def sniper_shot() -> Drawing:
    drawing = Drawing(18, 9)
    streak = drawing.path((-9, 0), (9, 0))
    drawing.glow(streak - 3.5, SPIT, reach=5, strength=0.9).fill(streak - 3.8, SPIT, brightness=0.2)
    return drawing.fill(streak - 2.8, SPIT).fill(streak - 1.2)


def mortar_shell() -> Drawing:
    """Hollow, because it does no harm until it lands."""
    drawing = Drawing(9)
    return drawing.neon(drawing.circle(4), SPIT, reach=5)
