"""What a weapon's shots do. A kind of weapon is a prefab with some of these components."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta

from components.ranges import Color
from ecs import NO_ENTITY, Component, Entity, Floats, Ids, NonNegative, Prefab, Ref, stored_as

Length: TypeAlias = Annotated[NonNegative, Meta(le=1e9)]


@stored_as("components.shots.ShipShot")
class ShipShot(Component):
    """On all that the ship's side fires or sets off, so that an effect can name it as a group."""


@stored_as("components.shots.Keen")
class Keen(Component):
    """A piercing bullet that also hits what is pushed into it, or appears on top of it."""


@stored_as("components.shots.HuntsWeakest")
class HuntsWeakest(Component):
    """With `Homing`: goes for the enemy with the least hull that no other such shot is after."""

    target: Entity = NO_ENTITY


@stored_as("components.shots.Quarry")
class Quarry(Component):
    """Given to a `Homing` shot: where the enemy that it chases is, if there `is_any`."""

    x: float = 0.0
    y: float = 0.0
    is_any: bool = False


@stored_as("components.shots.Orbit")
class Orbit(Component):
    """Circles what fired it, at its launch speed, until its `Lifetime` is over.

    It takes `unfurl` seconds to get out to `radius`, and as long to come back. The fields after
    that are the systems'.
    """

    radius: Annotated[float, Meta(ge=1, le=1e9)]
    unfurl: NonNegative = 0.0
    around: Entity = NO_ENTITY
    angle: float = 0.0
    turn_rate: float = 0.0
    age: NonNegative = 0.0
    centre_x: float = 0.0
    centre_y: float = 0.0


@stored_as("components.shots.Fuse")
class Fuse(Component):
    """Sets the shot off after `left` seconds, or where it first touches something."""

    left: NonNegative


@stored_as("components.shots.Lobbed")
class Lobbed(Component):
    """Has its `Fuse` cut to go off at the distance that it was aimed, a `flight` from launch.

    `size` is the scale of its picture at both ends of the arc.
    """

    flight: NonNegative = 0.0
    size: NonNegative = 1.0


@stored_as("components.shots.Explodes")
class Explodes(Component):
    """When set off, does its damage to every enemy within `radius`, and throws them at `shove`."""

    radius: Length
    shove: Length = 0.0
    color: Color = 0xFFFFFF


@stored_as("components.shots.Splits")
class Splits(Component):
    """When set off, becomes a ring of `count` shots with its damage, that start `radius` out.

    They do not split again.
    """

    into: Ref[Prefab]
    count: Annotated[int, Meta(ge=0, le=100)]
    speed: Length
    radius: Length = 0.0
    pierce: int = 0
    size: Length = 1.0


@stored_as("components.shots.Launched")
@dataclass(frozen=True, slots=True)
class Launched:
    """An event: `shots` of the prefab `bullet` were made, and their components can set them up.

    Each left `x, y` toward its `angle`, for a spot `distance` away, at `size` times its own size.
    """

    bullet: Prefab
    shots: Ids
    carrier: Entity
    x: float
    y: float
    angle: Floats
    size: float
    distance: float


@stored_as("components.shots.Detonated")
@dataclass(frozen=True, slots=True)
class Detonated:
    """An event: these shots' fuses went off. They exist until the stage `hits`."""

    shots: Ids


@stored_as("components.shots.KeenTouches")
@dataclass(frozen=True, slots=True)
class KeenTouches:
    """A resource: each `Keen` bullet and each target that it touched in the last step."""

    bullet: Ids
    target: Ids
