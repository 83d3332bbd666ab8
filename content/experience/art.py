"""XP orbs, which grow with what they are worth."""

from collections.abc import Iterator

from ecs import Array, Image
from ecs.draw.vector import Drawing, union

XP, RICH = 0xC6F25A, 0x7DFFB0


def images() -> Iterator[Image]:
    drawing = Drawing(8)
    gem = _gem(drawing, 4.2)
    drawing.glow(gem, XP, reach=3.8, strength=0.35).fill(gem, XP).fill(gem + 0.9, XP, 0.45)
    yield drawing.image("xp")

    drawing = Drawing(12)
    gem = _gem(drawing, 6.8)
    drawing.glow(gem, XP, reach=5).fill(gem, XP).fill(gem + 1, XP, 0.45).fill(gem + 2.4)
    yield drawing.image("xp_large")

    drawing = Drawing(16)
    yield _cluster(drawing, 9, XP).image("xp_cluster")

    drawing = Drawing(22)
    ring = abs(drawing.circle(16)) - 0.5
    drawing.glow(ring, RICH, reach=5).fill(ring, RICH)
    yield _cluster(drawing, 12, RICH).image("xp_hoard")


def _gem(drawing: Drawing, size: float, x: float = 0) -> Array:
    return drawing.polygon([(x + size * 0.7, 0), (x, size), (x - size * 0.7, 0), (x, -size)])


def _cluster(drawing: Drawing, size: float, color: int) -> Drawing:
    sides = union(*(_gem(drawing, size * 0.55, side * size * 0.8) for side in (-1, 1)))
    gem = _gem(drawing, size)
    drawing.glow(union(sides, gem), color, reach=6).fill(sides, color).fill(
        sides + 0.9, color, 0.45
    )
    return drawing.fill(gem, color).fill(gem + 1.1, color, 0.45).fill(gem + size * 0.3)
