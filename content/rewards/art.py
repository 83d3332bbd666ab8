"""The emblems of categories and consolations, and the light behind an emblem."""

from collections.abc import Callable, Iterator

from ecs import Image
from ecs.draw.vector import Drawing, star, subtract, union


def images() -> Iterator[Image]:
    recipes: dict[Callable[[Drawing, int], object], int] = {
        offence: 0xFFB35C,
        defence: 0x6BB5FF,
        utility: 0x6BFFD0,
        salvage: 0xC6F25A,
        spares: 0x7DFF6B,
    }
    for recipe, color in recipes.items():
        drawing = Drawing(24)
        recipe(drawing, color)
        yield drawing.image(f"card_{recipe.__name__}")
    drawing = Drawing(32, density=1)
    yield drawing.glow(drawing.circle(0), 0xFFFFFF, reach=32, strength=1).image("card_halo")


def offence(drawing: Drawing, color: int) -> None:
    arms = union(drawing.path((-18, 0), (18, 0)), drawing.path((0, -18), (0, 18))) - 1.4
    sight = union(abs(drawing.circle(13)) - 1.4, subtract(arms, drawing.circle(8)))
    drawing.neon(sight, color, reach=5, width=1).light(drawing.circle(3), color, reach=4)


def defence(drawing: Drawing, color: int) -> None:
    drawing.neon(
        drawing.polygon([(0, -18), (14, -12), (13, 6), (0, 18), (-13, 6), (-14, -12)]), color
    )
    drawing.light(drawing.polygon(star(4, 8, 3)), color, reach=4)


def utility(drawing: Drawing, color: int) -> None:
    drawing.neon(abs(drawing.circle(12)) - 1, color, width=1)
    drawing.neon(drawing.polygon(star(4, 19, 5)), color).light(drawing.circle(2.2), color, reach=3)


def salvage(drawing: Drawing, color: int) -> None:
    for x, y, size in (-10, 7, 8), (10, 7, 8), (0, -6, 12):
        gem = [(x, y - size), (x + size * 0.7, y), (x, y + size), (x - size * 0.7, y)]
        drawing.neon(drawing.polygon(gem), color)


def spares(drawing: Drawing, color: int) -> None:
    drawing.neon(subtract(drawing.polygon(star(3, 17, 17)), drawing.circle(8)), color)
