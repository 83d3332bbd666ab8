"""Orbs, streaks and the levels that they buy."""

from dataclasses import dataclass

from msgspec import Struct

from components.actions import Potency
from components.ranges import Amount, Count, Positive
from ecs import Component, NonNegative, Prefab, Timer
from ecs.mods import Action


class XpOrb(Component):
    value: NonNegative = 0.0
    drawn_in: bool = False


class Orbs(Struct, frozen=True, kw_only=True):
    """Past `most` orbs, the farthest are merged into one."""

    prefab: Prefab
    draw_radius: Amount
    take_radius: Amount
    draw_speed: Positive
    most: Count


class Levels(Struct, frozen=True, kw_only=True):
    """Level n costs `cost * n`, plus `steepness` times the square of how far past `steep_after`."""

    cost: Positive
    steep_after: Count
    steepness: Amount


class GainXp(Action, frozen=True):
    amount: Potency

    def describe(self) -> str:
        return f"+{self.amount:g} XP"


@dataclass(slots=True)
class Experience:
    """A resource. `xp` counts toward the next level, which costs `cost`."""

    level: int = 1
    xp: float = 0.0
    cost: float = 0.0
    earned: float = 0.0


class StreakReward(Struct, frozen=True, kw_only=True):
    kills: Count
    xp: Amount
    freeze: Amount


class Streaks(Struct, frozen=True, kw_only=True):
    window: Positive
    milestones: tuple[StreakReward, ...]


@dataclass(slots=True)
class Streak:
    """A resource: kills in quick succession. The streak ends when `timer` fires."""

    kills: int = 0
    best: int = 0
    timer: Timer | None = None


@dataclass(frozen=True, slots=True)
class Milestone:
    """An event: the streak reached `kills`, which paid `xp`."""

    kills: int
    xp: float
