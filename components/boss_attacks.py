"""A boss's attacks. Each is a child of the boss, with an `Attack` and one or more shapes.

Angles here are in degrees.
"""

from dataclasses import dataclass
from typing import Annotated

from components.ranges import AN_ENEMY, Color
from ecs import Component, Entity, NonNegative, Prefab, Ref, stored_as

# Of whatever one shot makes, so that a slip in a definition cannot hang the game.
MOST_AT_ONCE = 256


@stored_as("components.boss_attacks.Attack")
class Attack(Component):
    """After `cooldown`, fires `shots` times, `gap` apart, then rests for `rest` and starts again.

    The boss stands still for `root` seconds after each shot. `fired` counts them all.
    """

    rest: NonNegative
    cooldown: float = 1.0
    shots: int = 1
    gap: NonNegative = 0.0
    root: NonNegative = 0.0
    fired: int = 0


@stored_as("components.boss_attacks.AttackDue")
@dataclass(frozen=True, slots=True)
class AttackDue:
    """An event: this `attack` fires from `x, y`, having fired `number` times before.

    `aim` is the way to the ship, in radians, `might` multiplies the damage, and `cause` names
    the boss.
    """

    attack: Entity
    number: int
    x: float
    y: float
    aim: float
    ship_x: float
    ship_y: float
    might: float
    cause: str = ""


@stored_as("components.boss_attacks.Volley")
class Volley(Component):
    """A fan of `count` bullets, `spread` apart, aimed at the ship."""

    bullet: Ref[Prefab]
    speed: NonNegative
    count: int = 1
    spread: float = 0.0


@stored_as("components.boss_attacks.Spiral")
class Spiral(Component):
    """A bullet along each of `arms` even spokes, which `turn` from one shot to the next."""

    bullet: Ref[Prefab]
    speed: NonNegative
    arms: int
    turn: float


@stored_as("components.boss_attacks.Slam")
class Slam(Component):
    """`count` strikes from the boss, evenly round from the one at the ship, forecast for `delay`.

    Each is a cone of `arc`, or a line if it has a `width`.
    """

    reach: NonNegative
    damage: NonNegative
    delay: NonNegative
    arc: NonNegative = 360.0
    width: NonNegative = 0.0
    count: int = 1
    shove: NonNegative = 0.0
    color: Color = 0xFFFFFF


@stored_as("components.boss_attacks.Brood")
class Brood(Component):
    """Summons `count` of an `enemy` in a ring `distance` out, until there are `most` minions."""

    enemy: Annotated[Ref[Prefab], AN_ENEMY]
    count: int
    distance: NonNegative
    most: int


@stored_as("components.boss_attacks.Sow")
class Sow(Component):
    """Lays `count` of a `hazard` in the arena, each from `nearest` to `farthest` from the ship."""

    hazard: Ref[Prefab]
    count: int
    nearest: NonNegative
    farthest: NonNegative


@stored_as("components.boss_attacks.Hazard")
class Hazard(Component):
    """A zone that is forecast for `delay`, and is then an `Aura` for `duration`."""

    radius: NonNegative
    rate: NonNegative
    delay: NonNegative
    duration: NonNegative
    color: Color = 0xFFFFFF
    age: NonNegative = 0.0
