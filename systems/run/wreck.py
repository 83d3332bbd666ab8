"""The ship breaking up."""

from components.look import Blast
from components.run import DeathScreen
from components.run_look import Wreck, WreckLook
from ecs import Clock, Tick, system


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
