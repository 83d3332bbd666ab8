"""How a reward is shown: settings first, then state. None of it is simulation."""

from dataclasses import dataclass
from enum import IntEnum

from components.look import Look
from components.ranges import Amount, Color, Positive, Share
from components.rewards import Card
from ecs import NO_ENTITY, Entity, Image, presentation, stored_as


@stored_as("components.cards.Stage")
class Stage(IntEnum):
    """The stages of a reveal, in order."""

    ANNOUNCE = 0
    SLOT_INTRO = 1
    SLOT_LOCK = 2
    SHINE = 3
    SHOWING = 4


@stored_as("components.cards.RevealLook")
class RevealLook(Look, frozen=True, kw_only=True):
    """The seconds of each stage, with one `slot_lock` for each card. The world dims by `shade`.

    A reel passes `reel_speed` pictures a second. An automatic card shows for `automatic_hold`.
    """

    announce: Positive
    slot_intro: Positive
    slot_lock: Positive
    shine: Positive
    automatic_hold: Amount
    reel_speed: Amount
    shade: Share
    fade_time: Positive
    merge_color: Color
    halo: Image

    def locks_at(self, place: int) -> float:
        return self.announce + self.slot_intro + place * self.slot_lock

    def length(self, cards: int) -> float:
        return self.locks_at(cards) + self.shine

    def stage(self, age: float, cards: int) -> Stage:
        ends = self.announce, self.locks_at(0), self.locks_at(cards), self.length(cards)
        return Stage(sum(age >= end for end in ends))


@stored_as("components.cards.ShowLook")
class ShowLook(Look, frozen=True, kw_only=True):
    """The seconds for which each show holds the world. A `boon` is what a category leads to."""

    upgrade: Positive
    boon: Positive
    merge: Positive


@stored_as("components.cards.CardMenu")
@presentation
@dataclass(slots=True)
class CardMenu:
    """A resource: the reveal of `screen` is `age` seconds along, and the world `dimmed` so far.

    `cards` are those on show, from the left. They have lain unchanged and face up for `waited`.
    """

    screen: Entity = NO_ENTITY
    cards: tuple[Entity, ...] = ()
    age: float = 0.0
    waited: float = 0.0
    selected: int = 0
    dimmed: float = 0.0


@stored_as("components.cards.Show")
@presentation
@dataclass(slots=True)
class Show:
    """The `card` that was taken, as the one `picked` from `among` others, for `length` seconds.

    The same entity has the show's freeze, whose countdown is the show's clock.
    """

    card: Card
    picked: Card
    among: int
    length: float
