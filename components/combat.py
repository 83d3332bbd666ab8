"""Hulls, shields and what harms them."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from components.causes import Causes
from components.event_columns import event_columns
from components.ranges import Amount
from ecs import Array, Component, Floats, Ids, Mask, NonNegative, Timer, stored_as


@stored_as("components.combat.Side")
class Side(IntEnum):
    """Whose side something is on, as a bit of a collider's `layer` or `hits`."""

    SHIP = 1
    ENEMY = 2


@stored_as("components.combat.Health")
class Health(Component):
    """What can be harmed, and has `hull` left. `maximum` starts at that, unless it is more."""

    hull: NonNegative
    maximum: NonNegative = 0.0


@stored_as("components.combat.Shield")
class Shield(Component):
    """Takes hits before the hull. `maximum` starts at `charge`, unless it is given as more.

    `quiet` is the time since any damage. From `regen_delay` on, a dented shield gains
    `regen_rate * dent_share` a second, and a broken one is full again after `fill_time`.
    """

    charge: NonNegative
    regen_delay: NonNegative
    regen_rate: NonNegative
    dent_share: NonNegative
    fill_time: NonNegative
    maximum: NonNegative = 0.0
    quiet: NonNegative = 0.0


@stored_as("components.combat.Armour")
class Armour(Component):
    """Takes `amount` off every hit, but always lets `least_share` of it through."""

    amount: NonNegative = 0.0
    least_share: NonNegative = 0.0


@stored_as("components.combat.Invulnerable")
class Invulnerable(Component):
    """Takes no damage for `left` seconds."""

    left: float


@stored_as("components.combat.Immortal")
class Immortal(Component):
    """Is hit like any other, but its hull never drops."""


@stored_as("components.combat.Bullet")
class Bullet(Component):
    """Does `damage` to what it hits, and is spent after passing through `pierce` targets."""

    damage: NonNegative = 0.0
    pierce: int = 0
    has_pierced: bool = False


@stored_as("components.combat.Homing")
class Homing(Component):
    """After `delay`, turns toward the nearest enemy within `reach`, in radians a second."""

    turn_rate: NonNegative
    reach: NonNegative
    delay: float = 0.0


@stored_as("components.combat.Contact")
class Contact(Component):
    """Harms what it touches, at most once every `period`."""

    damage: NonNegative
    period: NonNegative
    cooldown: float = 0.0


@stored_as("components.combat.Damage")
@dataclass(slots=True)
class Damage:
    """An event that asks for harm.

    Harm that is `lingering`, such as a burn, is no hit: it passes armour and starts no hit-stop.
    A `drain` is the same, but takes shield only. `cause` names who is behind it, for the results.
    """

    target: Ids
    amount: Floats
    drain: bool = False
    lingering: bool = False
    cause: Causes = ""

    def __init__(
        self,
        target: ArrayLike,
        amount: ArrayLike,
        *,
        drain: bool = False,
        lingering: bool = False,
        cause: ArrayLike = "",
    ) -> None:
        self.target, self.amount = event_columns(self, target=target, amount=amount)
        self.drain, self.lingering = drain, lingering
        self.cause = cause if isinstance(cause, str) else _names(cause, len(self.target))
        if len(self.amount) and self.amount[self.amount.argmin()] < 0:
            raise ValueError("Damage.amount must be at least 0")

    @property
    def is_hit(self) -> bool:
        return not (self.drain or self.lingering)


def _names(cause: ArrayLike, rows: int) -> Array:
    names = np.array(cause)
    if names.shape != (rows,) or (rows and names.dtype.kind != "U"):
        raise TypeError(f"Damage.cause must be a name, or one for each of {rows} rows: {cause!r}")
    return names


@stored_as("components.combat.Hurt")
@dataclass(frozen=True, slots=True)
class Hurt:
    """An event with a row for each harm that landed, at its target's `x, y`.

    `shield` is what the shield took, and `hull` what was dealt to the hull, even past its last.
    `overkill` is the part that was past it, and `cause` is that of the `Damage`.
    """

    target: Ids
    shield: Floats
    hull: Floats
    broke: Mask
    x: Floats
    y: Floats
    is_hit: bool = True
    overkill: Floats | float = 0.0
    cause: Causes = ""


@stored_as("components.combat.ShieldHit")
@dataclass(frozen=True, slots=True)
class ShieldHit:
    """An event: the ship's shield `absorbed` this much of the hits of one `Damage`."""

    absorbed: float


@stored_as("components.combat.ShieldBroke")
@dataclass(frozen=True, slots=True)
class ShieldBroke:
    """An event: the ship's shield is down."""


@stored_as("components.combat.HullHit")
@dataclass(frozen=True, slots=True)
class HullHit:
    """An event: the hits of one `Damage` took this much from the ship's hull."""

    lost: float


@stored_as("components.combat.Rammed")
@dataclass(frozen=True, slots=True)
class Rammed:
    """An event: each `attacker` did its contact damage to its `target`."""

    attacker: Ids
    target: Ids


@stored_as("components.combat.Jolt")
@dataclass(frozen=True, slots=True)
class Jolt:
    """An event that asks for a hit-stop."""

    duration: float
    label: str


@stored_as("components.combat.HitStopGuard")
@dataclass(slots=True)
class HitStopGuard:
    """A resource. While its timer runs, shield and hull hits start no hit-stop."""

    timer: Timer | None = None


@stored_as("components.combat.HitStops")
class HitStops(Struct, frozen=True, kw_only=True):
    """A hit freezes for its base time, plus its extra times the share of the bar it took."""

    shield_base: Amount
    shield_extra: Amount
    hull_base: Amount
    hull_extra: Amount
    shield_break: Amount
    guard: Amount
