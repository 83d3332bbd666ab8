"""Makes the pictures of the platformer and its tutorial: `python -m tools.platformer_pictures`."""

import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import pygame
from PIL import Image

from ecs import Position
from ecs.draw.software import OffScreen
from ecs.testing import Harness
from hitstop.templates.platformer.game import app
from tools import tutorials
from tools.platformer_player import play

IMAGES = tutorials.DOCS / "images"
SIZE = 640, 360
SCREEN = OffScreen(SIZE)
EVERY = 3  # frames, since a GIF counts in hundredths of a second
# Where the hero is put, what is then held, and for how many frames.
POSES = {
    "Show the level": (None, [], 1),
    "Run and jump": ((190, 169), ["right", "jump"], 12),
    "Add enemies and a sword": ((302, 201), ["attack"], 6),
    "Fill the level": ((550, 201), [], 120),
    "Add menus and a save": (None, [], 1),
}


def picture(game: Harness) -> Image.Image:
    SCREEN.draw(game.app.canvas)
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(SCREEN.surface, "RGB"))


def filmed(game: Harness) -> Iterator[None]:
    """Two sword blows, a fall that is rewound, and the slow zone."""
    player = play(game)
    for at in player:
        if at.x > 420:
            break
        if at.x > 150:
            yield
    for action, frames in ("right", 60), ("rewind", 30):
        with game.holding(action):
            for _ in range(frames):
                yield game.frames(1)
    for at in play(game):
        if at.x > 900:
            return
        if not 530 < at.x < 637:
            yield


def write_animation() -> None:
    game = Harness(app.make_app())
    game.choose("New game")
    first, *rest = [picture(game) for index, _ in enumerate(filmed(game)) if index % EVERY == 0]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=EVERY * 1000 / 60, loop=0)
    (IMAGES / "platformer.gif").write_bytes(file.getvalue())


def write_steps(scratch: Path) -> None:
    page = (tutorials.DOCS / "platformer-tutorial.md").read_text("utf-8")
    folder = tutorials.start(page, scratch)
    for heading in filter(POSES.__contains__, tutorials.follow(page, folder)):
        place, actions, frames = POSES[heading]
        with tutorials.app_module(folder) as module:
            game = Harness(module.make_app())
            for _, (_, at) in game.world.each(module.hero.Hero, Position) if place else ():
                at.x, at.y = place
            game.frames(2)
            with game.holding(*actions):
                game.frames(frames)
            picture(game).save(IMAGES / "platformer" / f"{heading.lower().replace(' ', '-')}.png")


if __name__ == "__main__":
    write_animation()
    with tempfile.TemporaryDirectory() as scratch:
        write_steps(Path(scratch))
