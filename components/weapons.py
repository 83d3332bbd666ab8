"""Weapons: each is a child entity of what carries it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from components.ranges import Amount, Color, Count, Positive, Share
from ecs import Component, Image, Prefab, Ref, Sound, stored_as
from ecs.i18n import N_, Translatable

Shots: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
Bounded: TypeAlias = Annotated[float, Meta(ge=0, le=1e9)]


@stored_as("components.weapons.Target")
class Target(IntEnum):
    """Which enemy within reach an automatic weapon aims at. `ANY` tends to find crowds."""

    NEAREST = 0
    WEAKEST = 1
    ANY = 2


@stored_as("components.weapons.WeaponLevel")
class WeaponLevel(Struct, frozen=True, kw_only=True):
    """A volley is `count` shots, `spread` degrees apart, each `size` times its prefab's size.

    A weapon fires a `burst` of volleys, and then reloads for `period` seconds.
    """

    damage: Bounded
    period: Positive
    speed: Bounded = 0.0
    count: Shots = 1
    spread: Annotated[float, Meta(ge=0, le=360)] = 0.0
    pierce: Annotated[int, Meta(ge=0, le=10**9)] = 0
    burst: Shots = 1
    size: Annotated[float, Meta(gt=0, le=100)] = 1.0


@stored_as("components.weapons.WeaponDef")
class WeaponDef(Struct, frozen=True, kw_only=True):
    """Launches `bullet`, whose components decide what kind of weapon it is.

    Automatic, it waits for a `target` within `reach`, which follows the size of its shots if
    `reach_grows`. Manual, it aims at a spot `manual_range` of that ahead. The volleys of a burst
    are `burst_gap` seconds apart. With a `weight` of 0 it is never offered. A legendary is
    `merged_from` two others. Each volley plays its `sound`, or else that of `cue.weapon`.
    """

    name: str
    title: Translatable
    text: Translatable
    bullet: Prefab
    reach: Annotated[float, Meta(gt=0, le=1e9)]
    levels: Annotated[tuple[WeaponLevel, ...], Meta(min_length=1)]
    target: Target = Target.NEAREST
    reach_grows: bool = False
    manual_range: Share = 1.0
    burst_gap: Amount = 0.0
    weight: Amount = 1.0
    color: Color = 0xFFFFFF
    icon: Image | None = None
    sound: Sound | None = None
    merged_from: tuple["WeaponDef", ...] = ()

    def __post_init__(self) -> None:
        parts = [part.name for part in self.merged_from]
        if parts and (len(parts) != 2 or parts[0] == parts[1]):
            raise ValueError(f"merged_from must name two different weapons, not {parts}")

    def at(self, level: int) -> WeaponLevel:
        """The numbers of a level, counted from 1, or of the nearest level that there is."""
        return self.levels[min(max(level, 1), len(self.levels)) - 1]


@stored_as("components.weapons.Weapon")
class Weapon(Component):
    """Fires from its parent, which may be anything with a `Position`.

    To arm a droid: `world.spawn(Weapon(kind), parent=droid)`. It goes by its parent's `Stats`, or
    else by the ship's. Only the ship's own children take up slots. A `manual` one fires along its
    parent's `Ship.heading` while its parent's `Controls.fire`, or while its own trigger is
    `pulled`. `bonus` is damage added to each shot. The fields after that are the firing system's.
    """

    kind: Ref[WeaponDef]
    level: int = 1
    cooldown: float = 0.0
    manual: bool = False
    bonus: float = 0.0
    volleys_left: int = 0
    aim: float = 0.0
    distance: float = 0.0
    pulled: bool = False


@stored_as("components.weapons.Stowed")
@dataclass(frozen=True, slots=True)
class Stowed:
    """In place of a ship's `Weapon` for which there is no slot, as when a mod's weapon returns."""

    weapon: Weapon

    @property
    def title(self) -> str:
        return self.weapon.kind.title if self.weapon.kind else N_("A weapon")


@stored_as("components.weapons.Arsenal")
class Arsenal(Struct, frozen=True, kw_only=True):
    slots: Count


@stored_as("components.weapons.SetWeaponMode")
@dataclass(frozen=True, slots=True)
class SetWeaponMode:
    """A command: the weapon in this slot, from 0, is fired by hand or by itself."""

    slot: int
    manual: bool


@stored_as("components.weapons.Equip")
@dataclass(frozen=True, slots=True)
class Equip:
    """An event: give the ship this weapon, or raise it a level. If it can do neither, nothing.

    A legendary takes the place of the two that it is `merged_from`. `potency` multiplies the
    damage that the level brings. A weapon given `outright` takes a free slot, whatever the merges.
    """

    weapon: WeaponDef
    potency: float = 1.0
    outright: bool = False


@stored_as("components.weapons.Fired")
@dataclass(frozen=True, slots=True)
class Fired:
    """An event: a volley left `x, y` toward `angle`."""

    weapon: WeaponDef
    x: float
    y: float
    angle: float
