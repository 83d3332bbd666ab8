"""The ship and the enemies. Each has a white `_flash` for hits and an `_outline` for elites."""

from collections.abc import Iterator

from ecs import Array, Image

from .sheet import WHITE, Sheet, cut, mirrored, union

HALF = 23
SHIP, ORB, CHARGER, SHOOTER = 0x9FEBFF, 0xB36BFF, 0xFF8A3D, 0x5CFF9D


def images() -> Iterator[Image]:
    for recipe in (ship, orb, charger, shooter):
        sheet = Sheet(HALF)
        silhouette = recipe(sheet)
        yield sheet.image(recipe.__name__)
        yield from _overlays(recipe.__name__, silhouette)
    # For pictures that bring none of their own.
    yield from _overlays("any", Sheet(HALF).circle(13))


def ship(sheet: Sheet) -> Array:
    hull = sheet.polygon(mirrored((16, 0), (3, 4.5), (-7, 12), (-12, 12), (-7, 4.5), (-10, 0)))
    sheet.neon(hull, SHIP).fill(hull + 0.9, 0x2A7FD0, brightness=0.75)
    sheet.fill(sheet.polygon(mirrored((11, 0), (-1, 3), (-6, 0))))
    return hull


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


def _overlays(name: str, silhouette: Array) -> Iterator[Image]:
    flash = Sheet(HALF).glow(silhouette, WHITE, reach=6).fill(silhouette - 0.6)
    yield flash.image(f"{name}_flash")
    edge = abs(silhouette - 3.2) - 0.7
    yield Sheet(HALF).glow(edge, WHITE, reach=3).fill(edge).image(f"{name}_outline")
