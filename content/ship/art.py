"""The ships."""

from collections.abc import Iterator

from ecs import Array, Image
from ecs.draw.vector import Drawing, mirrored

from ..art import craft

SHIP, WASP, BASTION = 0x9FEBFF, 0xB8FFD9, 0xC4D2FF


def images() -> Iterator[Image]:
    for recipe in (ship, ship_wasp, ship_bastion):
        yield from craft(recipe)


def ship(drawing: Drawing) -> Array:
    hull = drawing.polygon(mirrored((16, 0), (3, 4.5), (-7, 12), (-12, 12), (-7, 4.5), (-10, 0)))
    drawing.neon(hull, SHIP).fill(hull + 0.9, 0x2A7FD0, brightness=0.75)
    drawing.fill(drawing.polygon(mirrored((11, 0), (-1, 3), (-6, 0))))
    return hull


def ship_wasp(drawing: Drawing) -> Array:
    outline = mirrored((16, 0), (2, 2.6), (-3, 4), (6, 11), (-4, 10), (-10, 3.5), (-8, 0))
    hull = drawing.polygon(outline)
    drawing.neon(hull, WASP).fill(hull + 0.9, 0x1FB58C, brightness=0.75)
    drawing.fill(drawing.polygon(mirrored((10, 0), (-2, 2), (-6, 0))))
    return hull


def ship_bastion(drawing: Drawing) -> Array:
    outline = mirrored((15, 0), (12, 5), (3, 6.5), (7, 9), (5, 13), (-9, 13), (-12, 8), (-9, 0))
    hull = drawing.polygon(outline)
    drawing.neon(hull, BASTION).fill(hull + 0.9, 0x4A62E0, brightness=0.75)
    for side in (-10, 10):
        drawing.fill(drawing.path((-7, side), (2, side)) - 0.6, BASTION)
    drawing.fill(drawing.polygon(mirrored((10, 0), (7, 3), (-2, 3), (-5, 0))))
    return hull
