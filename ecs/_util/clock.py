"""The kinds of time. Sounds name theirs too, so this lies below `ecs.time`."""

from enum import Enum

from ecs._util.stored_names import stored_as


@stored_as("ecs.time.clock.Clock")
class Clock(Enum):
    """`SIM` is scaled by effects and stops in a freeze. `RAW` is the frame's own time.

    `STEP` is only for the duration of an effect. It counts fixed steps, so the effect ends at the
    same step at any frame rate, and no effect with a target or an exclusion scales it.
    """

    SIM = "sim"
    RAW = "raw"
    STEP = "step"


def check_clock(clock: object) -> None:
    """For a system, a timer or a sound."""
    if clock is Clock.STEP:
        raise ValueError("Clock.STEP times only effects; use Clock.SIM or Clock.RAW here")
    if not isinstance(clock, Clock):
        raise TypeError(f"clock must be Clock.SIM or Clock.RAW, not {clock!r}")
