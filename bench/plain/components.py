"""The game's components as slotted dataclasses, under the same names."""

from dataclasses import dataclass
from typing import Any, TypeAlias

Blueprint: TypeAlias = dict[type, tuple[Any, ...]]
"""The arguments for each component of a new entity."""

APPROACH, WIND_UP, LUNGE, RECOVER = range(4)


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


@dataclass(slots=True)
class Collider:
    radius: float
    layer: int
    hits: int


@dataclass(slots=True)
class Sprite:
    image: object
    angle: float
    scale: float
    tint: int
    opacity: float
    layer: int
    blend: int
    last_x: float
    last_y: float
    last_angle: float


@dataclass(slots=True)
class Lifetime:
    left: float


@dataclass(slots=True)
class Health:
    hull: float


@dataclass(slots=True)
class Bullet:
    damage: float
    pierce: int
    has_pierced: bool


@dataclass(slots=True)
class Contact:
    damage: float
    period: float
    cooldown: float


@dataclass(slots=True)
class Enemy:
    xp: float
    might: float
    haste: float
    pace: float
    room: float
    far: bool


@dataclass(slots=True)
class EnemyShot:
    ramp: float
    fizzle: float
    least: float
    age: float
    vigour: float


@dataclass(slots=True)
class Chase:
    speed: float
    agility: float
    keep: float


@dataclass(slots=True)
class Charger:
    reach: float
    wind_up: float
    lunge_speed: float
    lunge_time: float
    recovery: float
    slam_damage: float
    state: int
    left: float
    aim: float


@dataclass(slots=True)
class Shooter:
    bullet: Blueprint
    bullet_speed: float
    reach: float
    period: float
    cooldown: float


@dataclass(slots=True)
class FacesForward:
    """Its sprite points the way it is going."""


@dataclass(slots=True)
class Ship:
    """What the enemies are after."""


@dataclass(slots=True)
class Stats:
    speed: float
    magnet: float
    xp: float


@dataclass(slots=True)
class XpOrb:
    value: float
    drawn_in: bool
