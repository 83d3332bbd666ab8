"""Elites, and the affixes that make them so."""

from typing import Annotated

from components.effects import StatusDef
from components.ranges import AN_ENEMY, Color
from ecs import Component, Image, NonNegative, Prefab, Ref, stored_as


@stored_as("components.affixes.Elite")
class Elite(Component):
    """An enemy with an `affix`. `hull` and `xp` multiply its own, and it wears a `halo`."""

    hull: NonNegative = 1.0
    xp: NonNegative = 1.0
    color: Color = 0xFFFFFF
    halo: Ref[Image] = None
    affix: Ref[Prefab] = None


@stored_as("components.affixes.Scorching")
class Scorching(Component):
    """Does `rate` of harm a second within `radius`, and leaves a `status` for `duration`."""

    radius: NonNegative
    rate: NonNegative
    period: NonNegative
    status: Ref[StatusDef] = None
    duration: NonNegative = 0.0
    cooldown: float = 0.0


@stored_as("components.affixes.Volatile")
class Volatile(Component):
    """Its wreck blows up after `fuse` seconds."""

    radius: NonNegative
    damage: NonNegative
    fuse: NonNegative
    shove: NonNegative = 0.0
    color: Color = 0xFFFFFF


@stored_as("components.affixes.Summoner")
class Summoner(Component):
    """Calls `count` of a `minion` onto a ring of `radius`, on the same cycle as a `Mortar`."""

    reach: NonNegative
    wind_up: NonNegative
    rest: NonNegative
    minion: Annotated[Ref[Prefab], AN_ENEMY]
    count: int
    radius: NonNegative
    clock: float = 0.0


@stored_as("components.affixes.Reflective")
class Reflective(Component):
    """Sends a hit back at the ship as a `bullet`, at most once every `period`."""

    bullet: Ref[Prefab]
    bullet_speed: NonNegative
    period: NonNegative
    cooldown: float = 0.0


@stored_as("components.affixes.Phasing")
class Phasing(Component):
    """Is `solid` for some seconds, then `gone` for some: it touches nothing, and nothing it.

    Meanwhile its collider's `layer` and `hits` are kept here.
    """

    solid: NonNegative
    gone: NonNegative
    clock: NonNegative = 0.0
    is_gone: bool = False
    layer: int = 0
    hits: int = 0


@stored_as("components.affixes.GravityWell")
class GravityWell(Component):
    """Drags a ship that is within `radius` toward itself, at the speed `pull`."""

    radius: NonNegative
    pull: NonNegative
