"""How a run went."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from msgspec import Struct

Outcome: TypeAlias = Literal["playing", "won", "lost", "abandoned"]


class Results(Struct, frozen=True, kw_only=True):
    """`seconds` is sim time, `sector` the one reached, and `score` is out of 100."""

    outcome: Outcome
    seconds: float
    sector: int
    level: int
    kills: int
    score: int
    medal: str


@dataclass(frozen=True, slots=True)
class GameOver:
    """An event: the results are in."""

    results: Results
