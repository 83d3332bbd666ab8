"""Shield recharge, hull regeneration and the end of invulnerability."""

from functools import partial

import numpy as np

from components.combat import Health, Invulnerable, Shield
from components.enemies import Regenerating
from ecs import Clock, Component, Ids, Scene, Tick, World, system
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def recharge_shields(shield: Shield, dt: float) -> None:
    """After a delay with no damage, a shield recharges. A broken one comes back full."""
    shield.quiet += dt
    overdue = shield.quiet - shield.regen_delay
    if shield.charge > 0:
        charging = min(overdue, dt) if overdue > ROUNDING else 0.0
        gained = shield.regen_rate * shield.dent_share * charging
        shield.charge = min(shield.charge + gained, shield.maximum)
    elif overdue >= shield.fill_time - ROUNDING:
        shield.charge = shield.maximum


@system(clock=Clock.SIM)
def regenerate_hulls(health: Health, regenerating: Regenerating, dt: float) -> None:
    health.hull = min(health.hull + health.maximum * regenerating.share * dt, health.maximum)


def _make_vulnerable(tick: Tick, ids: Ids) -> None:
    tick.world.remove_batch(ids, Invulnerable)


@system(clock=Clock.SIM, then=_make_vulnerable)
def end_invulnerability(invulnerable: Invulnerable, dt: float) -> bool:
    invulnerable.left -= dt
    return invulnerable.left <= ROUNDING


def start_bars_full(scene: Scene) -> None:
    """A definition then needs only `hull` or `charge`, and a patch to that is the whole change."""
    world = scene.world
    world.on_add(Health, partial(_raise_maximum, world, Health, "hull"))
    world.on_add(Shield, partial(_raise_maximum, world, Shield, "charge"))


def _raise_maximum(world: World, bar: type[Component], level: str, ids: Ids) -> None:
    values = world.read(ids, bar)
    world.write(ids, bar, maximum=np.maximum(values.maximum, getattr(values, level)))
