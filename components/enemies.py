"""Enemies, and the behaviours that they are put together from."""

from dataclasses import dataclass
from enum import IntEnum

from msgspec import Struct

from components.ranges import Amount, Count, Positive, Share
from ecs import Array, Component, Floats, Ids, NonNegative, Prefab, Ref


class Enemy(Component):
    """`xp` is what it drops, and `color` is that of its explosion.

    Its behaviours multiply their damage by `might`, and their rate of attack by `haste`.
    """

    xp: NonNegative
    color: int = 0xFFFFFF
    might: NonNegative = 1.0
    haste: NonNegative = 1.0


class Spawns(Component):
    """How the spawner picks an enemy or an affix: by `weight`, from `after` seconds on."""

    weight: NonNegative
    after: NonNegative = 0.0


class Elite(Component):
    """An enemy with an affix, outlined in `color`. `hull` and `xp` multiply its own."""

    hull: NonNegative = 1.0
    xp: NonNegative = 1.0
    color: int = 0xFFFFFF


class Regenerating(Component):
    """Mends `share` of its whole hull a second."""

    share: NonNegative


class Chase(Component):
    """Flies at the ship until `keep` away. `agility` is how fast it changes course."""

    speed: NonNegative
    agility: NonNegative
    keep: NonNegative = 0.0


class ChargerState(IntEnum):
    APPROACH = 0
    WIND_UP = 1
    LUNGE = 2
    RECOVER = 3


class Charger(Component):
    """Within `reach` it locks its `aim`, winds up and lunges. A lunge that lands is a slam."""

    reach: NonNegative
    wind_up: NonNegative
    lunge_speed: NonNegative
    lunge_time: NonNegative
    recovery: NonNegative
    slam_damage: NonNegative
    slam_freeze: NonNegative
    state: ChargerState = ChargerState.APPROACH
    left: float = 0.0
    aim: float = 0.0


class Shooter(Component):
    """Fires a `bullet` at the ship every `period` while it is within `reach`."""

    bullet: Ref[Prefab]
    bullet_speed: NonNegative
    reach: NonNegative
    period: NonNegative
    cooldown: float = 0.0


class FacesForward(Component):
    """Its sprite points the way it is going."""


@dataclass(frozen=True, slots=True)
class Killed:
    """An event: the enemies destroyed in one step, which no longer exist."""

    enemies: Ids
    x: Floats
    y: Floats
    radius: Floats
    xp: Floats
    color: Array


@dataclass(slots=True)
class SpawnerState:
    """A resource: the fraction of an enemy that is owed, and the waves sent so far."""

    owed: float = 0.0
    waves: int = 0


class Anchored(Component):
    """An enemy that the crowd does not push and the spawner does not recall."""


@dataclass(frozen=True, slots=True)
class Summon:
    """An event that asks for an `enemy` at each `x, y`, as hard as the run now is."""

    enemy: Prefab
    x: Floats
    y: Floats


class Spawner(Struct, frozen=True, kw_only=True):
    """Enemies arrive `distance` away, and come round again if left `leash` behind."""

    rate: Amount
    rate_per_minute: Amount
    hull_per_minute: Amount
    elite_chance_per_minute: Amount
    first_wave: Amount
    wave_period: Positive
    wave_size: Count
    wave_growth: Count
    most: Count
    distance: Positive
    depth: Amount
    leash: Positive
    ahead_share: Share
    ahead_arc: Amount


class Crowding(Struct, frozen=True, kw_only=True):
    """Enemies undo their overlap with up to `neighbours` others, `stiffness` times a second."""

    stiffness: Amount
    neighbours: Count
