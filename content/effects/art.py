"""The emblems on upgrade cards, and the marks of statuses."""

from collections.abc import Callable, Iterator

from ecs import Array, Image
from ecs.draw.vector import Drawing, star, subtract, union

from ..art import WHITE


def images() -> Iterator[Image]:
    recipes: dict[Callable[[Drawing, int], object], int] = {
        damage: 0xFF6B6B,
        fire_rate: 0xFFB35C,
        speed: 0x5CE1FF,
        magnet: 0x6BFFD0,
        hull: 0xFF7D9C,
        shield: 0x6BB5FF,
        armour: 0xC9D3E6,
        repair: 0x7DFF6B,
        xp: 0xC6F25A,
        area: 0xD08CFF,
    }
    for recipe, color in recipes.items():
        drawing = Drawing(24)
        recipe(drawing, color)
        yield drawing.image(f"icon_{recipe.__name__}")
    for mark in mark_burn, mark_slow, mark_stun:
        drawing = Drawing(22, density=2)
        shape = mark(drawing)
        yield drawing.glow(shape, WHITE, reach=4).fill(shape).image(mark.__name__)


def damage(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.polygon(star(8, 18, 9.5)), color).light(
        drawing.circle(3.5), color, reach=4
    )


def fire_rate(drawing: Drawing, color: int) -> None:
    bolt = [(5, -18), (-11, 3), (-2, 3), (-5, 18), (11, -4), (2, -4)]
    drawing.neon(drawing.polygon(bolt), color)


def speed(drawing: Drawing, color: int) -> None:
    arrows = [drawing.path((x - 4, -12), (x + 5, 0), (x - 4, 12)) - 2.2 for x in (-11, 0, 11)]
    drawing.neon(union(*arrows), color, width=1.2)


def magnet(drawing: Drawing, color: int) -> None:
    outer, inner = (drawing.path((0, 2), (0, -30)) - radius for radius in (14, 6))
    horseshoe = subtract(subtract(outer, inner), drawing.y + 15)
    drawing.neon(horseshoe, color).fill(subtract(horseshoe, -8 - drawing.y))


def hull(drawing: Drawing, color: int) -> None:
    lobes = [drawing.circle(8.5, x, -6) for x in (-7.5, 7.5)]
    point = drawing.polygon([(0, 16), (-13.9, -0.4), (0, -9), (13.9, -0.4)])
    drawing.neon(union(*lobes, point), color)


def shield(drawing: Drawing, color: int) -> None:
    crest = drawing.polygon([(0, -15), (12, -11), (11, 4), (0, 15), (-11, 4), (-12, -11)]) - 2
    drawing.neon(crest, color).fill(subtract(crest + 5, drawing.x), color)


def armour(drawing: Drawing, color: int) -> None:
    for y in (6, -3, -12):
        plate = [(0, y - 3), (15, y + 2), (15, y + 9), (0, y + 4), (-15, y + 9), (-15, y + 2)]
        drawing.neon(drawing.polygon(plate) + 0.4, color, reach=4, width=1.2)


def repair(drawing: Drawing, color: int) -> None:
    head = subtract(drawing.circle(9, 7, -7), drawing.path((8, -8), (18, -18)) - 3.8)
    drawing.neon(union(head, drawing.path((2, -2), (-12, 12)) - 3.6), color)


def xp(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.polygon([(0, -17), (12, 0), (0, 17), (-12, 0)]), color)
    drawing.fill(union(drawing.path((-4, 0), (4, 0)), drawing.path((0, -4), (0, 4))) - 1.2)


def area(drawing: Drawing, color: int) -> None:
    corners = [drawing.path((x, y / 3), (x, y), (x / 3, y)) for x in (-14, 14) for y in (-14, 14)]
    drawing.light(union(*corners) - 1.4, color, reach=5).neon(drawing.circle(6.5), color)


def mark_burn(drawing: Drawing) -> Array:
    tongues = [(-7, -4), (-8, -12), (-4, -9), (-1, -18), (3, -10), (6, -14), (8, -5), (0, -7)]
    return drawing.polygon(tongues)


def mark_slow(drawing: Drawing) -> Array:
    return subtract(abs(drawing.polygon(star(3, 14.5, 14.5))) - 0.5, drawing.circle(13.2))


def mark_stun(drawing: Drawing) -> Array:
    return union(*(drawing.circle(2, x, y) for x, y in star(3, 14, 0)[::2]))
