"""One run, from launch to results."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.ranges import Amount, Color, Count, Places, Positive
from components.results import Outcome
from components.sectors import PlanetDef
from components.ship import ShipDef
from ecs import Component, Prefab, presentation, stored_as


@stored_as("components.run.Run")
@dataclass(slots=True)
class Run:
    """A resource: how the run is going. `ship` and `planet` are names, and `seconds` sim time."""

    outcome: Outcome = "playing"
    kills: int = 0
    seconds: float = 0.0
    progress: int = 0
    revives_left: int = 0
    ship: str = ""
    planet: str = ""


@stored_as("components.run.Launch")
class Launch(Struct, frozen=True, kw_only=True):
    """What a run starts with, unless its definition says otherwise.

    A `chest` lies at each `x, y` of `chests`.
    """

    ship: ShipDef
    planet: PlanetDef
    invulnerable_for: Amount
    chest: Prefab | None = None
    chests: Places = ()


@stored_as("components.run.Progress")
class Progress(Struct, frozen=True, kw_only=True):
    """`Run.progress` gains a tier for every so many `kills`, and for every so many `seconds`."""

    kills: Annotated[float, Meta(ge=1)]
    seconds: Annotated[float, Meta(ge=1)]


@stored_as("components.run.TierAdvanced")
@dataclass(frozen=True, slots=True)
class TierAdvanced:
    """An event: `Run.progress` rose to `tier`."""

    tier: int


@stored_as("components.run.Shockwave")
class Shockwave(Struct, frozen=True, kw_only=True):
    radius: Amount
    damage: Amount
    shove: Amount
    color: Color


@stored_as("components.run.Revival")
class Revival(Struct, frozen=True, kw_only=True):
    """`cinematic_time` and `answer_time` are raw seconds, and `hull` is a share of the maximum."""

    revives: Count
    cinematic_time: Amount
    answer_time: Positive
    hull: Annotated[float, Meta(gt=0, le=1)]
    invulnerable_for: Amount
    shockwave: Shockwave


@stored_as("components.run.Recovery")
class Recovery(Struct, frozen=True, kw_only=True):
    """What `Recover` gives, besides a whole ship."""

    invulnerable_for: Amount


@stored_as("components.run.DeathScreen")
class DeathScreen(Component):
    """Follows the ship's end at `x, y`: a cinematic, until a revive is `offered`."""

    x: float
    y: float
    offered: bool = False


@stored_as("components.run.ResultsScreen")
class ResultsScreen(Component):
    """The last screen of a run, which never closes."""


@stored_as("components.run.ReviveOffered")
@dataclass(frozen=True, slots=True)
class ReviveOffered:
    """An event: there are `seconds` of raw time to answer, and `left` revives, this one too."""

    left: int
    seconds: float


@stored_as("components.run.ReviveDismissed")
@dataclass(frozen=True, slots=True)
class ReviveDismissed:
    """An event: the offer is over, whether it was taken, declined, abandoned or left to lapse."""

    revived: bool


@stored_as("components.run.Restart")
@dataclass(frozen=True, slots=True)
class Restart:
    """An event for the application: the player wants a new run."""


@stored_as("components.run.LeaveRun")
@presentation  # or the save that is made on the way out would leave again
@dataclass(frozen=True, slots=True)
class LeaveRun:
    """An event for the application: the player wants the title screen."""


@stored_as("components.run.EndCinematic")
@dataclass(frozen=True, slots=True)
class EndCinematic:
    """A command: the death cinematic is over, so offer a revive or show the results."""


@stored_as("components.run.Revive")
@dataclass(frozen=True, slots=True)
class Revive:
    """A command: take the revive that is on offer."""


@stored_as("components.run.DeclineRevive")
@dataclass(frozen=True, slots=True)
class DeclineRevive:
    """A command: turn the revive down, and go to the results."""


@stored_as("components.run.Abandon")
@dataclass(frozen=True, slots=True)
class Abandon:
    """A command: go straight to the results, from any phase before them."""


@stored_as("components.run.Recover")
@dataclass(frozen=True, slots=True)
class Recover:
    """A command for a run that is stuck: clear the field, and heal and protect the ship."""
