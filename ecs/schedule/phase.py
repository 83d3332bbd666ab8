"""The parts of a frame."""

from enum import IntEnum

from ecs._util.clock import Clock, check_clock
from ecs._util.stored_names import stored_as


@stored_as("ecs.schedule.system.Phase")
class Phase(IntEnum):
    """The parts of a frame, in order. `FIXED` runs once for each step, the others once."""

    INPUT = 1
    FIXED = 2
    UPDATE = 3
    RENDER = 4


def phase_for(clock: Clock, phase: Phase | None) -> Phase:
    check_clock(clock)
    if phase is None:
        return Phase.FIXED if clock is Clock.SIM else Phase.UPDATE
    if not isinstance(phase, Phase):
        raise TypeError(f"phase must be a Phase, not {phase!r}")
    if phase is Phase.FIXED and clock is Clock.RAW:
        raise ValueError("a Clock.RAW system cannot run in Phase.FIXED: steps are sim time")
    return phase
