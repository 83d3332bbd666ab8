"""Plays the platformer template from its start to its flag, for its pictures and its test."""

from collections.abc import Iterator

from ecs import Body, Position, Velocity, raycast
from ecs.testing import Harness
from ecs.tiles import Tiles
from hitstop.templates.platformer.game.enemies import Enemy
from hitstop.templates.platformer.game.level import Caption

REACH, READING_FRAMES = 27, 70


def play(game: Harness) -> Iterator[Position]:
    """Yield where the hero is after each frame, until a menu opens."""
    scene, world, held, read = game.scene, game.world, set(), 0
    while game.scene is scene:
        hero = world.resource(Tiles).entity("hero")
        at, body = world.get(hero, Position), world.get(hero, Body)
        foes = [foe for _, (_, foe) in world.each(Enemy, Position)]
        wanted = set()
        if world.count(Caption):
            read += 1
            wanted |= set() if read % READING_FRAMES else {"jump"}
        else:
            if any(0 < foe.x - at.x < REACH and abs(foe.y - at.y) < 16 for foe in foes):
                wanted |= {"attack"} - held
            wanted.add("right")
            ledge = not raycast(world, (at.x + 2, at.y), (at.x + 2, at.y + 20))
            blocked = body.on_floor and (ledge or (body.on_wall and not world.exists(body.floor)))
            if world.get(hero, Velocity).y < 0 if "jump" in held else blocked:
                wanted.add("jump")
        for action in wanted - held:
            game.press(action)
        for action in held - wanted:
            game.release(action)
        held = wanted
        game.frames(1)
        yield at
