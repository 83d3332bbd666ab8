"""The game's behaviour. Systems on `Clock.SIM` stop in a hit-stop, and those on `RAW` go on."""

from ecs import Clock, Collider, Collisions, Flash, Image, Lifetime, Phase, Position, Prefab, Shake
from ecs import Res, Sprite, Tick, Timer, Velocity, system
from ecs.input import control_label

from .components import Gem, Player, Rock, Score

EDGE_X, EDGE_Y = 640, 360  # the world's origin is the middle of the screen

ROCK = Prefab("rock", (Rock(), Collider(30), Lifetime(8), Sprite(Image.circle(30, 0x8A93A8))))
DIAMOND = Image.polygon([(0, -18), (13, 0), (0, 18), (-13, 0)], 0xFFC857)
GEM = Prefab("gem", (Gem(), Collider(18), Lifetime(8), Sprite(DIAMOND)))


@system(clock=Clock.SIM)
def steer(player: Player, at: Position, velocity: Velocity, tick: Tick) -> None:
    """A function of components runs for each entity that has them all: here, the ship."""
    velocity.x = tick.input.axis("left", "right") * player.speed
    velocity.y = tick.input.axis("up", "down") * player.speed
    at.x, at.y = max(-EDGE_X, min(at.x, EDGE_X)), max(-EDGE_Y, min(at.y, EDGE_Y))


@system(clock=Clock.SIM)
def drop_things(timer: Res[Timer], tick: Tick) -> None:
    """A function of no components runs once. `Res` asks for a resource."""
    if timer.advance(tick):
        random = tick.random("drops")
        prefab = GEM if random.random() < 0.3 else ROCK
        at = Position(random.uniform(-EDGE_X, EDGE_X), -EDGE_Y - 40)
        prefab.spawn(tick.world, at, Velocity(random.uniform(-50, 50), random.uniform(150, 320)))


@system(clock=Clock.SIM)
def take_hits(score: Res[Score], tick: Tick) -> None:
    for hits in tick.read(Collisions):
        for thing in hits.b:  # `hits.a` is the player, since nothing else looks for touches
            if gem := tick.world.try_get(thing, Gem):
                score.points += gem.worth
                tick.time.freeze_for(0.04, label="gem")
            else:
                score.lives = max(0, score.lives - 1)
                tick.time.freeze_for(0.25, label="crash")  # a hit-stop, which ends by itself
                tick.send(Shake(10))
                tick.send(Flash(0xFF4040))
            tick.world.despawn(thing)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_score(score: Res[Score], tick: Tick) -> None:
    tick.canvas.text(f"Gems {score.points}   Lives {score.lives}", 24, 20, size=28, screen=True)
    bound = tick.app.input.bindings  # which the player may have changed
    keys = ", ".join(control_label(bound[way][0]) for way in ("left", "right", "up", "down"))
    hint = f"{keys} to move, Escape to pause, F3 to inspect"
    tick.canvas.text(hint, 24, 700, color=0x8A93A8, anchor="bottomleft", screen=True)
