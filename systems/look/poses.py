"""What moves a picture without moving its entity: spin, squash and recoil."""

import cmath
import math

import numpy as np

from components.combat import Health
from components.look import Flashes, HitLook, Recoil, ShipLook, Spin
from components.ship import Ship
from components.weapons import Fired
from ecs import Clock, Phase, Sprite, Tick, system


@system(clock=Clock.SIM, phase=Phase.UPDATE)
def spin_sprites(tick: Tick) -> None:
    for batch in tick.batches(Spin, Sprite):
        sprite = batch[Sprite]
        sprite.angle[:] = (sprite.angle + batch[Spin].rate * batch.dt) % math.tau
        sprite.last_angle[:] = sprite.angle


@system(clock=Clock.RAW)
def squash_struck(tick: Tick) -> None:
    """A hull that is hit is flattened, and springs back while its flash fades."""
    world = tick.world
    look, flashes = world.resource(HitLook), world.resource(Flashes)
    for batch in tick.batches(Sprite, Health):
        batch[Sprite].stretch[:] = 1
    if len(struck := flashes.entities[: look.most_squashed]):
        (rows,) = world.has_batch(struck, Sprite).nonzero()
        left = np.maximum(flashes.left[rows], 0) / look.flash_time
        world.write(struck[rows], Sprite, stretch=1 - look.squash * left)


@system(clock=Clock.SIM, phase=Phase.UPDATE)
def recoil_ship(tick: Tick) -> None:
    """Each volley kicks the ship's picture back, and it slides home on the ship's own time."""
    look, recoil = tick.world.resource(ShipLook), tick.world.resource(Recoil)
    volleys = tick.read(Fired)
    for ship, (_, sprite) in tick.world.each(Ship, Sprite):
        recoil.left = max(recoil.left - tick.dt_for(ship), 0.0)
        if volleys:
            recoil.left, recoil.angle = look.recoil_time, volleys[-1].angle
        kick = cmath.rect(-look.recoil * (recoil.left / look.recoil_time) ** 2, recoil.angle)
        sprite.shift_x, sprite.shift_y = kick.real, kick.imag
