from ecs import Animation, Body, Clock, Component, Position, Prefab, Sprite, Tick, Trigger
from ecs import Velocity, math, raycast, system

from .art import SHEET
from .hero import Hero


class Enemy(Component):
    hearts: int = 2


class Walker(Component):
    speed: float = -25.0


class Flyer(Component):
    sight: float = 90.0


SLIMY = Body(12, 10, gravity=900), Trigger(10, 6), Animation(SHEET["slime"])
SLIME = Prefab("slime", (Enemy(), Walker(), *SLIMY))
BAT = Prefab("bat", (Enemy(1), Flyer(), Body(10, 8), Trigger(radius=3), Animation(SHEET["bat"])))


@system(clock=Clock.SIM)
def patrol(me: Walker, at: Position, body: Body, go: Velocity, sprite: Sprite, tick: Tick) -> None:
    if body.on_floor:  # in the air, it has been knocked back
        ahead = at.x + math.copysign(7, me.speed)
        if body.on_wall or not raycast(tick.world, (ahead, at.y), (ahead, at.y + 24)):
            me.speed = -me.speed
        go.x, sprite.flip_x = me.speed, me.speed < 0


@system(clock=Clock.SIM)
def dive(me: Flyer, at: Position, go: Velocity, dt: float, tick: Tick) -> None:
    for _, (_, prey) in tick.world.each(Hero, Position):
        distance = math.hypot(prey.x - at.x, prey.y - at.y)
        pull = 55 / distance if 0 < distance < me.sight else 0
        go.x += ((prey.x - at.x) * pull - go.x) * 2 * dt
        go.y += ((prey.y - at.y) * pull - go.y) * 2 * dt
