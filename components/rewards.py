"""Experience, level-ups and the cards that they offer."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from components.ranges import Amount, Count
from components.weapons import WeaponDef
from ecs import NO_ENTITY, Component, Entity, Image, NonNegative, Ref, Timer, presentation
from ecs.mods import Action


class XpOrb(Component):
    value: NonNegative = 0.0
    drawn_in: bool = False


class Boost(Action, frozen=True):
    """Adds `amount` to one of the ship's `Stats`."""

    stat: Literal["damage", "fire_rate", "speed", "magnet"]
    amount: Amount

    def describe(self) -> str:
        return f"+{self.amount:.0%} {self.stat.replace('_', ' ')}"


class Reinforce(Action, frozen=True):
    """Raises the ship's maximum hull and shield, and its armour."""

    hull: Amount = 0.0
    shield: Amount = 0.0
    armour: Amount = 0.0

    def describe(self) -> str:
        gains = {"max hull": self.hull, "max shield": self.shield, "armour": self.armour}
        return ", ".join(f"+{amount:g} {name}" for name, amount in gains.items() if amount)


class Repair(Action, frozen=True):
    """Mends the ship's hull."""

    hull: Amount

    def describe(self) -> str:
        return f"Repair {self.hull:g} hull"


class UpgradeDef(Struct, frozen=True, kw_only=True):
    """A card that sends its `actions` as events. It can be taken `limit` times; 0 is no limit."""

    name: str
    title: str
    text: str
    icon: Image
    actions: tuple[Action, ...]
    limit: Count = 0
    weight: Amount = 1.0
    color: int = 0xFFFFFF


class RewardScreen(Component):
    """The open reward for reaching `level`. It owns the freeze, and its children are cards."""

    level: int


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


@presentation
@dataclass(slots=True)
class Reading:
    """A resource: how long the autopilot has looked at this screen's cards."""

    screen: Entity = NO_ENTITY
    timer: Timer | None = None


@dataclass(frozen=True, slots=True)
class GainXp:
    """An event."""

    amount: float


@dataclass(slots=True)
class Progress:
    """A resource. `xp` counts toward the next level, which costs `cost`."""

    level: int = 1
    xp: float = 0.0
    cost: float = 0.0
    rewards_waiting: int = 0
    upgrades: dict[str, int] = field(default_factory=dict)
