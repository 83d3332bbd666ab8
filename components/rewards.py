"""Rewards, and the cards that they offer."""

from dataclasses import dataclass, field
from enum import IntEnum

from msgspec import Struct

from components.ranges import Amount, Color, Count
from components.weapons import WeaponDef
from ecs import Component, Entity, Image, Ref
from ecs.mods import Action


class Family(IntEnum):
    LEVEL_UP = 0
    WEAPON_CHEST = 1
    ARTIFACT_BOX = 2
    END_OF_LEVEL = 3
    SHOOTING_STAR = 4
    EVENT = 5


class QueueReward(Action, frozen=True):
    """Puts a reward in the queue, from which one opens at a time."""

    family: Family

    def describe(self) -> str:
        return self.family.name.replace("_", " ").capitalize()


class GainRerolls(Action, frozen=True):
    """Adds to the run's rerolls and banishes."""

    rerolls: Count = 0
    banishes: Count = 0

    def describe(self) -> str:
        gains = (self.rerolls, "reroll", "rerolls"), (self.banishes, "banish", "banishes")
        return ", ".join(f"+{n} {one if n == 1 else many}" for n, one, many in gains if n)


class Dealing(Struct, frozen=True, kw_only=True):
    cards: Count


@dataclass(slots=True)
class Rewards:
    """A resource: what waits to be opened, what has been taken, and what is left to spend."""

    waiting: list[Family] = field(default_factory=list)
    upgrades: dict[str, int] = field(default_factory=dict)
    taken: int = 0
    rerolls: int = 0
    banishes: int = 0


class RewardScreen(Component):
    """The open reward. Its children are its cards."""

    family: Family


@dataclass(frozen=True, slots=True)
class RewardShown:
    """An event: a reward opened, or was dealt again."""

    screen: Entity
    family: Family


class CategoryDef(Struct, frozen=True, kw_only=True):
    """A group of upgrades, which a shooting star offers as one card."""

    name: str
    title: str
    text: str
    icon: Image | None = None
    weight: Amount = 1.0
    color: Color = 0xFFFFFF


class UpgradeDef(Struct, frozen=True, kw_only=True):
    """A card that sends its `actions` as events. It can be taken `limit` times; 0 is no limit.

    Its `category` is "category.offence", "category.defence", "category.utility" or a mod's own.
    """

    name: str
    title: str
    text: str
    icon: Image
    actions: tuple[Action, ...]
    limit: Count = 0
    weight: Amount = 1.0
    color: Color = 0xFFFFFF
    category: CategoryDef | None = None


class Card(Component):
    """Offers a `weapon` or an `upgrade`. `level` is the level or the stack that it would reach."""

    slot: int
    level: int
    weapon: Ref[WeaponDef] = None
    upgrade: Ref[UpgradeDef] = None


@dataclass(frozen=True, slots=True)
class PickCard:
    """A command: take the card in this slot of the open reward."""

    slot: int


@dataclass(frozen=True, slots=True)
class Reroll:
    """A command: deal the open reward again."""


@dataclass(frozen=True, slots=True)
class Banish:
    """A command: take the card in this slot out of the rest of the run."""

    slot: int
