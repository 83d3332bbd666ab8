"""The emblems of categories and consolations, and the light behind an emblem."""

from collections.abc import Callable, Iterator

from ecs import Image

from ..art.sheet import Sheet, cut, star, union


def images() -> Iterator[Image]:
    recipes: dict[Callable[[Sheet, int], object], int] = {
        offence: 0xFFB35C,
        defence: 0x6BB5FF,
        utility: 0x6BFFD0,
        salvage: 0xC6F25A,
        spares: 0x7DFF6B,
    }
    for recipe, color in recipes.items():
        sheet = Sheet(24)
        recipe(sheet, color)
        yield sheet.image(f"card_{recipe.__name__}")
    sheet = Sheet(32, density=1)
    yield sheet.glow(sheet.circle(0), 0xFFFFFF, reach=32, strength=1).image("card_halo")


def offence(sheet: Sheet, color: int) -> None:
    arms = union(sheet.path((-18, 0), (18, 0)), sheet.path((0, -18), (0, 18))) - 1.4
    sight = union(abs(sheet.circle(13)) - 1.4, cut(arms, sheet.circle(8)))
    sheet.neon(sight, color, reach=5, width=1).light(sheet.circle(3), color, reach=4)


def defence(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.polygon([(0, -18), (14, -12), (13, 6), (0, 18), (-13, 6), (-14, -12)]), color)
    sheet.light(sheet.polygon(star(4, 8, 3)), color, reach=4)


def utility(sheet: Sheet, color: int) -> None:
    sheet.neon(abs(sheet.circle(12)) - 1, color, width=1)
    sheet.neon(sheet.polygon(star(4, 19, 5)), color).light(sheet.circle(2.2), color, reach=3)


def salvage(sheet: Sheet, color: int) -> None:
    for x, y, size in (-10, 7, 8), (10, 7, 8), (0, -6, 12):
        gem = [(x, y - size), (x + size * 0.7, y), (x, y + size), (x - size * 0.7, y)]
        sheet.neon(sheet.polygon(gem), color)


def spares(sheet: Sheet, color: int) -> None:
    sheet.neon(cut(sheet.polygon(star(3, 17, 17)), sheet.circle(8)), color)
