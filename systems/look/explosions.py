"""Explosions."""

from components.enemies import Killed
from components.look import Blast, Effects
from ecs import Clock, Tick, system
from systems.look.particles import emit


@system(clock=Clock.RAW)
def explode(tick: Tick) -> None:
    effects = tick.world.resource(Effects)
    for killed in tick.read(Killed):
        sizes = killed.radius / effects.explosion_radius
        emit(tick, effects.explosion, killed.x, killed.y, color=killed.color, size=sizes)
    for blast in tick.read(Blast):
        size = blast.radius / effects.explosion_radius
        emit(tick, effects.blast, blast.x, blast.y, color=blast.color, size=size)
