"""Orbs, streaks and the levels that they buy."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.actions import Potency
from components.card_text import format_number
from components.ranges import Amount, Count, Multiplier, Positive
from ecs import Component, Image, NonNegative, Prefab, Timer, stored_as
from ecs.i18n import tr
from ecs.mods import Action


@stored_as("components.experience.XpOrb")
class XpOrb(Component):
    value: NonNegative = 0.0
    drawn_in: bool = False


@stored_as("components.experience.OrbGrade")
class OrbGrade(Struct, frozen=True, kw_only=True):
    """The picture of an orb that is worth at least `value`."""

    value: Amount
    image: Image


@stored_as("components.experience.Orbs")
class Orbs(Struct, frozen=True, kw_only=True):
    """Past `most` orbs, the farthest are merged into one.

    One that is drawn in flies at `draw_speed`, plus `rush` times its distance each second.
    """

    prefab: Prefab
    draw_radius: Amount
    take_radius: Amount
    draw_speed: Positive
    most: Count
    rush: Multiplier = 0.0
    grades: tuple[OrbGrade, ...] = ()


@stored_as("components.experience.Levels")
class Levels(Struct, frozen=True, kw_only=True):
    """Level n costs `cost * n`, plus `steepness` times the square of how far past `steep_after`.

    There is no level after `top`.
    """

    cost: Positive
    steep_after: Count
    steepness: Amount
    top: Annotated[int, Meta(ge=1, le=10_000)]


@stored_as("components.experience.GainXp")
class GainXp(Action, frozen=True):
    """Gives exactly this much. `Stats.xp` multiplies only what orbs are worth."""

    amount: Potency

    def describe(self) -> str:
        return tr("+{amount} XP", amount=format_number(self.amount))


@stored_as("components.experience.Magnet")
class Magnet(Action, frozen=True):
    """Draws in every orb, however far."""

    def describe(self) -> str:
        return tr("Draw in every orb")


@stored_as("components.experience.Experience")
@dataclass(slots=True)
class Experience:
    """A resource. `xp` counts toward the next level, which costs `cost`."""

    level: int = 1
    xp: float = 0.0
    cost: float = 0.0
    earned: float = 0.0


@stored_as("components.experience.StreakReward")
class StreakReward(Struct, frozen=True, kw_only=True):
    kills: Count
    xp: Amount
    freeze: Amount


@stored_as("components.experience.Streaks")
class Streaks(Struct, frozen=True, kw_only=True):
    window: Positive
    milestones: tuple[StreakReward, ...]


@stored_as("components.experience.Streak")
@dataclass(slots=True)
class Streak:
    """A resource: kills in quick succession. The streak ends when `timer` fires."""

    kills: int = 0
    best: int = 0
    timer: Timer | None = None


@stored_as("components.experience.Milestone")
@dataclass(frozen=True, slots=True)
class Milestone:
    """An event: the streak reached `kills`, which paid `xp`."""

    kills: int
    xp: float
