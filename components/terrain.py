"""What the ship flies through: rocks, hubs, spokes, props, triggers, puddles and sites."""

from dataclasses import dataclass

from components.ranges import Color
from ecs import Array, Component, Floats, NonNegative, Prefab, Ref


class Site(Component):
    """Marks a place where `radius` all round is free of rocks. `roll` is seeded, from 0 to 1.

    Despawning it uses it up. It goes with its children when its chunk unloads.
    """

    roll: float = 0.0
    radius: NonNegative = 0.0
    at_hub: bool = False


class Prop(Component):
    """A crate or debris, which is harmed like an enemy but never aimed at.

    It leaves `xp` when it breaks, and a `drop`. A ship that flies into it does it `ram` damage.
    """

    xp: NonNegative = 0.0
    drop: Ref[Prefab] = None
    ram: NonNegative = 0.0
    color: Color = 0xFFFFFF


class IgnoresRocks(Component):
    """May be inside a rock, or fly through one."""


@dataclass(slots=True)
class InPuddle:
    """A resource: how far the ship is into a warp puddle, from 0 outside to 1."""

    depth: float = 0.0


@dataclass(frozen=True, slots=True)
class HubLit:
    """An event: the ship lit the hub at `x, y`."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Tripped:
    """An event: the ship set off the trigger at `x, y`."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PropsBroken:
    """An event: the props destroyed in one step, which no longer exist."""

    x: Floats
    y: Floats
    color: Array


@dataclass(frozen=True, slots=True)
class RockHit:
    """An event: the bullets that rocks stopped in one step."""

    x: Floats
    y: Floats
