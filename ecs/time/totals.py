"""A scene's running totals of time, and the rounding that they allow for."""

from dataclasses import dataclass, field

from ecs._util.stored_names import stored_as

# Sums of float dts fall short by rounding. Anything within this of its end has ended, so
# 240 steps of 1/60 make 4 seconds. It is far below any step, and above an hour's error.
EPSILON = 1e-7


@stored_as("ecs.time.clock.Totals")
@dataclass(slots=True)
class Totals:
    """A resource. Totals by frame depend on the frame rate, so digests leave them out."""

    steps: int = 0
    # Scene time in steps, not seconds: whole steps then add up with no rounding.
    scaled_steps: float = 0.0
    elapsed: float = field(default=0.0, compare=False)
    raw_elapsed: float = field(default=0.0, compare=False)
