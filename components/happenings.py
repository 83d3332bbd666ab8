"""What players know as events: rings in the world that charge while the ship stays inside."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cue:
    """An event that asks for the sound of this `name`, from `x, y`."""

    name: str
    x: float
    y: float
