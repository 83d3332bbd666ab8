from pathlib import Path

from ecs import Sound, SpriteSheet
from ecs.sound.synth import decay, noise, normalize, square
from ecs.tiles import TileMap

ASSETS = Path(__file__).parent / "assets"
LEVEL = TileMap.load(ASSETS / "level.tmx")
SHEET = SpriteSheet.aseprite(ASSETS / "sprites.json", once=["attack", "slash"])
HEART, INK = SHEET.frames[SHEET["heart"].frames[0]], 0x1D1730
HOP = Sound("hop", normalize(decay(square((220, 520), 0.1))))
CLANG = Sound("clang", normalize(decay(noise(0.15, 300, 4000))))
CHIME = Sound("chime", normalize(decay(square((990, 1480), 0.15))))
