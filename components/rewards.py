"""Rewards, and the cards that they offer."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from components.actions import Repair, scaled
from components.effects import ArtifactDef
from components.ranges import Amount, Color, Count, Weight
from components.weapons import WeaponDef
from ecs import Component, Entity, Image, Ref, stored_as
from ecs.i18n import Translatable, ngettext, tr
from ecs.mods import Action

Source: TypeAlias = Literal[
    "upgrades",
    "new_weapons",
    "weapon_levels",
    "merges",
    "new_artifacts",
    "artifact_tiers",
    "categories",
]


@stored_as("components.rewards.Family")
class Family(IntEnum):
    """A kind of reward. A weapon chest becomes a `FULL_CHEST` for a ship with no free slot."""

    LEVEL_UP = 0
    WEAPON_CHEST = 1
    ARTIFACT_BOX = 2
    END_OF_LEVEL = 3
    SHOOTING_STAR = 4
    EVENT = 5
    FULL_CHEST = 6


@stored_as("components.rewards.QueueReward")
class QueueReward(Action, frozen=True):
    """Puts a reward in the queue, from which one opens at a time."""

    family: Family

    def describe(self) -> str:
        return {
            Family.LEVEL_UP: tr("Level up"),
            Family.WEAPON_CHEST: tr("Weapon chest"),
            Family.ARTIFACT_BOX: tr("Artifact box"),
            Family.END_OF_LEVEL: tr("End of level"),
            Family.SHOOTING_STAR: tr("Shooting star"),
            Family.EVENT: tr("Event"),
            Family.FULL_CHEST: tr("Full chest"),
        }[self.family]


@stored_as("components.rewards.GainRerolls")
class GainRerolls(Action, frozen=True):
    """Adds to the run's rerolls and banishes."""

    rerolls: Count = 0
    banishes: Count = 0

    def describe(self) -> str:
        gains = (
            (self.rerolls, ngettext("+{count} reroll", "+{count} rerolls", self.rerolls)),
            (self.banishes, ngettext("+{count} banish", "+{count} banishes", self.banishes)),
        )
        return ", ".join(line for count, line in gains if count)


@stored_as("components.rewards.CategoryDef")
class CategoryDef(Struct, frozen=True, kw_only=True):
    """A group of upgrades, which a shooting star offers as one card."""

    name: str
    title: Translatable
    text: Translatable
    icon: Image | None = None
    weight: Weight = 1.0
    color: Color = 0xFFFFFF


@stored_as("components.rewards.UpgradeDef")
class UpgradeDef(Struct, frozen=True, kw_only=True):
    """A card that sends its `actions` as events. It can be taken `limit` times; 0 is no limit.

    Its `category` is "category.offence", "category.defence", "category.utility" or a mod's own.
    """

    name: str
    title: Translatable
    text: Translatable
    icon: Image
    actions: tuple[Action, ...]
    limit: Count = 0
    weight: Weight = 1.0
    color: Color = 0xFFFFFF
    category: CategoryDef | None = None

    @property
    def only_repairs(self) -> bool:
        return bool(self.actions) and all(isinstance(each, Repair) for each in self.actions)


Subject: TypeAlias = WeaponDef | UpgradeDef | ArtifactDef | CategoryDef


@stored_as("components.rewards.CardRarityDef")
class CardRarityDef(Struct, frozen=True, kw_only=True):
    """A card of this rarity has `potency` times its effect, and throws `sparks` as it lands."""

    name: str
    title: Translatable
    weight: Weight
    potency: Annotated[float, Meta(gt=0, le=100)]
    color: Color
    sparks: Annotated[int, Meta(ge=0, le=200)] = 0


@stored_as("components.rewards.RewardDef")
class RewardDef(Struct, frozen=True, kw_only=True):
    """How the `Family` of this name is dealt: `cards` of what it `draws`, or the `consolation`.

    Each card has the best of `luck` rolls for rarity. An `automatic` reward takes its one card.
    """

    name: str
    title: Translatable
    text: Translatable
    color: Color
    draws: tuple[Source, ...]
    consolation: UpgradeDef
    cards: Annotated[int, Meta(ge=1, le=6)] = 1
    luck: Annotated[int, Meta(ge=1, le=100)] = 1
    automatic: bool = False


