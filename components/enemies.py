"""Enemies, and the behaviours that they are put together from."""

from dataclasses import dataclass
from enum import IntEnum

from ecs import Array, Component, Floats, Ids, NonNegative, Prefab, Ref


class Enemy(Component):
    """`xp` is what it drops, and `color` is that of its explosion."""

    xp: NonNegative
    color: int = 0xFFFFFF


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
