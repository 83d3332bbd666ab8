"""Weapons: each is a child entity of the ship that carries it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import Amount, Color, Count, Positive
from ecs import Component, Image, Prefab, Ref


class WeaponLevel(Struct, frozen=True, kw_only=True):
    """A volley is `count` bullets, `spread` degrees apart, every `period` seconds."""

    damage: Amount
    period: Positive
    speed: Positive
    count: Annotated[int, Meta(ge=1, le=1000)] = 1
    spread: Amount = 0.0
    pierce: Count = 0


class WeaponDef(Struct, frozen=True, kw_only=True):
    """A weapon fires by itself at the nearest enemy within `reach`."""

    name: str
    title: str
    text: str
    bullet: Prefab
    reach: Positive
    levels: Annotated[tuple[WeaponLevel, ...], Meta(min_length=1)]
    weight: Amount = 1.0
    color: Color = 0xFFFFFF
    icon: Image | None = None
    merged_from: tuple[str, ...] = ()


class Weapon(Component):
    kind: Ref[WeaponDef]
    level: int = 1
    cooldown: float = 0.0
    manual: bool = False


class Arsenal(Struct, frozen=True, kw_only=True):
    slots: Count


@dataclass(frozen=True, slots=True)
class SetWeaponMode:
    """A command: the weapon in this slot, from 0, is fired by hand or by itself."""

    slot: int
    manual: bool


@dataclass(frozen=True, slots=True)
class Equip:
    """An event: give the ship this weapon, or raise it a level.

    A legendary takes the place of the two that it is `merged_from`. `potency` multiplies the
    damage that the level brings.
    """

    weapon: WeaponDef
    potency: float = 1.0


@dataclass(frozen=True, slots=True)
class Fired:
    """An event: a volley left `x, y` toward `angle`."""

    weapon: WeaponDef
    x: float
    y: float
    angle: float
