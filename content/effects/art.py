"""The emblems on upgrade cards, and the marks of statuses."""

from collections.abc import Callable, Iterator

from ecs import Array, Image

from ..art.sheet import WHITE, Sheet, cut, star, union


def images() -> Iterator[Image]:
    recipes: dict[Callable[[Sheet, int], object], int] = {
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
        sheet = Sheet(24)
        recipe(sheet, color)
        yield sheet.image(f"icon_{recipe.__name__}")
    for mark in mark_burn, mark_slow, mark_stun:
        sheet = Sheet(22, density=2)
        shape = mark(sheet)
        yield sheet.glow(shape, WHITE, reach=4).fill(shape).image(mark.__name__)


def damage(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.polygon(star(8, 18, 9.5)), color).light(sheet.circle(3.5), color, reach=4)


def fire_rate(sheet: Sheet, color: int) -> None:
    bolt = [(5, -18), (-11, 3), (-2, 3), (-5, 18), (11, -4), (2, -4)]
    sheet.neon(sheet.polygon(bolt), color)


def speed(sheet: Sheet, color: int) -> None:
    arrows = [sheet.path((x - 4, -12), (x + 5, 0), (x - 4, 12)) - 2.2 for x in (-11, 0, 11)]
    sheet.neon(union(*arrows), color, width=1.2)


def magnet(sheet: Sheet, color: int) -> None:
    outer, inner = (sheet.path((0, 2), (0, -30)) - radius for radius in (14, 6))
    horseshoe = cut(cut(outer, inner), sheet.y + 15)
    sheet.neon(horseshoe, color).fill(cut(horseshoe, -8 - sheet.y))


def hull(sheet: Sheet, color: int) -> None:
    lobes = [sheet.circle(8.5, x, -6) for x in (-7.5, 7.5)]
    point = sheet.polygon([(0, 16), (-13.9, -0.4), (0, -9), (13.9, -0.4)])
    sheet.neon(union(*lobes, point), color)


def shield(sheet: Sheet, color: int) -> None:
    crest = sheet.polygon([(0, -15), (12, -11), (11, 4), (0, 15), (-11, 4), (-12, -11)]) - 2
    sheet.neon(crest, color).fill(cut(crest + 5, sheet.x), color)


def armour(sheet: Sheet, color: int) -> None:
    for y in (6, -3, -12):
        plate = [(0, y - 3), (15, y + 2), (15, y + 9), (0, y + 4), (-15, y + 9), (-15, y + 2)]
        sheet.neon(sheet.polygon(plate) + 0.4, color, reach=4, width=1.2)


def repair(sheet: Sheet, color: int) -> None:
    head = cut(sheet.circle(9, 7, -7), sheet.path((8, -8), (18, -18)) - 3.8)
    sheet.neon(union(head, sheet.path((2, -2), (-12, 12)) - 3.6), color)


def xp(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.polygon([(0, -17), (12, 0), (0, 17), (-12, 0)]), color)
    sheet.fill(union(sheet.path((-4, 0), (4, 0)), sheet.path((0, -4), (0, 4))) - 1.2)


def area(sheet: Sheet, color: int) -> None:
    corners = [sheet.path((x, y / 3), (x, y), (x / 3, y)) for x in (-14, 14) for y in (-14, 14)]
    sheet.light(union(*corners) - 1.4, color, reach=5).neon(sheet.circle(6.5), color)


def mark_burn(sheet: Sheet) -> Array:
    tongues = [(-7, -4), (-8, -12), (-4, -9), (-1, -18), (3, -10), (6, -14), (8, -5), (0, -7)]
    return sheet.polygon(tongues)


def mark_slow(sheet: Sheet) -> Array:
    return cut(abs(sheet.polygon(star(3, 14.5, 14.5))) - 0.5, sheet.circle(13.2))


def mark_stun(sheet: Sheet) -> Array:
    return union(*(sheet.circle(2, x, y) for x, y in star(3, 14, 0)[::2]))
