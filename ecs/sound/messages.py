"""What a `Speaker` and its device process say to each other. A sound goes by a serial number."""

from typing import Any, NamedTuple

from ecs.arrays import Array
from ecs.sound.audio import Group, Loop

# The device's one line of answer is this, or else why it could not open.
OPENED = "opened"


class Learn(NamedTuple):
    serial: int
    samples: Array


class Forget(NamedTuple):
    serial: int


class Frame(NamedTuple):
    """A `Playlist`. Each of `plays` is a serial and the other fields of a `Play`."""

    plays: list[tuple[Any, ...]]
    loops: dict[tuple[int, ...], Loop]
    groups: dict[str, Group]
