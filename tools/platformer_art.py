"""Draws the platformer template's pictures: `python -m tools.platformer_art`."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

ASSETS = Path("hitstop/templates/platformer/game/assets")
CELL, COLUMNS, TILE = 32, 8, 16
PALETTE = {
    "k": 0x1D1730, "w": 0xFFF8EC, "s": 0xFFC9A0, "r": 0xE5484D, "R": 0x9E2B45, "b": 0x4C7BE0,
    "B": 0x2F4A9E, "y": 0xFFD75E, "Y": 0xD98E32, "g": 0x7ED957, "G": 0x3FA34D, "h": 0x27704A,
    "p": 0xC77DFF, "P": 0x7B43B8, "c": 0x9FF3FF, "C": 0x3FB6D9, "d": 0x9A6642, "D": 0x744733,
    "e": 0x55332C, "m": 0xB9C2D6, "M": 0x6F7893,
}  # fmt: skip

HEAD = """
.m.wwww.w.
.mwwwwwww.
mmwwwwwww.
.mmwskwsk.
..msskssk.
..sssssss.
..rrrrrr..
"""
TORSO = {
    "down": ".rbbbbbb..\n.sbbbbbbs.\n..BByyBB..",
    "swung": "rrbbbbbbs.\nsbbbbbbb..\n..BByyBB..",
    "up": "s.bbbbbb.s\n.bbbbbbbb.\n..BByyBB..",
    "thrust": "rrbbbbbbss\n.sbbbbbb..\n..BByyBB..",
}
LEGS = {
    "stand": "..BB..BB..\n..BB..BB..\n..ddd.ddd.",
    "stride": ".BBB..BBB.\ndBB....BBd\ndd......dd",
    "pass": "...BBBB...\n..dBBB....\n....ddd...",
    "tuck": "..BB..BBd.\n.dBB...dd.\n.dd.......",
}
SLIME = """
....pppp....
..ppwwpppp..
.ppwpppppPp.
.ppppwkpwkp.
pppppwkpwkpP
ppppppppppPP
PpppppppppPP
.PPPPPPPPPP.
"""
SQUASHED_SLIME = """
..............
....pppppp....
..ppwwpppppp..
.ppwpppwkpwkp.
pppppppwkpwkpP
ppppppppppppPP
PpppppppppppPP
.PPPPPPPPPPPP.
"""
WINGS_UP = """
R...........R
RR..r...r..RR
RRR.rrrrr.RRR
.RRRryryrRRR.
..RRrrrrrRR..
.....wrw.....
.............
.............
"""
WINGS_DOWN = """
.............
....r...r....
....rrrrr....
..RRryryrRR..
.RRRrrrrrRRR.
RRR..wrw..RRR
RR.........RR
R...........R
"""
COIN = "..yyyy..\n.ywwyyY.\nywyyyyyY\nywyYYyyY\nyyyYYyyY\nyyyyyyyY\n.yyyyyY.\n..YYYY.."
HEART = ".rr.rr.\nrwrrrrr\nrrrrrrR\n.rrrrR.\n..rrR..\n...R..."
HOURGLASS = """
YYYYYYYY
.cwcccC.
.cyyyyC.
..cyyC..
...yy...
..c{}C..
.cc{}cC.
.cyyyyC.
YYYYYYYY
"""
FLAG = ["yrrrr......", "mrrrrrrrr..", "mrrwwrrrrrr", "mrrwwrrrrR.", "mrrrrrRR...", "mRRRR......"]
BUSH = """
......gggg......
....ggggggGg....
..gggGggggggGg..
.ggggggGgggGGGg.
gGgGGgggGGGGGGGh
GGGGGGGGGGhGGhhh
hGGhGGhGGhhhhhhh
"""
FLOWERS = """
..w.........y...
.wyw.......yry..
..w....g....y...
..G..g.G....G.g.
.gG..GgG...gGgG.
"""


def painted(rows: str) -> np.ndarray:
    def colour(letter: str) -> list[int]:
        return [0] * 4 if letter == "." else [*PALETTE[letter].to_bytes(3), 255]

    return np.array([[colour(letter) for letter in row] for row in rows.split()], np.uint8)


def filled(letters: np.ndarray) -> np.ndarray:
    return painted(" ".join(map("".join, letters)))


def outlined(rows: str) -> np.ndarray:
    pixels = np.pad(painted(rows), ((1, 1), (1, 1), (0, 0)))
    solid = pixels[..., 3] > 0
    near = np.any([np.roll(solid, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0)
    pixels[near & ~solid] = painted("k")[0, 0]
    return pixels


def hero(torso: str, legs: str, crouch: bool = False) -> np.ndarray:
    """A crouch lowers the head by a pixel, and leaves the feet where they were."""
    rows = f"{HEAD} {TORSO[torso]} {LEGS[legs]}".split()
    return outlined(" ".join(["." * 10, *rows[:10], *rows[11:]] if crouch else rows))


def slash(start: float, end: float, thickness: float) -> np.ndarray:
    y, x = np.mgrid[-11.5:12, -11.5:12]
    outer, inner = np.hypot(x + 6, y * 1.3), np.hypot(x + 6 + thickness, y * 1.3)
    blade = (outer < 15) & (inner > 15) & (start <= y) & (y <= end)
    return filled(np.where(blade, np.where(outer > 13, "w", "c"), "."))


def coin(columns: list[int]) -> np.ndarray:
    return outlined(" ".join("".join(row[at] for at in columns) for row in COIN.split()))


def flag(wave: int) -> np.ndarray:
    cloth = np.array([list(row) for row in [*FLAG, *["m" + "." * 10] * 22]])
    cloth[:, 5:] = np.roll(cloth[:, 5:], wave, axis=0)
    return outlined(" ".join(map("".join, cloth)))


def clips() -> dict[str, tuple[int, list[np.ndarray]]]:
    """Each tag's milliseconds a frame, and its frames."""
    strides = [hero("swung", "stride"), hero("down", "pass"), hero("up", "stride")]
    spin = [[*range(8)], [0, 1, 3, 6, 7], [1, 7], [7, 6, 3, 1, 0]]
    return {
        "idle": (450, [hero("down", "stand"), hero("down", "stand", crouch=True)]),
        "run": (90, [*strides, strides[1]]),
        "jump": (100, [hero("swung", "tuck")]),
        "fall": (100, [hero("up", "stride")]),
        "attack": (100, [hero("thrust", "stride")]),
        "slash": (50, [slash(-12, 3, 7), slash(-12, 12, 8), slash(-4, 12, 4), slash(4, 12, 2)]),
        "slime": (220, [outlined(SLIME), outlined(SQUASHED_SLIME)]),
        "bat": (130, [outlined(WINGS_UP), outlined(WINGS_DOWN)]),
        "coin": (110, [coin(columns) for columns in spin]),
        "hourglass": (
            200,
            [outlined(HOURGLASS.format(*at)) for at in (("yc", "cy"), ("cy", "yc"))],
        ),
        "flag": (250, [flag(0), flag(1)]),
        "lift": (
            100,
            [outlined(" ".join(row * 5 for row in ["mmmmmm", "mMMMMm", "MyMMyM", "MMMMMM"]))],
        ),
        "heart": (100, [outlined(HEART)]),
    }


