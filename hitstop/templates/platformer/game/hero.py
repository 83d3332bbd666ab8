from ecs import Animation, Body, CameraTarget, Clock, Component, Entity, Prefab, Sprite, Tick
from ecs import Velocity, math, system

from .art import HOP, SHEET

RUN, GRIP, JUMP = 100, 900, 290
GRACE = 0.1  # how late after a ledge, or early before a landing, a jump still works


class Hero(Component):
    hearts: int = 3
    coins: int = 0


LOOK = Animation(SHEET["idle"]), Sprite(layer=1), CameraTarget(24, 32, smoothing=0.1)
HERO = Prefab("hero", (Hero(), Body(8, 14, gravity=900, max_fall=330), *LOOK))


@system(clock=Clock.SIM)
def run(_: Hero, hero: Entity, velocity: Velocity, sprite: Sprite, dt: float, tick: Tick) -> None:
    way = tick.input_for(hero).axis("left", "right")
    velocity.x += min(max(way * RUN - velocity.x, -GRIP * dt), GRIP * dt)
    if way:
        sprite.flip_x = way < 0


@system(clock=Clock.SIM)
def jump(_: Hero, hero: Entity, body: Body, velocity: Velocity, tick: Tick) -> None:
    keys = tick.input_for(hero)
    if body.air_time < GRACE and keys.pressed("jump", within=GRACE):
        velocity.y, body.air_time = -JUMP, math.inf
        tick.audio.play(HOP, clock=Clock.SIM, volume=0.4)
    elif not keys.held("jump"):  # so a tap is a short hop
        velocity.y = max(velocity.y, -JUMP / 2)


@system(clock=Clock.SIM)
def pose(_: Hero, body: Body, velocity: Velocity, animation: Animation) -> None:
    if animation.playing != "attack":
        on_foot, in_air = "run" if velocity.x else "idle", "jump" if velocity.y < 0 else "fall"
        animation.play(on_foot if body.on_floor else in_air)
