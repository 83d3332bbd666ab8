"""The two kinds of time. Sounds name theirs too, so this lies below `ecs.time`."""

from enum import Enum

from ecs._util.stored_names import stored_as


@stored_as("ecs.time.clock.Clock")
class Clock(Enum):
    """`SIM` is scaled by effects and stops in a freeze. `RAW` is the frame's own time."""

    SIM = "sim"
    RAW = "raw"


def check_clock(clock: object) -> None:
    if not isinstance(clock, Clock):
        raise TypeError(f"clock must be Clock.SIM or Clock.RAW, not {clock!r}")
