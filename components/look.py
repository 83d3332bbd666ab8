"""How the world looks: settings first, then state. None of it is simulation."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta, Struct

from components.ranges import Amount, Color, Count, Positive, Share
from ecs import Array, Component, Floats, Ids, Image, ParticlePool, Ribbon, presentation, stored_as

DAMAGE_NUMBER = np.dtype(
    [("target", "i8"), ("age", "f8"), ("x", "f8"), ("y", "f8"), ("amount", "f8"), ("color", "i8")]
)


@stored_as("components.look.Look")
@presentation
class Look(Struct, frozen=True, kw_only=True):
    """The base of cosmetic settings, which no digest covers."""


@stored_as("components.look.Palette")
class Palette(Look, frozen=True, kw_only=True):
    space: Color
    panel: Color
    edge: Color
    text: Color
    faint: Color
    accent: Color
    hull: Color
    shield: Color
    xp: Color
    streak: Color
    danger: Color


@stored_as("components.look.CameraLook")
class CameraLook(Look, frozen=True, kw_only=True):
    """Each `_shake` is in world units, and loses `settle` of them a second."""

    zoom: Annotated[float, Meta(ge=0.1, le=10)]
    shield_shake: Amount
    hull_shake: Amount
    break_shake: Amount
    kill_shake: Amount
    blast_shake: Amount
    settle: Positive
    frequency: Amount
    hull_flash: Share
    flash_time: Positive


@stored_as("components.look.PoolLook")
class PoolLook(Look, frozen=True, kw_only=True):
    """Particles that share a picture. A `streak` points the way that it flies."""

    name: str
    image: Image
    capacity: Annotated[int, Meta(ge=1, le=100_000)]
    layer: int
    drag: Amount = 0.0
    streak: bool = False


@stored_as("components.look.Burst")
class Burst(Look, frozen=True, kw_only=True):
    """`count` particles over an arc of `spread` degrees. With no `color`, they take their cause's.

    Each starts `offset` out, with between `least` and all of the `speed` and the `life`. It
    tumbles at up to `spin` radians a second, either way.
    """

    pool: PoolLook
    life: Positive
    count: Annotated[int, Meta(ge=1, le=1000)] = 1
    offset: Amount = 0.0
    speed: Amount = 0.0
    spread: Amount = 360.0
    spin: Amount = 0.0
    least: Annotated[float, Meta(gt=0, le=1)] = 1.0
    scale: Amount = 1.0
    end_scale: Amount | None = None
    opacity: Share = 1.0
    color: Color | None = None


Bursts: TypeAlias = tuple[Burst, ...]


@stored_as("components.look.Effects")
class Effects(Look, frozen=True, kw_only=True):
    """An `explosion` or a `blast` is written for `explosion_radius`, and scaled to others."""

    explosion_radius: Positive
    explosion: Bursts
    blast: Bursts
    hit: Bursts
    shield_break: Bursts
    muzzle: Bursts
    exhaust: Bursts


@stored_as("components.look.ShipLook")
class ShipLook(Look, frozen=True, kw_only=True):
    """`nozzle` is how far behind the centre the flame starts. Rates are per second.

    A volley kicks the picture back by `recoil`. A move of `longest_move` in a frame cuts the trail.
    """

    nozzle: Amount
    exhaust_rate: Amount
    trail_time: Positive
    trail_scale: Amount
    trail_color: Color
    longest_move: Positive
    recoil: Amount
    recoil_time: Positive
    flicker: Share
    flicker_rate: Amount
    shimmer_time: Positive
    blink_rate: Amount
    blink_opacity: Share


@stored_as("components.look.HitLook")
class HitLook(Look, frozen=True, kw_only=True):
    """Flashes, and damage numbers that start `number_lift` above a hit and `number_rise` more.

    Hits on one target, each within `number_merge` seconds of the last, add up in one number. The
    last `most_squashed` hulls to be hit lose `squash` of their length. After a flash a hull has
    no other for `flash_rest`, so one under steady fire can still be seen.
    """

    flash_time: Positive
    flash_rest: Amount
    most_flashes: Count
    squash: Share
    most_squashed: Count
    most_numbers: Count
    number_life: Positive
    number_size: Positive
    number_lift: Amount
    number_rise: Amount
    number_merge: Amount


@stored_as("components.look.Particles")
@presentation
@dataclass(slots=True)
class Particles:
    """A resource: a pool for each look that has been used."""

    pools: dict[PoolLook, ParticlePool] = field(default_factory=dict)


@stored_as("components.look.Exhaust")
@presentation
@dataclass(slots=True)
class Exhaust:
    """A resource: the fraction of a puff that is owed, and the engine's trail."""

    owed: float = 0.0
    trail: Ribbon | None = None


@stored_as("components.look.Recoil")
@presentation
@dataclass(slots=True)
class Recoil:
    """A resource: the ship last fired toward `angle`, and its kick has `left` seconds to go."""

    angle: float = 0.0
    left: float = 0.0


@stored_as("components.look.Spin")
@presentation
class Spin(Component):
    """Turns its entity's picture, at `rate` radians a second."""

    rate: float


@stored_as("components.look.Flashes")
@presentation
@dataclass(slots=True)
class Flashes:
    """A resource: the entities that were just hit, and the seconds `left`, below 0 in a rest."""

    entities: Ids = field(default_factory=lambda: np.empty(0, np.int64))
    left: Floats = field(default_factory=lambda: np.empty(0))


@stored_as("components.look.DamageNumbers")
@presentation
@dataclass(slots=True)
class DamageNumbers:
    """A resource: a record for each number on show, oldest first."""

    rows: Array = field(default_factory=lambda: np.empty(0, DAMAGE_NUMBER))


@stored_as("components.look.ShieldFlare")
@presentation
@dataclass(slots=True)
class ShieldFlare:
    """A resource: the seconds left of the shield's shimmer."""

    shimmer: float = 0.0


@stored_as("components.look.Blast")
@dataclass(frozen=True, slots=True)
class Blast:
    """An event: an explosion that is only for show."""

    x: float
    y: float
    radius: float
    color: int
