"""The ship's multipliers, and the modifiers that they and time scales are derived from."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from components.ranges import Share
from ecs import Component, Floats, Ids, NonNegative, stored_as
from ecs.i18n import Translatable


@stored_as("components.stats.Stats")
class Stats(Component):
    """The ship's multipliers. They are derived, so send a `Boost` to change one."""

    damage: NonNegative = 1.0
    fire_rate: NonNegative = 1.0
    speed: NonNegative = 1.0
    magnet: NonNegative = 1.0
    xp: NonNegative = 1.0
    area: NonNegative = 1.0


@stored_as("components.stats.StatDef")
class StatDef(Struct, frozen=True, kw_only=True):
    """A stat that a mod adds. It is `base` plus its boosts, from `floor` up to `ceiling`."""

    name: str
    title: Translatable
    base: float = 1.0
    floor: float = 0.0
    ceiling: float = 1e6

    def __post_init__(self) -> None:
        if not self.floor <= self.base <= self.ceiling:
            raise ValueError("base must be from floor to ceiling")


@stored_as("components.stats.StatLimits")
class StatLimits(Struct, frozen=True, kw_only=True):
    """No sum of modifiers takes one of the `Stats` past these."""

    floor: Share
    ceiling: Annotated[float, Meta(ge=1)]


@stored_as("components.stats.Modifier")
@dataclass(slots=True)
class Modifier:
    """While its entity lives, adds to a stat, or to "hull", "shield" or "armour".

    Whole `billionths` sum to the same in any order, as floats would not. A `factor` multiplies
    the whole sum.
    """

    stat: str
    billionths: int
    factor: float = 1.0


@stored_as("components.stats.Permanent")
class Permanent(Component):
    """Its `Modifier` is the sum of all that a stat has gained for good."""


@stored_as("components.stats.Baseline")
@dataclass(slots=True)
class Baseline:
    """On the ship: what each modified value was before its first modifier."""

    values: dict[str, float] = field(default_factory=dict)


@stored_as("components.stats.Slowing")
@dataclass(slots=True)
class Slowing:
    """While its entity lives, multiplies each target's `TimeScale` by its `factor`."""

    target: Ids
    factor: Floats


@stored_as("components.stats.Slowed")
@dataclass(slots=True)
class Slowed:
    """A resource: those who are slowed, and the `TimeScale` that each has when it is not."""

    target: Ids = field(default_factory=lambda: np.empty(0, np.int64))
    usual: Floats = field(default_factory=lambda: np.empty(0))


@stored_as("components.stats.Expiry")
@dataclass(slots=True)
class Expiry:
    """Its entity is despawned `at` this time on the scene's clock."""

    at: float


@stored_as("components.stats.Outdated")
@dataclass(slots=True)
class DirtyFlags:
    """A resource: whether a `Modifier` or a `Slowing` was added or removed since the last sum."""

    stats: bool = False
    time_scales: bool = False
