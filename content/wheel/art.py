"""The wheel's pointer, hub and bulbs, and the emblems that only its slices use."""

from collections.abc import Iterator

from ecs import Array, Image

from ..art.sheet import WHITE, Sheet, cut, star, union

GOLD, DANGER = 0xFFD95C, 0xFF4D6D


def images() -> Iterator[Image]:
    # It hangs from its middle, about which it swings.
    sheet = Sheet(24, 54, density=1.5)
    blade = union(sheet.polygon([(-13, 5), (13, 5), (0, 46)]), sheet.circle(14))
    sheet.neon(blade, GOLD, reach=8, width=3).light(sheet.circle(5), GOLD, reach=5)
    yield sheet.image("wheel_pointer")

    sheet = Sheet(64, density=1.25)
    sheet.neon(sheet.circle(51), GOLD, reach=12, width=3.5)
    sheet.light(sheet.polygon(star(4, 34, 10)), GOLD, reach=12, rim=3)
    yield sheet.image("wheel_hub")

    sheet = Sheet(12, density=2)
    yield sheet.light(sheet.circle(3.6), WHITE, reach=8).image("wheel_bulb")

    for recipe, color in (dice, 0x5CE1FF), *((each, DANGER) for each in (breach, jam, drag, blunt)):
        sheet = Sheet(24, density=2)
        yield sheet.neon(recipe(sheet), color, reach=5).image(f"wheel_{recipe.__name__}")


def dice(sheet: Sheet) -> Array:
    face = sheet.polygon([(-10, -10), (10, -10), (10, 10), (-10, 10)]) - 4
    return cut(face, union(*(sheet.circle(1.4, at, -at) for at in (-7, 0, 7))))


def breach(sheet: Sheet) -> Array:
    plate = sheet.polygon([(0, -17), (14, -11), (13, 6), (0, 17), (-13, 6), (-14, -11)])
    return cut(plate, sheet.path((3, -19), (-3, -5), (4, 2), (-2, 19)) - 2)


def jam(sheet: Sheet) -> Array:
    return union(sheet.path((-11, -11), (11, 11)), sheet.path((-11, 11), (11, -11))) - 3.6


def drag(sheet: Sheet) -> Array:
    return union(*(sheet.path((-12, y), (0, y + 9), (12, y)) for y in (-12, 2))) - 2.6


def blunt(sheet: Sheet) -> Array:
    return sheet.polygon([(-5, -16), (5, -16), (5, 1), (14, 1), (0, 16), (-14, 1), (-5, 1)])
