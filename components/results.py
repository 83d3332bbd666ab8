"""How a run went. `Results` is plain data, which msgspec can write as JSON."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from components.ranges import Color, Positive
from ecs import stored_as
from ecs.i18n import Translatable

Outcome: TypeAlias = Literal["playing", "won", "lost", "abandoned"]
Measure: TypeAlias = Literal[
    "performance.damage_per_second",
    "performance.kills_per_minute",
    "performance.best_streak",
    "progression.sectors_cleared",
    "progression.level",
    "progression.tier",
    "combat.kills",
    "combat.bosses",
    "combat.damage_dealt",
    "economy.xp",
    "economy.rewards",
    "economy.artifacts",
    "exploration.distance",
    "exploration.farthest",
    "exploration.pickups",
    "exploration.events",
]


@stored_as("components.results.Performance")
class Performance(Struct, frozen=True, kw_only=True):
    damage_per_second: float = 0.0
    kills_per_minute: float = 0.0
    best_streak: int = 0
    revives_used: int = 0


@stored_as("components.results.Progression")
class Progression(Struct, frozen=True, kw_only=True):
    sectors_cleared: int = 0
    sectors: int = 0
    level: int = 1
    tier: int = 0


@stored_as("components.results.Combat")
class Combat(Struct, frozen=True, kw_only=True):
    """Damage leaves out overkill. Each table is by cause, most first, with "" for all the rest."""

    kills: int = 0
    bosses: int = 0
    damage_dealt: float = 0.0
    damage_taken: float = 0.0
    damage_by_weapon: dict[str, float] = {}
    damage_by_enemy: dict[str, float] = {}


@stored_as("components.results.Economy")
class Economy(Struct, frozen=True, kw_only=True):
    xp: float = 0.0
    rewards: int = 0
    weapons: int = 0
    artifacts: int = 0


@stored_as("components.results.Exploration")
class Exploration(Struct, frozen=True, kw_only=True):
    """`farthest` is from the centre of a sector. Both it and `distance` are in world units."""

    distance: float = 0.0
    farthest: float = 0.0
    pickups: int = 0
    events: int = 0


@stored_as("components.results.Results")
class Results(Struct, frozen=True, kw_only=True):
    """How a run went. `seconds` is sim time, `sector` the one reached, and `score` is out of 100.

    `medal` is a title, or empty. `grades` has the share of its points that each section earned.
    `cause_of_death` is a name such as "enemy.orb", or empty. A run that was `recovered` from being
    stuck earns no medal and unlocks nothing.
    """

    outcome: Outcome
    seconds: float
    sector: int
    level: int
    kills: int
    score: int
    medal: str
    ship: str = ""
    planet: str = ""
    challenge: bool = False
    performance: Performance = Performance()
    progression: Progression = Progression()
    combat: Combat = Combat()
    economy: Economy = Economy()
    exploration: Exploration = Exploration()
    grades: dict[str, float] = {}
    cause_of_death: str = ""
    recovered: bool = False


@stored_as("components.results.Tally")
@dataclass(slots=True)
class Tally:
    """A resource: the totals that only the results need.

    `dealt_by` and `taken_from` are by known cause, and `last_harm` is what last hurt the hull.
    """

    damage_dealt: float = 0.0
    damage_taken: float = 0.0
    bosses: int = 0
    pickups: int = 0
    events: int = 0
    revives: int = 0
    distance: float = 0.0
    farthest: float = 0.0
    dealt_by: dict[str, float] = field(default_factory=dict)
    taken_from: dict[str, float] = field(default_factory=dict)
    last_harm: str = ""
    recovered: bool = False


@stored_as("components.results.Goal")
class Goal(Struct, frozen=True, kw_only=True):
    """Earns its `weight` evenly, as the measure goes from 0 to `target`."""

    measure: Measure
    target: Positive
    weight: Annotated[float, Meta(gt=0, le=1000)]


@stored_as("components.results.Medal")
class Medal(Struct, frozen=True, kw_only=True):
    title: Translatable
    score: Annotated[int, Meta(ge=0, le=100)]
    color: Color


@stored_as("components.results.Scoring")
class Scoring(Struct, frozen=True, kw_only=True):
    """The score is the percentage of the goals' weight that was earned."""

    goals: Annotated[tuple[Goal, ...], Meta(min_length=1)]
    medals: tuple[Medal, ...]


@stored_as("components.results.GameOver")
@dataclass(frozen=True, slots=True)
class GameOver:
    """An event: the results are in."""

    results: Results
