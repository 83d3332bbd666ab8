"""How the turns of a run look: their settings and their state."""

from dataclasses import dataclass

from components.look import Look
from components.ranges import Amount, Color, Positive
from ecs import presentation


class WreckBlast(Look, frozen=True, kw_only=True):
    at: Amount
    x: float
    y: float
    radius: Positive
    color: Color


class WreckLook(Look, frozen=True, kw_only=True):
    blasts: tuple[WreckBlast, ...]


@presentation
@dataclass(slots=True)
class Wreck:
    """A resource: the seconds since the ship's end."""

    age: float = 0.0


@presentation
@dataclass(slots=True)
class ResultsMenu:
    """A resource: `age` is the time since the ship's end."""

    age: float = 0.0
    selected: int = 0
