"""What a benchmark yields: for each contender a number, or the reason that it has none."""

from dataclasses import dataclass
from typing import TypeAlias


class UnavailableError(Exception):
    """A contender cannot run here. The message is what the table shows in its place."""


@dataclass(frozen=True, slots=True)
class Gap:
    reason: str


Figures: TypeAlias = dict[str, float | Gap]
"""By contender: seconds or bytes, so less is better."""

Results: TypeAlias = dict[str, Figures]
"""By the workload's title."""


def beside(rival: str, contender: str) -> str:
    """The key of a rival that was timed afresh in turns with each contender."""
    return f"{rival}, beside {contender}"
