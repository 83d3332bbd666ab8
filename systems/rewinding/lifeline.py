"""Recording the run while the ship has a rewind, and using it on a fatal hit."""

from components.combat import Health
from components.rewinding import Lifeline, LifelineUsed, Rewinding, TurnBack
from components.screens import RunPhase, Screen
from components.sectors import Sector, SectorStarted
from components.ship import Ship
from ecs import Clock, Rewound, Tick, World, system
from systems.effects.casts import casts, sustain
from systems.effects.triggers import trigger_on_ship
from systems.screens import phase_of


def rewindable_seconds(world: World) -> float:
    """How far back a fatal hit would take the run, or 0."""
    seconds = 0.0
    for _, (line,) in world.each(Lifeline):
        seconds = max(seconds, line.seconds)
    if seconds and world.resource(LifelineUsed).sector == world.resource(Sector).number:
        return 0.0
    return seconds


@system(clock=Clock.SIM)
def hold_lifelines(tick: Tick) -> None:
    """Clear the history when a sector starts, so no rewind leads into the previous one."""
    for cast in casts(tick, TurnBack):
        sustain(tick, cast, Lifeline(cast.action.seconds))
    if tick.read(SectorStarted):
        tick.scene.rewind.clear()
    if tick.read(Rewound):
        trigger_on_ship(tick, "trigger.rewind")


@system(clock=Clock.SIM)
def cheat_death(tick: Tick) -> None:
    world = tick.world
    for _, (_, health) in world.each(Ship, Health):
        if health.hull <= 0 and (seconds := rewindable_seconds(world)):
            duration = world.resource(Rewinding).duration
            if not tick.scene.rewind.back(seconds, duration=duration):
                tick.send(Rewound(0))  # the first step of a sector, or of a continued run
            world.resource(LifelineUsed).sector = world.resource(Sector).number
            health.hull = 1.0  # so that the rest of this step finds no wreck


@system(clock=Clock.SIM)
def record_past(tick: Tick) -> None:
    """Last in a step. A rewind neither starts from an open screen nor passes one."""
    world, rewind = tick.world, tick.scene.rewind
    if rewind.progress is not None:
        world.despawn_batch(world.gather(Screen).entities)
    elif not (seconds := rewindable_seconds(world)):
        rewind.stop()
        rewind.clear()
    elif phase_of(world) is RunPhase.PLAYING:
        rewind.record(seconds, every=world.resource(Rewinding).every)
    else:
        rewind.stop()
