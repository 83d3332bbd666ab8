"""XP orbs, which grow with what they are worth."""

from collections.abc import Iterator

from ecs import Array, Image

from ..art.sheet import Sheet, union

XP, RICH = 0xC6F25A, 0x7DFFB0


def images() -> Iterator[Image]:
    sheet = Sheet(8)
    gem = _gem(sheet, 4.2)
    sheet.glow(gem, XP, reach=3.8, strength=0.35).fill(gem, XP).fill(gem + 0.9, XP, 0.45)
    yield sheet.image("xp")

    sheet = Sheet(12)
    gem = _gem(sheet, 6.8)
    sheet.glow(gem, XP, reach=5).fill(gem, XP).fill(gem + 1, XP, 0.45).fill(gem + 2.4)
    yield sheet.image("xp_large")

    sheet = Sheet(16)
    yield _cluster(sheet, 9, XP).image("xp_cluster")

    sheet = Sheet(22)
    ring = abs(sheet.circle(16)) - 0.5
    sheet.glow(ring, RICH, reach=5).fill(ring, RICH)
    yield _cluster(sheet, 12, RICH).image("xp_hoard")


def _gem(sheet: Sheet, size: float, x: float = 0) -> Array:
    return sheet.polygon([(x + size * 0.7, 0), (x, size), (x - size * 0.7, 0), (x, -size)])


def _cluster(sheet: Sheet, size: float, color: int) -> Sheet:
    sides = union(*(_gem(sheet, size * 0.55, side * size * 0.8) for side in (-1, 1)))
    gem = _gem(sheet, size)
    sheet.glow(union(sides, gem), color, reach=6).fill(sides, color).fill(sides + 0.9, color, 0.45)
    return sheet.fill(gem, color).fill(gem + 1.1, color, 0.45).fill(gem + size * 0.3)
