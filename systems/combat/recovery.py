"""Shield recharge, hull regeneration and the end of invulnerability."""

from functools import partial

import numpy as np

from components.combat import Health, Invulnerable, Shield
from components.enemies import Regenerating
from ecs import Clock, Component, Ids, Scene, Tick, World, countdown, system
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def recharge_shields(tick: Tick) -> None:
    """After a delay with no damage, a shield recharges. A broken one comes back full."""
    for batch in tick.batches(Shield):
        shield = batch[Shield]
        shield.quiet += batch.dt
        overdue = shield.quiet - shield.regen_delay
        charging = np.where(overdue > ROUNDING, np.minimum(overdue, batch.dt), 0.0)
        dented = shield.charge + shield.regen_rate * shield.dent_share * charging
        broken = shield.maximum * (overdue >= shield.fill_time - ROUNDING)
        shield.charge = np.where(shield.charge > 0, np.minimum(dented, shield.maximum), broken)


@system(clock=Clock.SIM)
def regenerate_hulls(tick: Tick) -> None:
    for batch in tick.batches(Regenerating, Health):
        health = batch[Health]
        mended = health.hull + health.maximum * batch[Regenerating].share * batch.dt
        health.hull = np.minimum(mended, health.maximum)


@system(clock=Clock.SIM)
def end_invulnerability(tick: Tick) -> None:
    for batch in tick.batches(Invulnerable):
        left = batch[Invulnerable].left
        countdown(left, batch.dt)
        tick.world.remove_batch(batch.entities[left <= 0], Invulnerable)


def start_bars_full(scene: Scene) -> None:
    """A definition then needs only `hull` or `charge`, and a patch to that is the whole change."""
    world = scene.world
    world.on_add(Health, partial(_raise_maximum, world, Health, "hull"))
    world.on_add(Shield, partial(_raise_maximum, world, Shield, "charge"))


def _raise_maximum(world: World, bar: type[Component], level: str, ids: Ids) -> None:
    values = world.read(ids, bar)
    world.write(ids, bar, maximum=np.maximum(values.maximum, getattr(values, level)))
