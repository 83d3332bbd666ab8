"""The emblems of artifacts, and the droid."""

from collections.abc import Callable, Iterator

from ecs import Image
from ecs.draw.vector import Drawing, star, subtract, union


def images() -> Iterator[Image]:
    recipes: dict[Callable[[Drawing, int], object], int] = {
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
        drawing = Drawing(24, density=2)
        recipe(drawing, color)
        yield drawing.image(f"artifact_{recipe.__name__}")
    shot = Drawing(8)
    yield shot.light(shot.path((-3, 0), (3, 0)) - 1.3, recipes[droid], reach=3).image("droid_bolt")


def droid(drawing: Drawing, color: int) -> None:
    fins = drawing.path((-15, 0), (15, 0)) - 3.5
    drawing.neon(fins, color).neon(drawing.circle(11), color).light(
        drawing.circle(4), color, reach=4
    )


def lance(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.circle(7.5, -10, 10), color)
    drawing.light(drawing.path((-10, 10), (16, -16)) - 2.2, color, reach=6)


def aegis(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.polygon(star(3, 18, 18)), color).neon(
        drawing.polygon(star(3, 9, 9)), color
    )


def prow(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.polygon([(18, 0), (-7, 15), (-1, 0), (-7, -15)]), color)
    drawing.fill(union(*(drawing.path((-18, y), (-9, y)) for y in (-6, 0, 6))) - 0.8, color)


def hammer(drawing: Drawing, color: int) -> None:
    head = drawing.polygon([(1, -18), (18, -1), (9, 8), (-8, -9)])
    drawing.neon(union(head, drawing.path((0, 0), (-14, 14)) - 2.6), color)


def ember(drawing: Drawing, color: int) -> None:
    tongues = drawing.polygon([(-11, 4), (-10, -9), (-5, -4), (2, -19), (10.6, 3)])
    drawing.neon(union(tongues, drawing.circle(11, 0, 6)), color)
    drawing.light(drawing.circle(4, 0, 8), color, reach=4)


def frost(drawing: Drawing, color: int) -> None:
    spokes = union(*(drawing.path((x, y), (-x, -y)) for x, y in star(3, 17, 17)[:3]))
    drawing.light(union(spokes, abs(drawing.circle(9))) - 1.1, color, reach=5)


def amber(drawing: Drawing, color: int) -> None:
    drawing.neon(
        drawing.polygon([(0, -16), (13, -7), (12, 9), (-2, 16), (-13, 6), (-11, -9)]) - 1, color
    )
    drawing.fill(
        union(*(drawing.path((x, -x - 2.5), (x + 2.5, -x)) for x in (-4, -7.5))) - 0.6, color
    )
    drawing.light(drawing.circle(3.5, 2.5, -2.5), color, reach=4)


def watch(drawing: Drawing, color: int) -> None:
    crown = union(drawing.path((0, -12), (0, -16)), drawing.path((-3.5, -16.5), (3.5, -16.5))) - 1.8
    drawing.neon(union(drawing.circle(14, 0, 3), crown), color)
    drawing.light(union(*(drawing.path((x, -2), (x, 8)) for x in (-4, 4))) - 1.7, color, reach=4)


def storm(drawing: Drawing, color: int) -> None:
    drawing.neon(drawing.circle(16), color)
    drawing.light(drawing.path((4, -10), (-5, 1), (5, -1), (-4, 10)) - 1.3, color, reach=4)


def nova(drawing: Drawing, color: int) -> None:
    drawing.fill(abs(drawing.circle(13)) - 0.7, color).neon(drawing.polygon(star(4, 19, 6)), color)


def last_stand(drawing: Drawing, color: int) -> None:
    pulse = drawing.path((-18, 2), (-9, 2), (-4, -14), (3, 15), (8, 2), (18, 2))
    drawing.light(pulse - 1.5, color, reach=5)


def nanites(drawing: Drawing, color: int) -> None:
    cells = [drawing.circle(6.5, x, y) for y, x in star(3, 10, 0)[::2]]
    drawing.neon(union(*cells), color).fill(union(*cells) + 4.5)


def frenzy(drawing: Drawing, color: int) -> None:
    bars = [drawing.path((x, 13), (x, top)) - 3.2 for x, top in ((-11, 5), (0, -4), (11, -14))]
    drawing.neon(union(*bars), color)


def siphon(drawing: Drawing, color: int) -> None:
    funnel = drawing.polygon([(-16, -14), (16, -14), (3.5, 1), (3.5, 8), (-3.5, 8), (-3.5, 1)])
    drawing.neon(funnel, color).light(drawing.circle(2.6, 0, 15), color, reach=4)


def halo(drawing: Drawing, color: int) -> None:
    drawing.neon(subtract(drawing.circle(17), drawing.circle(14, 5, -4)), color)
    drawing.light(drawing.circle(3.5, 5, -4), color, reach=5)