def write_sheet() -> None:
    """As Aseprite exports one: a PNG, and JSON with the frames and their tags."""
    frames, tags, cells = [], [], []
    for name, (duration, pictures) in clips().items():
        last = len(cells) + len(pictures) - 1
        tags.append({"name": name, "from": len(cells), "to": last, "direction": "forward"})
        for pixels in pictures:
            row, column = divmod(len(cells), COLUMNS)
            box = {"x": column * CELL, "y": row * CELL, "w": CELL, "h": CELL}
            whole = {
                "spriteSourceSize": box | {"x": 0, "y": 0},
                "sourceSize": {"w": CELL, "h": CELL},
            }
            frames.append(
                {"filename": str(len(cells)), "frame": box, **whole, "duration": duration}
            )
            cells.append(pixels)
    sheet = np.zeros((-(-len(cells) // COLUMNS) * CELL, COLUMNS * CELL, 4), np.uint8)
    for frame, pixels in zip(frames, cells, strict=True):
        (h, w, _), box = pixels.shape, frame["frame"]
        top, left = box["y"] + (CELL - h) // 2, box["x"] + (CELL - w) // 2
        sheet[top : top + h, left : left + w] = pixels
    size = {"w": sheet.shape[1], "h": sheet.shape[0]}
    meta = {"image": "sprites.png", "size": size, "frameTags": tags}
    (ASSETS / "sprites.json").write_text(json.dumps({"frames": frames, "meta": meta}, indent=1))
    Image.fromarray(sheet).save(ASSETS / "sprites.png")


def ground(surface: np.ndarray | int) -> np.ndarray:
    """Earth under turf, whose top is `surface` pixels down in each column."""
    y, x = np.mgrid[:TILE, :TILE]
    speck = (x // 2 * 5 + y // 2 * 3 + (y // 4) ** 2) % 11
    letters = np.select([speck == 0, speck == 4], ["d", "e"], "D")
    depth, turf = y - surface, 4 + (x * 7 % 5 < 2)
    layers = [depth < 0, depth < 2, depth < turf, depth == turf]
    return filled(np.select(layers, [".", "g", "G", "e"], letters))


def on_the_ground(rows: str) -> np.ndarray:
    pixels = painted(rows)
    return np.pad(pixels, ((TILE - len(pixels), 0), (0, 0), (0, 0)))


def write_tiles() -> None:
    rise = np.arange(TILE)[::-1]
    plank = ["k" * 16, "YYYYYYYdYYYYYYYd", "dedddddDddddddeD", "DDDDDDDeDDDDDDDe", "k" * 16]
    tiles = [
        ground(0),
        ground(-TILE),
        ground(rise),
        ground(rise - TILE),
        painted(" ".join(plank + ["." * TILE] * 11)),
        on_the_ground(BUSH),
        on_the_ground(FLOWERS),
    ]
    Image.fromarray(np.hstack(tiles)).save(ASSETS / "tiles.png")


def write_hills(name: str, colour: int, heights: list[int]) -> None:
    """A ridge through these heights, which joins up with itself."""
    across = np.linspace(0, 1, 320 // len(heights), endpoint=False)
    eased = across * across * (3 - 2 * across)
    ridge = np.concatenate([a + (b - a) * eased for a, b in pairwise([*heights, heights[0]])])
    land = np.arange(240)[::-1, None] < ridge
    pixels = land[..., None] * np.array([*colour.to_bytes(3), 255], np.uint8)
    Image.fromarray(pixels).save(ASSETS / f"{name}.png")


if __name__ == "__main__":
    write_sheet()
    write_tiles()
    write_hills("mountains", 0x6C8FD0, [190, 150, 172, 140, 200, 160, 178, 146])
    write_hills("hills", 0x4A7FA0, [135, 108, 124, 96, 118])
