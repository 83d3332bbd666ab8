"""Traps that are kept once they have sprung, so that a trigger can be undone."""

import numpy as np

from components.enemies import Enemy, Summon
from components.sandbox import Disarmed, Sprung, UndoTrigger
from components.sectors import SectorStarted
from ecs import Clock, Position, Tick, World, system
from systems.sandbox.plans import Plan, WrongStateError
from systems.terrain.surroundings import surroundings_due
from systems.terrain.traps import spring_trap, traps_entered


@system(clock=Clock.SIM)
def spring_and_keep_traps(tick: Tick) -> None:
    """In place of `spring_traps`. With no `Position` a trap is unseen, and counts as spent."""
    world = tick.world
    if tick.read(SectorStarted):
        forget_sprung(world)
    if not surroundings_due(tick):
        return
    entered, disarmed = traps_entered(world), world.gather(Disarmed).entities
    world.remove_batch(np.setdiff1d(disarmed, entered), Disarmed)
    for trap in (each for each in entered if each not in disarmed):
        at, marks = world.get(trap, Position), spring_trap(tick, trap)
        spots = world.read(marks, Position)
        places = np.array(spots.x), np.array(spots.y)
        world.add(trap, Sprung(tick.time.steps, at.x, at.y, *places, marks.tolist()))
        world.remove(trap, Position)


@system(clock=Clock.SIM, run_if=lambda tick: bool(tick.read(Summon)))
def note_ambushers(tick: Tick) -> None:
    """Run it just after the summons, while a trap's enemies stand exactly on its spots."""
    enemies = tick.world.gather(Enemy, Position)
    places = enemies[Position].x + 1j * enemies[Position].y
    for _, (sprung,) in tick.world.each(Sprung):
        on_spots = enemies.entities[np.isin(places, sprung.spots_x + 1j * sprung.spots_y)]
        sprung.brought = sorted({*sprung.brought, *on_spots.tolist()})


def forget_sprung(world: World) -> None:
    world.despawn_batch(world.gather(Sprung).entities)


def undo_trigger(world: World, _: UndoTrigger) -> Plan:
    """Its enemies do not count as kills."""
    every = [(sprung.step, trap, sprung) for trap, (sprung,) in world.each(Sprung)]
    if not every:
        raise WrongStateError("no trap nearby has sprung")
    trap, sprung = max(every)[1:]

    def act(_: Tick) -> list[int]:
        world.despawn_batch([each for each in sprung.brought if world.exists(each)])
        world.remove(trap, Sprung)
        world.add(trap, Position(sprung.x, sprung.y))
        world.add(trap, Disarmed())
        return [trap]

    return Plan(f"undid the trigger of trap {trap}", act)
