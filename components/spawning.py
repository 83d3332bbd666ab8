"""The spawner, and the director that paces it."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from components.ranges import Amount, Count, Distance, Multiplier, Positive, Share
from ecs import stored_as

Headcount: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
Rate: TypeAlias = Annotated[float, Meta(ge=0, le=100_000)]


@stored_as("components.spawning.Spawner")
class Spawner(Struct, frozen=True, kw_only=True):
    """Enemies arrive `distance` away, and come round again if left `leash` behind.

    It acts on one step in `every`. Minutes are the sector's, but for the chance of an elite.
    """

    every: Annotated[int, Meta(ge=1, le=600)]
    rate: Rate
    rate_per_minute: Rate
    hull_per_minute: Multiplier
    elite_chance_per_minute: Amount
    most_elites: Count
    first_wave: Amount
    wave_period: Positive
    wave_size: Headcount
    wave_growth: Headcount
    most: Headcount
    distance: Distance
    depth: Distance
    leash: Positive
    ahead_share: Share
    ahead_arc: Annotated[float, Meta(ge=0, le=360)]


@stored_as("components.spawning.SpawnerState")
@dataclass(slots=True)
class SpawnerState:
    """A resource: the enemies that are owed, and the waves sent so far in this sector."""

    owed: float = 0.0
    waves: int = 0


@stored_as("components.spawning.Director")
class Director(Struct, frozen=True, kw_only=True):
    """Scales the spawner from `least` to `most`, taking about `response` seconds to change.

    It presses once kills pass `keeping_up` of arrivals, over the last `memory` seconds or so. It
    relents as the share of hull and shield that is left falls from `healthy` to `desperate`.
    """

    least: Multiplier
    most: Multiplier
    response: Positive
    memory: Positive
    keeping_up: Annotated[float, Meta(ge=0, lt=1)]
    healthy: Share
    desperate: Share

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise ValueError("least must not be over most")
        if self.desperate >= self.healthy:
            raise ValueError("desperate must be under healthy")


@stored_as("components.spawning.Pacing")
@dataclass(slots=True)
class Pacing:
    """A resource: the director's `pressure` on the spawner, and its fading tallies.

    `calm` multiplies the spawner too, and is under 1 near a lit hub.
    """

    pressure: float = 1.0
    calm: float = 1.0
    kills: float = 0.0
    arrivals: float = 0.0
