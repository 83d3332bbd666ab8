"""Makes the picture in docs/guide/inspector.md: `python -m tools.inspector_picture`."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import PIL.Image
import pygame

import ecs
from ecs import App, Clock, Component, Emitter, Image, Phase, Position, Scene, Sprite, Tick, system
from ecs.devtools.overlay import Overlay
from ecs.draw.letterbox import Letterbox
from ecs.draw.software import OffScreen

FILE = Path(__file__).parents[1] / "docs/images/inspector.png"


class Player(Component):
    lives: int = 3


class Rock(Component):
    pass


@dataclass
class Shop:
    coins: int = 40


@system(clock=Clock.SIM)
def orbit(tick: Tick) -> None:
    for batch in tick.batches(Position, ecs.Velocity, Rock):
        position, velocity = batch[Position], batch[ecs.Velocity]
        velocity.x -= position.x * batch.dt
        velocity.y -= position.y * batch.dt


@system(clock=Clock.SIM, phase=Phase.RENDER)
def draw_exhaust(tick: Tick) -> None:
    for entity, (at, emitter) in tick.world.each(Position, Emitter):
        emitter.advance(tick.dt_for(entity))
        emitter.draw(tick.canvas, at.x, at.y)


def small_game() -> tuple[App, int]:
    """An app, and its player."""
    app, scene = App(dev=True), Scene(seed=1)
    app.canvas.background = 0x141A2E
    scene.add_systems(ecs.remember_poses, ecs.move, draw_exhaust, ecs.draw_sprites)
    scene.add_system(orbit, before=ecs.move, mod="gravity")
    x, y, across, down = scene.random("rocks").uniform(-170, 170, (4, 40))
    rocks = Position.columns(x=x, y=y), ecs.Velocity.columns(x=across, y=down)
    scene.world.spawn_batch(40, Rock(), Sprite(Image.circle(7, 0x7C88AA)), *rocks)
    exhaust = Emitter(Image.circle(3, 0xFF9040), rate=90, angle=np.pi, spread=0.9, speed_spread=40)
    ship = Sprite(Image.polygon([(18, 0), (-12, 11), (-6, 0), (-12, -11)], 0x6FDC96), layer=1)
    player = scene.world.spawn(Player(), Position(30, -60), ship, exhaust)
    app.push(scene)
    return app, player


def main() -> None:
    app, player = small_game()
    scene, overlay, screen = app.scenes[0], Overlay(app), OffScreen(app.canvas.size)
    focus, whole = overlay.open_inspector().focus, Letterbox.fit(app.canvas.size, app.canvas.size)

    def play(frames: int) -> None:
        for _ in range(frames):
            overlay.frame(app.step)
            overlay.draw(lambda canvas, _: screen.draw(canvas), whole)

    play(135)
    scene.time.scale_by(0.5, 8, key="slow", label="potion")
    scene.time.scale_by(0.2, 6, key="slow", label="bullet time", exclude=[Player])
    scene.world.spawn(Shop(), ecs.TimeEffect(0, label="shop"))
    focus.show(player)
    focus.start_preview(next(node for node in focus.selection.roots() if node.name == "Emitter"))
    play(5)
    pixels = pygame.image.tobytes(screen.surface, "RGB")
    PIL.Image.frombytes("RGB", app.canvas.size, pixels).save(FILE, optimize=True)


if __name__ == "__main__":
    main()
