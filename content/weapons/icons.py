"""The emblems of weapons. A legendary's is ringed with gold."""

import cmath
import math
from collections.abc import Callable, Iterator

from ecs import Array, Image
from ecs.draw.vector import Drawing, Point, mirrored, star, subtract, union

from . import art

GOLD = 0xFFD24D
DENSITY = 3


def images() -> Iterator[Image]:
    plain: dict[Callable[[Drawing], Array], int] = {
        pulse: art.PULSE,
        needler: art.NEEDLER,
        scatter: art.SCATTER,
        flak: art.FLAK,
        seeker: art.SEEKER,
        mortar: art.MORTAR,
        lance: art.LANCE,
        stinger: art.STINGER,
        torch: art.TORCH,
        blades: art.BLADES,
    }
    legendary: dict[Callable[[Drawing], Array], int] = {
        tempest: art.TEMPEST,
        starburst: art.STARBURST,
        armada: art.ARMADA,
        prism: art.PRISM,
        corona: art.CORONA,
    }
    for recipe, color in (plain | legendary).items():
        drawing = Drawing(24, density=DENSITY)
        drawing.light(recipe(drawing), color, reach=4, rim=1.5)
        if recipe in legendary:
            drawing.fill(abs(drawing.circle(22.5)) - 0.8, GOLD)
        yield drawing.image(f"weapon_{recipe.__name__}")


def pulse(drawing: Drawing) -> Array:
    dart = drawing.polygon(mirrored((20, 0), (9, 5), (-10, 0)))
    return union(dart, *(drawing.path((-19, y), (3, y)) - 1.2 for y in (-10, 10)))


def needler(drawing: Drawing) -> Array:
    needles = (
        drawing.path((x - 11, y), (x + 11, y)) for x, y in ((8, -12), (3, -4), (-3, 4), (-8, 12))
    )
    return union(*needles) - 1.3


def scatter(drawing: Drawing) -> Array:
    turns = (-0.6, -0.3, 0, 0.3, 0.6)
    tracks = (drawing.path(_at(9, turn, x=-19), _at(25, turn, x=-19)) - 0.7 for turn in turns)
    return union(*tracks, *(drawing.circle(2.8, *_at(31, turn, x=-19)) for turn in turns))


def flak(drawing: Drawing) -> Array:
    return union(drawing.polygon(star(3, 7, 7)), _spokes(drawing, 8, 12, 18.5) - 1.5)


def seeker(drawing: Drawing) -> Array:
    body = mirrored((15, 0), (9, 3.8), (-2, 3.8), (-8, 8), (-6, 0))
    trail = drawing.path((-4, 4), (-9, 11), (-10, 19)) - 1.1
    return union(drawing.polygon(_turned(body, -0.7, 5, -5)), trail)


def mortar(drawing: Drawing) -> Array:
    arc = [(x, (x + 2) ** 2 / 10 - 15) for x in range(-19, 12, 3)]
    crater = abs(drawing.circle(9, 10, 9)) - 0.8
    return union(drawing.path(*arc) - 1, drawing.circle(4.5, 10, 9), crater)


def lance(drawing: Drawing) -> Array:
    beam = drawing.path((-13, 13), (17, -17)) - 2.2
    rings = (abs(drawing.circle(4.5, x, -x)) - 0.6 for x in (-1, 9))
    return union(beam, drawing.circle(5.5, -13, 13), *rings)


def stinger(drawing: Drawing) -> Array:
    sight = union(abs(drawing.circle(14)) - 0.9, _spokes(drawing, 4, 12, 19) - 1.1)
    barb = mirrored((10, 0), (0, 2.6), (-7, 6.5), (-4, 0))
    return union(sight, drawing.polygon(_turned(barb, -math.pi / 4)))


def torch(drawing: Drawing) -> Array:
    return drawing.polygon(mirrored((-19, 0), (4, 12), (16, 15), (9, 6), (12, 5), (20, 0)))


def blades(drawing: Drawing) -> Array:
    turns = [math.tau * third / 3 for third in range(3)]
    crescents = (
        subtract(drawing.circle(9, *_at(11, turn)), drawing.circle(9, *_at(7.5, turn - 0.4)))
        for turn in turns
    )
    return union(drawing.circle(3), *crescents)


def tempest(drawing: Drawing) -> Array:
    bolt: list[Point] = [(-16, 0), (-3, -3), (-3, 1), (16, 0), (3, 6), (3, 2)]
    return union(*(drawing.polygon(_turned(bolt, -0.8, shift, shift - 1)) for shift in (-6, 0, 6)))


def starburst(drawing: Drawing) -> Array:
    sparks = (drawing.circle(2.2, *_at(14, math.tau * (side + 0.5) / 4)) for side in range(4))
    return union(drawing.polygon(star(4, 19, 5)), *sparks)


def armada(drawing: Drawing) -> Array:
    body = mirrored((10, 0), (5, 3), (-4, 3), (-8, 5), (-7, 0))
    places = (0, -7), (-10.5, 5), (10.5, 5)
    return union(*(drawing.polygon(_turned(body, -math.pi / 2, *place)) for place in places))


def prism(drawing: Drawing) -> Array:
    glass = abs(drawing.polygon([(-4, -12), (6, 8), (-14, 8)])) - 1.2
    return union(glass, *(drawing.path((3, 0), _at(18, turn)) - 1.1 for turn in (-0.55, 0, 0.55)))


def corona(drawing: Drawing) -> Array:
    suns = (drawing.circle(3.6, *_at(15, math.tau * sixth / 6)) for sixth in range(6))
    return union(drawing.circle(7), abs(drawing.circle(15)) - 0.5, *suns)


def _at(radius: float, turn: float, x: float = 0) -> Point:
    return x + radius * math.cos(turn), radius * math.sin(turn)


def _spokes(drawing: Drawing, count: int, inner: float, outer: float) -> Array:
    turns = (math.tau * spoke / count for spoke in range(count))
    return union(*(drawing.path(_at(inner, turn), _at(outer, turn)) for turn in turns))


def _turned(points: list[Point], turn: float, x: float = 0, y: float = 0) -> list[Point]:
    placed = (complex(*point) * cmath.rect(1, turn) + complex(x, y) for point in points)
    return [(point.real, point.imag) for point in placed]
