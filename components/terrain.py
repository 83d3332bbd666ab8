"""What the ship flies through: hubs, spokes, props, triggers, puddles and sites."""

from dataclasses import dataclass
from typing import Annotated

from components.ranges import AN_ENEMY, Color
from ecs import Array, Component, Floats, NonNegative, Prefab, Ref, stored_as


@stored_as("components.terrain.Site")
class Site(Component):
    """Marks a place where `radius` all round is free of rocks. `roll` is seeded, from 0 to 1.

    Despawning it uses it up. It goes with its children when its chunk unloads.
    """

    roll: float = 0.0
    radius: NonNegative = 0.0


@stored_as("components.terrain.Hub")
class Hub(Component):
    """Is lit by a ship that comes within `radius`.

    From then on, enemies arrive at `calm` times their rate while the ship is within `shelter`.
    """

    radius: NonNegative
    shelter: NonNegative
    calm: NonNegative
    lit: bool = False


@stored_as("components.terrain.Spoke")
class Spoke(Component):
    """A lane that runs `x, y` from its `Position`, and multiplies a ship's speed by `speed`."""

    width: NonNegative
    speed: NonNegative
    x: float = 0.0
    y: float = 0.0


@stored_as("components.terrain.Puddle")
class Puddle(Component):
    """From `rim` inside its `radius` on, it adds a share `thrust`, and takes `cooling` a second."""

    radius: NonNegative
    rim: NonNegative
    thrust: NonNegative
    cooling: NonNegative


@stored_as("components.terrain.Tailwind")
class Tailwind(Component):
    """What the terrain does for a ship: two multipliers, and the heat that it loses a second."""

    speed: NonNegative = 1.0
    thrust: NonNegative = 1.0
    cooling: NonNegative = 0.0


@stored_as("components.terrain.Trap")
class Trap(Component):
    """A trigger area. `delay` after a ship comes within `radius`, enemies ring it at `distance`."""

    radius: NonNegative
    enemy: Annotated[Ref[Prefab], AN_ENEMY]
    count: int
    distance: NonNegative
    delay: NonNegative


@stored_as("components.terrain.Incoming")
class Incoming(Component):
    """An `enemy` that is queued to spawn here once its `age` reaches `delay`."""

    enemy: Ref[Prefab]
    delay: NonNegative
    age: NonNegative = 0.0


@stored_as("components.terrain.Prop")
class Prop(Component):
    """A crate or debris, which is harmed like an enemy but never aimed at.

    It leaves `xp` when it breaks, and a `drop`. A ship does it `ram` damage each step they touch.
    """

    xp: NonNegative = 0.0
    drop: Ref[Prefab] = None
    ram: NonNegative = 0.0
    color: Color = 0xFFFFFF


@stored_as("components.terrain.IgnoresRocks")
class IgnoresRocks(Component):
    """May be inside a rock, or fly through one."""


@stored_as("components.terrain.InPuddle")
@dataclass(slots=True)
class InPuddle:
    """A resource: how far the ship is into a warp puddle, from 0 outside to 1."""

    depth: float = 0.0


@stored_as("components.terrain.HubLit")
@dataclass(frozen=True, slots=True)
class HubLit:
    """An event: the ship lit the hub at `x, y`."""

    x: float
    y: float


@stored_as("components.terrain.Tripped")
@dataclass(frozen=True, slots=True)
class Tripped:
    """An event: the ship set off the trigger at `x, y`."""

    x: float
    y: float


@stored_as("components.terrain.PropsBroken")
@dataclass(frozen=True, slots=True)
class PropsBroken:
    """An event: the props destroyed in one step, which no longer exist."""

    x: Floats
    y: Floats
    color: Array


@stored_as("components.terrain.RockHit")
@dataclass(frozen=True, slots=True)
class RockHit:
    """An event: the bullets that rocks stopped in one step."""

    x: Floats
    y: Floats
