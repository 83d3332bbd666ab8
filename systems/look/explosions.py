"""The ends of enemies, and of the ship."""

from components.enemies import Killed
from components.look import Blast, Effects, Wreck, WreckLook
from components.run import DeathScreen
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


@system(clock=Clock.RAW)
def break_up_wreck(tick: Tick) -> None:
    """Set off each of the wreck's blasts when its time comes."""
    wreck = tick.world.resource(Wreck)
    for _, (death,) in tick.world.each(DeathScreen):
        before, wreck.age = wreck.age, wreck.age + tick.dt
        for blast in tick.world.resource(WreckLook).blasts:
            if before <= blast.at < wreck.age:
                tick.send(Blast(death.x + blast.x, death.y + blast.y, blast.radius, blast.color))
        return
    wreck.age = 0.0
