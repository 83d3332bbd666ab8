"""Bosses and their arenas."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import A_PART, Amount, Color, Positive, Share
from ecs import Array, Component, Entity, Floats, Image, NonNegative, Prefab, Ref, stored_as
from ecs.i18n import Translatable


@stored_as("components.bosses.Part")
class Part(Struct, frozen=True, kw_only=True):
    """`count` pictures around a boss, `distance` out, that turn `spin` degrees a second."""

    image: Image
    count: Annotated[int, Meta(ge=1, le=64)] = 1
    distance: Amount = 0.0
    spin: Annotated[float, Meta(ge=-3600, le=3600)] = 0.0
    tinted: bool = False


@stored_as("components.bosses.PhaseDef")
class PhaseDef(Struct, frozen=True, kw_only=True):
    """Starts when the hull is down to the share `at`, with `slow_for` seconds of slow motion.

    Its `parts` are only pictures. The `breakable` ones are `[part.*]` prefabs, and can be shot.
    """

    title: Translatable
    at: Share = 1.0
    attacks: tuple[Prefab, ...] = ()
    slow_for: Annotated[float, Meta(ge=0.3, le=0.5)] = 0.4
    color: Color = 0xFFFFFF
    parts: tuple[Part, ...] = ()
    breakable: Annotated[tuple[Annotated[Prefab, A_PART], ...], Meta(max_length=32)] = ()


@stored_as("components.bosses.Fury")
class Fury(Struct, frozen=True, kw_only=True):
    """From `after` seconds on, the harm that a boss takes doubles every `doubling` seconds.

    Its rate of attack climbs to `haste` times its own, over `ramp` seconds.
    """

    after: Amount
    doubling: Positive
    haste: Annotated[float, Meta(ge=1, le=100)] = 1.0
    ramp: Positive = 1.0


@stored_as("components.bosses.FightDef")
class FightDef(Struct, frozen=True, kw_only=True):
    """A boss starts `distance` from the middle of an arena of `radius`."""

    name: str
    title: Translatable
    text: Translatable
    radius: Annotated[float, Meta(ge=100, le=10_000)]
    distance: Amount
    fury: Fury
    phases: Annotated[tuple[PhaseDef, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        shares = [phase.at for phase in self.phases]
        if shares[0] != 1 or any(later >= earlier for earlier, later in pairwise(shares)):
            raise ValueError(f"the phases' `at` must start at 1 and fall, but are {shares}")

    def phase(self, number: int) -> PhaseDef:
        """Counted from 1. A number past either end gives the phase at that end."""
        return self.phases[min(max(number, 1), len(self.phases)) - 1]


@stored_as("components.bosses.BossRules")
class BossRules(Struct, frozen=True, kw_only=True):
    """A phase change scales time by `slow_motion`, on a `channel` held to `slowest`..`fastest`.

    A boss's death holds the game for `death_freeze` real seconds, so that no reward hides it.
    `plain_fight` is for a sector whose boss is an ordinary enemy. Parts block `most_cover` of the
    harm at most, and the loss of one is a hit-stop of `part_freeze`.
    """

    channel: str
    slow_motion: Annotated[float, Meta(gt=0, le=1)]
    slowest: Annotated[float, Meta(gt=0, le=1)]
    fastest: Annotated[float, Meta(ge=1, le=64)]
    death_freeze: Annotated[float, Meta(ge=0, le=10)]
    most_vulnerability: Annotated[float, Meta(ge=1, le=1e9)]
    plain_fight: FightDef
    most_cover: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    part_freeze: Annotated[float, Meta(ge=0, le=10)] = 0.0


@stored_as("components.bosses.Boss")
class Boss(Component):
    """A boss. `phase` counts from 1, and `age` is the length of the fight so far.

    Once `enraged`, it takes `vulnerability` times the harm, and attacks `fury` times as often.
    Its parts block the share `cover` of all harm.
    """

    fight: Ref[FightDef]
    phase: int = 1
    age: NonNegative = 0.0
    vulnerability: NonNegative = 1.0
    fury: NonNegative = 1.0
    enraged: bool = False
    cover: NonNegative = 0.0


@stored_as("components.bosses.BossPart")
class BossPart(Component):
    """An enemy that its parent, a boss, carries `distance` out, at `spin` degrees a second.

    While it stands, it blocks the share `cover` of the boss's harm. `angle` is in radians.
    """

    distance: NonNegative
    spin: float = 0.0
    cover: NonNegative = 0.0
    angle: float = 0.0


@stored_as("components.bosses.Stalk")
class Stalk(Component):
    """Closes to `keep` from the ship, at `pull` times the gap a second and `speed` at most.

    It also circles the ship at `drift`, and stands still for as long as it is `rooted`.
    """

    speed: NonNegative
    keep: NonNegative
    pull: NonNegative
    agility: NonNegative
    drift: float = 0.0
    rooted: float = 0.0


@stored_as("components.bosses.Arena")
class Arena(Component):
    """A circle around its `Position` that neither the ship nor any enemy can leave."""

    radius: NonNegative


@stored_as("components.bosses.Duel")
class Duel(Component):
    """On an arena that stands for as long as this `boss` does."""

    boss: Entity
    fight: Ref[FightDef]


@stored_as("components.bosses.BossIntro")
@dataclass(frozen=True, slots=True)
class BossIntro:
    """An event: the boss has arrived."""

    boss: Entity
    fight: FightDef


@stored_as("components.bosses.BossPhase")
@dataclass(frozen=True, slots=True)
class BossPhase:
    """An event: the boss, at `x, y`, has entered a later phase."""

    boss: Entity
    fight: FightDef
    phase: int
    x: float
    y: float


@stored_as("components.bosses.BossPartDestroyed")
@dataclass(frozen=True, slots=True)
class BossPartDestroyed:
    """An event: a part of this `kind` was destroyed at `x, y`, and the boss has `left` more."""

    boss: Entity
    kind: Prefab | None
    x: float
    y: float
    left: int


@stored_as("components.bosses.BossEnraged")
@dataclass(frozen=True, slots=True)
class BossEnraged:
    """An event, sent once: the fight has dragged on, and the boss at `x, y` is enraged."""

    boss: Entity
    fight: FightDef
    x: float
    y: float


@stored_as("components.bosses.BossDefeated")
@dataclass(frozen=True, slots=True)
class BossDefeated:
    """An event, sent once for each fight: the boss is gone, from `x, y`."""

    x: float
    y: float


@stored_as("components.bosses.MinionsRouted")
@dataclass(frozen=True, slots=True)
class MinionsRouted:
    """An event: the enemies that went with their boss. They are no kills, and drop nothing."""

    x: Floats
    y: Floats
    color: Array
