"""A pilot that decides once a step, from simulation state alone."""

import math

import numpy as np

from components.combat import Bullet, Contact
from components.enemies import Enemy
from components.experience import XpOrb
from components.ship import Autopilot, Controls, Piloting
from ecs import Clock, Collider, Position, Tick, World, system
from systems.geometry import toward


@system(clock=Clock.SIM)
def fly_autopilot(tick: Tick) -> None:
    """Shy away from what can harm the ship, and otherwise go for orbs, then for enemies."""
    world, piloting = tick.world, tick.world.resource(Piloting)
    for _, (_, controls, ship, body) in world.each(Autopilot, Controls, Position, Collider):
        away_x, away_y = _alarm(world, ship, body.layer, piloting.caution)
        to_orb = _to_nearest(world, ship, XpOrb)
        wish_x, wish_y = to_orb or _to_nearest(world, ship, Enemy) or (0.0, 0.0)
        pull = piloting.greed if to_orb else piloting.hunger
        # Backing straight off is no escape from a bullet or a lunge, so it also slides sideways.
        x = piloting.fear * (away_x - piloting.swerve * away_y) + pull * wish_x
        y = piloting.fear * (away_y + piloting.swerve * away_x) + pull * wish_y
        length = max(math.hypot(x, y), 1.0)
        controls.x, controls.y = x / length, y / length


def _alarm(world: World, ship: Position, layer: int, caution: float) -> tuple[float, float]:
    """The way out from among nearby threats, longer the closer they are."""
    x = y = 0.0
    for threat in (Contact, Bullet):
        for batch in world.batches(threat, Position, Collider):
            harmful = batch[Collider].hits & layer
            if np.count_nonzero(harmful):
                unit_x, unit_y, distance = toward(ship, batch[Position])
                alarm = np.maximum(1 - distance / caution, 0) ** 2 * (harmful != 0)
                x += float((unit_x * alarm).sum())
                y += float((unit_y * alarm).sum())
    return x, y


def _to_nearest(world: World, ship: Position, kind: type) -> tuple[float, float] | None:
    others = world.gather(kind, Position)
    if not len(others):
        return None
    unit_x, unit_y, distance = toward(ship, others[Position])
    nearest = distance.argmin()
    return -float(unit_x[nearest]), -float(unit_y[nearest])
