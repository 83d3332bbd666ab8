"""The enemies and their bullets."""

from collections.abc import Iterator

from ecs import Array, Image

from ..art.craft import craft
from ..art.sheet import Sheet, cut, mirrored, union

ORB, CHARGER, SHOOTER, SPIT = 0xB36BFF, 0xFF8A3D, 0x5CFF9D, 0xFF2450


def images() -> Iterator[Image]:
    for recipe in (orb, charger, shooter):
        yield from craft(recipe)
    yield spit().image("spit")


def orb(sheet: Sheet) -> Array:
    body = sheet.circle(9.5)
    sheet.neon(body, ORB).fill(abs(sheet.circle(5.6)) - 0.3, ORB, brightness=0.6)
    sheet.light(sheet.circle(2.6), ORB, reach=4, rim=1.3)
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


def spit() -> Sheet:
    """The only red in the world, with a dark moat that keeps it clear of any explosion."""
    sheet = Sheet(12, density=3)
    sheet.glow(sheet.circle(5.5), SPIT, reach=6.5, strength=0.9)
    sheet.fill(sheet.circle(5.8), SPIT, brightness=0.2)
    return sheet.fill(sheet.circle(4.6), SPIT).fill(sheet.circle(2.3))
