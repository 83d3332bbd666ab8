"""Timers, deadlines, and the steps on which rare work is done."""

from ecs import Tick

MINUTE = 60
# Steps of 1/60 add up to just under whole seconds, so a short timer has this tolerance.
ROUNDING = 1e-9
# The same, for a clock that runs for a whole sector or run.
LONG_ROUNDING = 1e-6


def count_down(left: float, dt: float) -> float:
    """A timer after `dt`. Once it has run out it stays at or below 0, holding its overshoot."""
    if left <= 0:
        return left
    return left - dt if left - dt > ROUNDING else min(left - dt, 0.0)


def now(tick: Tick) -> float:
    """The scene's time, for asking whether a deadline has come."""
    return tick.time.fixed_elapsed + LONG_ROUNDING


def every_nth_step(tick: Tick, every: int) -> bool:
    """True on the first step, and on one in `every` after it."""
    return (tick.time.steps - 1) % every == 0
