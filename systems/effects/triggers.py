"""Turns the game's events into the triggers that effects wait for."""

import numpy as np

from components.combat import HullHit, Hurt, Rammed, ShieldBroke, ShieldHit
from components.effect_rules import LastLevelTriggered, Triggered
from components.enemies import Killed
from components.experience import Experience
from components.sectors import SectorStarted
from components.ship import Ship
from components.weapons import Fired
from ecs import Clock, Position, Tick, system
from systems.ship.lookup import locate_ship

_OF_THE_SHIP = {
    ShieldHit: "trigger.shield_hit",
    ShieldBroke: "trigger.shield_break",
    HullHit: "trigger.hull_hit",
    Fired: "trigger.fire",
    SectorStarted: "trigger.sector_start",
}


@system(clock=Clock.SIM)
def trigger_by_ship(tick: Tick) -> None:
    for kind, trigger in _OF_THE_SHIP.items():
        for _ in tick.read(kind):
            trigger_on_ship(tick, trigger)
    heard = tick.world.resource(LastLevelTriggered)
    while heard.level < tick.world.resource(Experience).level:
        heard.level += 1
        trigger_on_ship(tick, "trigger.level_up")


@system(clock=Clock.SIM)
def trigger_by_enemies(tick: Tick) -> None:
    world = tick.world
    for killed in tick.read(Killed):
        tick.send(Triggered("trigger.kill", killed.enemies, killed.x, killed.y))
    for hurt in tick.read(Hurt):
        if hurt.is_hit:
            # Once for each, or blasts that set off blasts would multiply from step to step.
            rows = np.unique(hurt.target, return_index=True)[1]
            rows = rows[~world.has_batch(hurt.target[rows], Ship)]
            tick.send(Triggered("trigger.hit", hurt.target[rows], hurt.x[rows], hurt.y[rows]))
    for rammed in tick.read(Rammed):
        ran_into_ship = rammed.attacker[world.has_batch(rammed.target, Ship)]
        run_into = rammed.target[world.has_batch(rammed.attacker, Ship)]
        touched = np.union1d(ran_into_ship, run_into)
        touched = touched[world.has_batch(touched, Position)]
        at = world.read(touched, Position)
        tick.send(Triggered("trigger.ram", touched, at.x, at.y))


def trigger_on_ship(tick: Tick, trigger: str) -> None:
    tick.send(Triggered(trigger, *locate_ship(tick.world)))
