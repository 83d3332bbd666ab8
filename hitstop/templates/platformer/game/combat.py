from ecs import Animation, Body, Clock, Component, Entity, Flash, Lifetime, LocalTransform
from ecs import Position, Shake, Sprite, Tick, Trigger, TriggerEntered, Velocity
from ecs import math, system

from .art import CLANG, SHEET
from .enemies import Enemy
from .hero import Hero


class Sword(Component):
    owner: Entity


@system(clock=Clock.SIM)
def swing(_: Hero, hero: Entity, animation: Animation, tick: Tick) -> None:
    if not tick.world.count(Sword) and tick.input_for(hero).pressed("attack", within=0.15):
        animation.play("attack", restart=True)
        blade = Trigger(22, 22), Lifetime(0.2), Animation(SHEET["slash"]), Sprite(layer=2)
        tick.world.spawn(Sword(hero), LocalTransform(x=12), *blade, parent=hero)


@system(clock=Clock.SIM)
def land_hits(tick: Tick) -> None:
    world = tick.world
    for entered in tick.read(TriggerEntered):
        for sword, enemy in entered.pairs(world, Sword, Enemy):
            strike(tick, world.get(sword, Sword).owner, enemy)
            world.get(enemy, Enemy).hearts -= 1
            if world.get(enemy, Enemy).hearts <= 0:
                world.remove(enemy, Enemy)
                world.add(enemy, Lifetime(0.2))
        for enemy, hero in entered.pairs(world, Enemy, Hero):
            strike(tick, enemy, hero)
            tick.send(Flash(0xE5484D))
            world.get(hero, Hero).hearts -= 1


def strike(tick: Tick, attacker: int, victim: int) -> None:
    """Both stop dead for a moment while the world goes on, and then they fly apart."""
    world = tick.world
    away = math.copysign(1, world.get(victim, Position).x - world.get(attacker, Position).x)
    world.add(victim, Velocity(130 * away, -130))
    world.get(attacker, Velocity).x = -70 * away
    world.get(victim, Body).on_floor = False
    tick.time.freeze_entity_for(attacker, 0.08)
    tick.time.freeze_entity_for(victim, 0.12)
    tick.send(Shake(3))
    tick.audio.play(CLANG, clock=Clock.SIM)
