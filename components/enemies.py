"""Enemies, and the behaviours that they are put together from."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct
from numpy.typing import ArrayLike

from components.event_columns import event_columns
from components.ranges import Amount, Color, Multiplier, Weight
from ecs import Array, Component, Floats, Ids, NonNegative, Prefab, Ref, stored_as


@stored_as("components.enemies.EnemyRarity")
class EnemyRarity(Struct, frozen=True, kw_only=True):
    """Rolled by `weight`, from `after` seconds of the run on. The rest multiply the enemy's own."""

    name: str
    weight: Weight
    after: Amount = 0.0
    hull: Annotated[float, Meta(gt=0, le=100)] = 1.0
    damage: Multiplier = 1.0
    speed: Multiplier = 1.0
    xp: Multiplier = 1.0
    outline: Color = 0


@stored_as("components.enemies.Enemy")
class Enemy(Component):
    """An enemy. `xp` is what it drops, and `color` is that of its explosion.

    Its behaviours multiply their damage by `might`, their rate of attack by `haste`, and any speed
    but `Chase.speed` by `pace`. Two enemies leave the lesser of their `room`s clear around each.
    """

    xp: NonNegative
    color: Color = 0xFFFFFF
    might: NonNegative = 1.0
    haste: NonNegative = 1.0
    pace: NonNegative = 1.0
    room: NonNegative = 0.0
    kind: Ref[Prefab] = None
    rarity: Ref[EnemyRarity] = None
    far: bool = False

    @property
    def cause(self) -> str:
        """The name that its attacks go by in the results."""
        return self.kind.name if self.kind else ""


@stored_as("components.enemies.Spawns")
class Spawns(Component):
    """How the spawner picks an enemy or an affix: by `weight`, from `after` seconds of the run on.

    It passes over an enemy of which there are `most` already, unless that is 0.
    """

    weight: NonNegative
    after: NonNegative = 0.0
    most: int = 0


@stored_as("components.enemies.Anchored")
class Anchored(Component):
    """An enemy that the crowd does not push and the spawner does not recall."""


@stored_as("components.enemies.Regenerating")
class Regenerating(Component):
    """Mends `share` of its whole hull a second."""

    share: NonNegative


@stored_as("components.enemies.Chase")
class Chase(Component):
    """Flies at the ship until `keep` away. `agility` is how fast it changes course."""

    speed: NonNegative
    agility: NonNegative
    keep: NonNegative = 0.0


@stored_as("components.enemies.FacesForward")
class FacesForward(Component):
    """Its sprite points the way it is going."""


@stored_as("components.enemies.ChargerState")
class ChargerState(IntEnum):
    APPROACH = 0
    WIND_UP = 1
    LUNGE = 2
    RECOVER = 3


@stored_as("components.enemies.Charger")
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


@stored_as("components.enemies.Shooter")
class Shooter(Component):
    """Fires a `bullet` at the ship every `period` while it is within `reach`."""

    bullet: Ref[Prefab]
    bullet_speed: NonNegative
    reach: NonNegative
    period: NonNegative
    cooldown: float = 0.0


# Those with a `wind_up`, a `rest` and a `clock` share one cycle. The clock is below 0 in the rest,
# waits at 0 for the ship to come within `reach`, and then counts through the wind-up to the attack.


@stored_as("components.enemies.Mortar")
class Mortar(Component):
    """Lobs a shell that bursts over `radius` after `flight` seconds.

    It aims where the ship will be in `lead` seconds, give or take `scatter`.
    """

    reach: NonNegative
    wind_up: NonNegative
    rest: NonNegative
    damage: NonNegative
    radius: NonNegative
    flight: NonNegative
    lead: NonNegative = 0.0
    scatter: NonNegative = 0.0
    color: Color = 0xFFFFFF
    clock: float = 0.0


@stored_as("components.enemies.Shell")
class Shell(Component):
    """On a strike that was lobbed from `x, y`."""

    x: float
    y: float


@stored_as("components.enemies.Sniper")
class Sniper(Component):
    """Follows the ship with its `aim`, holds it for the last `lock` seconds, and fires."""

    reach: NonNegative
    wind_up: NonNegative
    rest: NonNegative
    lock: NonNegative
    bullet: Ref[Prefab]
    bullet_speed: NonNegative
    clock: float = 0.0
    aim: float = 0.0


@stored_as("components.enemies.Racer")
class Racer(Component):
    """Marks a `lane` that ends `overshoot` past the ship, then runs it, with `left` to go."""

    reach: NonNegative
    wind_up: NonNegative
    rest: NonNegative
    speed: NonNegative
    overshoot: NonNegative
    clock: float = 0.0
    aim: float = 0.0
    lane: NonNegative = 0.0
    left: NonNegative = 0.0


@stored_as("components.enemies.Brute")
class Brute(Component):
    """Stands still to wind up, then strikes all round itself."""

    reach: NonNegative
    wind_up: NonNegative
    rest: NonNegative
    damage: NonNegative
    radius: NonNegative
    shove: NonNegative = 0.0
    color: Color = 0xFFFFFF
    clock: float = 0.0


@stored_as("components.enemies.ForceField")
class ForceField(Component):
    """Its `Aura` covers `radius` once the ship has been within `reach` for `warm_up` seconds."""

    reach: NonNegative
    warm_up: NonNegative
    radius: NonNegative
    warmth: NonNegative = 0.0


@stored_as("components.enemies.Killed")
@dataclass(frozen=True, slots=True)
class Killed:
    """An event: the enemies destroyed in one step, which no longer exist."""

    enemies: Ids
    x: Floats
    y: Floats
    radius: Floats
    xp: Floats
    color: Array


@stored_as("components.enemies.Summon")
@dataclass(slots=True)
class Summon:
    """An event that asks for an `enemy` at each `x, y`, as hard as the run now is."""

    enemy: Prefab
    x: Floats
    y: Floats

    def __init__(self, enemy: Prefab, x: ArrayLike, y: ArrayLike) -> None:
        self.enemy, (self.x, self.y) = enemy, event_columns(self, x=x, y=y)


@stored_as("components.enemies.Crowding")
class Crowding(Struct, frozen=True, kw_only=True):
    """Enemies undo their overlap with up to `neighbours` others, `stiffness` times a second."""

    stiffness: Amount
    neighbours: Annotated[int, Meta(ge=0, le=1000)]


@stored_as("components.enemies.Thinking")
class Thinking(Struct, frozen=True, kw_only=True):
    """AI level of detail: enemies over `near` from the ship update on one step in `every`."""

    near: Amount
    every: Annotated[int, Meta(ge=1, le=60)]


@stored_as("components.enemies.Sighting")
class Sighting(Struct, frozen=True):
    """A resource, while there is a ship: where it is as this step's behaviours start.

    `far_steps` is how many steps' worth of steering distant enemies do now. It is mostly 0.
    """

    x: float
    y: float
    far_steps: int
