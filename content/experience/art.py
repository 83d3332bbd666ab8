"""The XP orb."""

from ..art.sheet import Sheet

XP = 0xC6F25A


def xp() -> Sheet:
    sheet = Sheet(8, density=3)
    gem = sheet.polygon([(3, 0), (0, 4.2), (-3, 0), (0, -4.2)])
    return sheet.glow(gem, XP, reach=3.8, strength=0.35).fill(gem, XP).fill(gem + 0.9, XP, 0.45)
