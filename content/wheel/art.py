"""The wheel's pointer, hub and bulbs, and the emblems that only its slices use."""

from collections.abc import Iterator

from ecs import Array, Image
from ecs.draw.vector import Drawing, star, subtract, union

from ..art import WHITE

GOLD, DANGER = 0xFFD95C, 0xFF4D6D


def images() -> Iterator[Image]:
    # It hangs from its middle, about which it swings.
    drawing = Drawing(24, 54, density=1.5)
    blade = union(drawing.polygon([(-13, 5), (13, 5), (0, 46)]), drawing.circle(14))
    drawing.neon(blade, GOLD, reach=8, width=3).light(drawing.circle(5), GOLD, reach=5)
    yield drawing.image("wheel_pointer")

    drawing = Drawing(64, density=1.25)
    drawing.neon(drawing.circle(51), GOLD, reach=12, width=3.5)
    drawing.light(drawing.polygon(star(4, 34, 10)), GOLD, reach=12, rim=3)
    yield drawing.image("wheel_hub")

    drawing = Drawing(12, density=2)
    yield drawing.light(drawing.circle(3.6), WHITE, reach=8).image("wheel_bulb")

    for recipe, color in (dice, 0x5CE1FF), *((each, DANGER) for each in (breach, jam, drag, blunt)):
        drawing = Drawing(24, density=2)
        yield drawing.neon(recipe(drawing), color, reach=5).image(f"wheel_{recipe.__name__}")


def dice(drawing: Drawing) -> Array:
    face = drawing.polygon([(-10, -10), (10, -10), (10, 10), (-10, 10)]) - 4
    return subtract(face, union(*(drawing.circle(1.4, at, -at) for at in (-7, 0, 7))))


def breach(drawing: Drawing) -> Array:
    plate = drawing.polygon([(0, -17), (14, -11), (13, 6), (0, 17), (-13, 6), (-14, -11)])
    return subtract(plate, drawing.path((3, -19), (-3, -5), (4, 2), (-2, 19)) - 2)


def jam(drawing: Drawing) -> Array:
    return union(drawing.path((-11, -11), (11, 11)), drawing.path((-11, 11), (11, -11))) - 3.6


def drag(drawing: Drawing) -> Array:
    return union(*(drawing.path((-12, y), (0, y + 9), (12, y)) for y in (-12, 2))) - 2.6


def blunt(drawing: Drawing) -> Array:
    return drawing.polygon([(-5, -16), (5, -16), (5, 1), (14, 1), (0, 16), (-14, 1), (-5, 1)])