@stored_as("components.rewards.Dealing")
class Dealing(Struct, frozen=True, kw_only=True):
    """The rerolls and banishes that a run starts with.

    A ship whose hull is whole gets `instead_of_repair` for a consolation that only repairs.
    """

    rerolls: Count
    banishes: Count
    instead_of_repair: UpgradeDef | None = None


@stored_as("components.rewards.CardSense")
class CardSense(Struct, frozen=True, kw_only=True):
    """What each kind of card is worth to an automatic pick, before its rarity multiplies it.

    A `repair` is worth that much to a ship with no hull left, and nothing to a whole one.
    """

    worth: dict[Source, Amount]
    repair: Amount


@stored_as("components.rewards.Rewards")
@dataclass(slots=True)
class Rewards:
    """A resource: what waits to be opened, what has been taken, and what is left to spend."""

    waiting: list[Family] = field(default_factory=list)
    upgrades: dict[str, int] = field(default_factory=dict)
    taken: int = 0
    rerolls: int = 0
    banishes: int = 0
    banished: list[str] = field(default_factory=list)


@stored_as("components.rewards.RewardScreen")
class RewardScreen(Component):
    """The open reward. Its children are its cards. An `automatic` one takes its own."""

    family: Family
    automatic: bool = False


@stored_as("components.rewards.Card")
class Card(Component):
    """Offers one of a `weapon`, an `upgrade`, an `artifact` and a `category`.

    `level` is the level, stack or tier that it would reach. A card with nothing to multiply has
    no `rarity`.
    """

    slot: int
    level: int
    weapon: Ref[WeaponDef] = None
    upgrade: Ref[UpgradeDef] = None
    artifact: Ref[ArtifactDef] = None
    category: Ref[CategoryDef] = None
    rarity: Ref[CardRarityDef] = None

    @property
    def subject(self) -> Subject:
        subject = self.weapon or self.upgrade or self.artifact or self.category
        if subject is None:
            raise ValueError(f"the card in slot {self.slot} offers nothing")
        return subject

    @property
    def source(self) -> Source:
        if self.weapon and self.level > 1:
            return "weapon_levels"
        if self.weapon:
            return "merges" if self.weapon.merged_from else "new_weapons"
        if self.artifact:
            return "artifact_tiers" if self.level > 1 else "new_artifacts"
        return "categories" if self.category else "upgrades"

    @property
    def potency(self) -> float:
        return self.rarity.potency if self.rarity else 1.0

    def actions(self, potency: float | None = None) -> list[Action]:
        """Those of its upgrade, at its own potency or another, in numbers as round as they read."""
        potency = potency or self.potency
        actions = self.upgrade.actions if self.upgrade else ()
        return [scaled(action, potency, rounded=potency != 1) for action in actions]


@stored_as("components.rewards.RewardShown")
@dataclass(frozen=True, slots=True)
class RewardShown:
    """An event: a reward opened, or was dealt again."""

    screen: Entity
    family: Family


@stored_as("components.rewards.CardTaken")
@dataclass(frozen=True, slots=True)
class CardTaken:
    """An event. For a category, `card` is the upgrade that it led to."""

    family: Family
    card: Card


@stored_as("components.rewards.CardBanished")
@dataclass(frozen=True, slots=True)
class CardBanished:
    """An event. The cards to the right of it have moved down a slot."""

    card: Card


@stored_as("components.rewards.PickCard")
@dataclass(frozen=True, slots=True)
class PickCard:
    """A command: take the card in this slot of the open reward."""

    slot: int


@stored_as("components.rewards.Reroll")
@dataclass(frozen=True, slots=True)
class Reroll:
    """A command: deal the open reward again."""


@stored_as("components.rewards.Banish")
@dataclass(frozen=True, slots=True)
class Banish:
    """A command: take the card in this slot out of the rest of the run."""

    slot: int
