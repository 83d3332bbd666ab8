"""The emblems of artifacts, and the droid."""

from collections.abc import Callable, Iterator

from ecs import Image

from ..art.sheet import Sheet, cut, star, union


def images() -> Iterator[Image]:
    recipes: dict[Callable[[Sheet, int], object], int] = {
        droid: 0x7AF0D8,
        lance: 0xFFE08A,
        aegis: 0x6BB5FF,
        prow: 0xFFB35C,
        hammer: 0xC9D3E6,
        ember: 0xFFA23D,
        frost: 0x8FE3FF,
        amber: 0xFFC247,
        watch: 0xA9B8FF,
        storm: 0xFFF07A,
        nova: 0xFF9AE0,
        last_stand: 0xFF8FB0,
        nanites: 0x7DFF6B,
        frenzy: 0xFFD95C,
        siphon: 0xB79CFF,
        halo: 0xF2F6FF,
    }
    for recipe, color in recipes.items():
        sheet = Sheet(24, density=2)
        recipe(sheet, color)
        yield sheet.image(f"artifact_{recipe.__name__}")
    shot = Sheet(8)
    yield shot.light(shot.path((-3, 0), (3, 0)) - 1.3, recipes[droid], reach=3).image("droid_bolt")


def droid(sheet: Sheet, color: int) -> None:
    fins = sheet.path((-15, 0), (15, 0)) - 3.5
    sheet.neon(fins, color).neon(sheet.circle(11), color).light(sheet.circle(4), color, reach=4)


def lance(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.circle(7.5, -10, 10), color)
    sheet.light(sheet.path((-10, 10), (16, -16)) - 2.2, color, reach=6)


def aegis(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.polygon(star(3, 18, 18)), color).neon(sheet.polygon(star(3, 9, 9)), color)


def prow(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.polygon([(18, 0), (-7, 15), (-1, 0), (-7, -15)]), color)
    sheet.fill(union(*(sheet.path((-18, y), (-9, y)) for y in (-6, 0, 6))) - 0.8, color)


def hammer(sheet: Sheet, color: int) -> None:
    head = sheet.polygon([(1, -18), (18, -1), (9, 8), (-8, -9)])
    sheet.neon(union(head, sheet.path((0, 0), (-14, 14)) - 2.6), color)


def ember(sheet: Sheet, color: int) -> None:
    tongues = sheet.polygon([(-11, 4), (-10, -9), (-5, -4), (2, -19), (10.6, 3)])
    sheet.neon(union(tongues, sheet.circle(11, 0, 6)), color)
    sheet.light(sheet.circle(4, 0, 8), color, reach=4)


def frost(sheet: Sheet, color: int) -> None:
    spokes = union(*(sheet.path((x, y), (-x, -y)) for x, y in star(3, 17, 17)[:3]))
    sheet.light(union(spokes, abs(sheet.circle(9))) - 1.1, color, reach=5)


def amber(sheet: Sheet, color: int) -> None:
    sheet.neon(
        sheet.polygon([(0, -16), (13, -7), (12, 9), (-2, 16), (-13, 6), (-11, -9)]) - 1, color
    )
    sheet.fill(union(*(sheet.path((x, -x - 2.5), (x + 2.5, -x)) for x in (-4, -7.5))) - 0.6, color)
    sheet.light(sheet.circle(3.5, 2.5, -2.5), color, reach=4)


def watch(sheet: Sheet, color: int) -> None:
    crown = union(sheet.path((0, -12), (0, -16)), sheet.path((-3.5, -16.5), (3.5, -16.5))) - 1.8
    sheet.neon(union(sheet.circle(14, 0, 3), crown), color)
    sheet.light(union(*(sheet.path((x, -2), (x, 8)) for x in (-4, 4))) - 1.7, color, reach=4)


def storm(sheet: Sheet, color: int) -> None:
    sheet.neon(sheet.circle(16), color)
    sheet.light(sheet.path((4, -10), (-5, 1), (5, -1), (-4, 10)) - 1.3, color, reach=4)


def nova(sheet: Sheet, color: int) -> None:
    sheet.fill(abs(sheet.circle(13)) - 0.7, color).neon(sheet.polygon(star(4, 19, 6)), color)


def last_stand(sheet: Sheet, color: int) -> None:
    pulse = sheet.path((-18, 2), (-9, 2), (-4, -14), (3, 15), (8, 2), (18, 2))
    sheet.light(pulse - 1.5, color, reach=5)


def nanites(sheet: Sheet, color: int) -> None:
    cells = [sheet.circle(6.5, x, y) for y, x in star(3, 10, 0)[::2]]
    sheet.neon(union(*cells), color).fill(union(*cells) + 4.5)


def frenzy(sheet: Sheet, color: int) -> None:
    bars = [sheet.path((x, 13), (x, top)) - 3.2 for x, top in ((-11, 5), (0, -4), (11, -14))]
    sheet.neon(union(*bars), color)


def siphon(sheet: Sheet, color: int) -> None:
    funnel = sheet.polygon([(-16, -14), (16, -14), (3.5, 1), (3.5, 8), (-3.5, 8), (-3.5, 1)])
    sheet.neon(funnel, color).light(sheet.circle(2.6, 0, 15), color, reach=4)


def halo(sheet: Sheet, color: int) -> None:
    sheet.neon(cut(sheet.circle(17), sheet.circle(14, 5, -4)), color)
    sheet.light(sheet.circle(3.5, 5, -4), color, reach=5)
