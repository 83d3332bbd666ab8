"""What is remembered of a run."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from ecs import stored_as

Whole: TypeAlias = Annotated[int, Meta(ge=0, le=10**12)]


@stored_as("components.profile.Summary")
class Summary(Struct, frozen=True, kw_only=True):
    """The part of stored `Results` that the history shows, whichever version wrote them."""

    outcome: str = ""
    seconds: Annotated[float, Meta(ge=0, le=10**12)] = 0.0
    sector: Whole = 1
    level: Whole = 1
    kills: Whole = 0
    score: Whole = 0
    medal: str = ""
    cause_of_death: str = ""
    recovered: bool = False


@stored_as("components.profile.PastRun")
class PastRun(Struct, frozen=True, kw_only=True):
    """`ended` is in ISO 8601, in the player's time zone. The ship and planet may be a mod's."""

    ended: str = ""
    seed: int = 0
    ship: str = ""
    planet: str = ""
    challenge: bool = False
    results: Summary = Summary()
