"""The ships."""

from collections.abc import Iterator

from ecs import Array, Image

from ..art.craft import craft
from ..art.sheet import Sheet, mirrored

SHIP = 0x9FEBFF


def images() -> Iterator[Image]:
    yield from craft(ship)


def ship(sheet: Sheet) -> Array:
    hull = sheet.polygon(mirrored((16, 0), (3, 4.5), (-7, 12), (-12, 12), (-7, 4.5), (-10, 0)))
    sheet.neon(hull, SHIP).fill(hull + 0.9, 0x2A7FD0, brightness=0.75)
    sheet.fill(sheet.polygon(mirrored((11, 0), (-1, 3), (-6, 0))))
    return hull
