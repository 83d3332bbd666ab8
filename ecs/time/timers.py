"""Timers, tweens and countdowns. They allow for rounding, so they never fire a step late."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

import numpy as np

from ecs._util.arrays import Array, Mask, least
from ecs._util.checks import non_negative, positive
from ecs._util.clock import Clock, check_clock
from ecs._util.stored_names import stored_as
from ecs.easing import linear
from ecs.time.totals import EPSILON

_FLOAT = np.dtype(np.float64)


class Ticking(Protocol):
    """What a timer needs of a `Tick`."""

    def dt_on(self, clock: Clock, entity: int | None = None) -> float: ...


@stored_as("ecs.time.timers.Timer")
@dataclass(slots=True)
class Timer:
    """Fires after `duration` on `clock`. Keep it in a component or a resource.

    Example:
        ```python
        from ecs import App, Clock, Scene, Tick, Timer, system


        @system(clock=Clock.SIM)
        def spawn_waves(tick: Tick) -> None:
            for _ in range(tick.world.resource(Timer).advance(tick)):
                tick.world.spawn()


        app, scene = App(), Scene()
        scene.world.add_resource(Timer(0.05, clock=Clock.SIM, repeat=True))
        scene.add_system(spawn_waves)
        app.push(scene)
        app.frame(0.1)
        assert len(scene.world) == 2
        ```
    """

    duration: float
    _: KW_ONLY
    clock: Clock
    repeat: bool = False
    elapsed: float = 0.0
    done: bool = False

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "duration" and getattr(self, "repeat", False):
            positive("duration", value)
        elif name == "repeat" and value:
            positive("duration", self.duration)
        _set_checked(self, name, value)

    def advance(self, tick: Ticking, entity: int | None = None) -> int:
        """Count this tick, on `entity`'s own time if given, and return how often it fired."""
        if self.done:
            return 0
        self.elapsed += tick.dt_on(self.clock, entity)
        if self.elapsed < self.duration - EPSILON:
            return 0
        if not self.repeat:
            self.done = True
            return 1
        fired = max(math.floor((self.elapsed + EPSILON) / self.duration), 1)
        self.elapsed -= fired * self.duration
        return fired

    def restart(self) -> None:
        """Run again, carrying the overshoot if it had fired."""
        self.elapsed = self.elapsed - self.duration if self.done else 0.0
        self.done = False


@stored_as("ecs.time.timers.Tween")
@dataclass(slots=True)
class Tween:
    """A value that goes from `start` to `end` over `duration` on `clock`, shaped by `ease`.

    Example:
        ```python
        from ecs import App, Clock, Scene, Tick, Tween, system


        @system(clock=Clock.SIM)
        def fade_in(tick: Tick) -> None:
            tick.world.resource(Tween).advance(tick)


        app, scene = App(), Scene()
        opacity = scene.world.add_resource(Tween(0, 100, 0.2, clock=Clock.SIM))
        scene.add_system(fade_in)
        app.push(scene)
        app.frame(0.1)
        assert round(opacity.value) == 50
        ```
    """

    start: float
    end: float
    duration: float
    _: KW_ONLY
    clock: Clock
    ease: Callable[[float], float] = linear
    elapsed: float = 0.0

    def __setattr__(self, name: str, value: Any) -> None:
        _set_checked(self, name, value)

    def advance(self, tick: Ticking, entity: int | None = None) -> float:
        """Count this tick, on `entity`'s own time if given, and return the new value."""
        self.elapsed += tick.dt_on(self.clock, entity)
        return self.value

    @property
    def done(self) -> bool:
        """Whether it has reached `end`."""
        return self.elapsed >= self.duration - EPSILON

    @property
    def value(self) -> float:
        """Where it stands now."""
        if self.done:
            return self.end
        return self.start + (self.end - self.start) * self.ease(self.elapsed / self.duration)


def countdown(left: Array, dt: Array | float, period: Array | float | None = None) -> Mask:
    """Take `dt` from a column of seconds, in place, and return the rows that ran out just now.

    With a `period` those rows start over, less their overshoot; a row at 0 is due at once.
    Without one they stay at or below 0, holding the overshoot, and fire no more until set again.

    Example:
        ```python
        import numpy as np

        from ecs import countdown

        cooldown = np.array([0.25, 1.0])  # in a system, a column such as batch[Gun].cooldown
        fired = countdown(cooldown, dt=0.5, period=2.0)
        assert fired.tolist() == [True, False]
        assert cooldown.tolist() == [1.75, 0.5]
        ```
    """
    if left.dtype != _FLOAT:
        raise TypeError(f"a countdown needs a float column; {left.dtype} would miss its step")
    _check_seconds("dt", dt)
    if period is None:
        running = left > 0
        if not np.count_nonzero(running):
            return running
        np.subtract(left, dt, out=left, where=running)
        fired: Mask = running & (left <= EPSILON)
        if np.count_nonzero(fired):
            left[fired] = np.minimum(left[fired], 0.0)
        return fired
    _check_seconds("period", period)
    left -= dt
    fired = left <= EPSILON
    if np.count_nonzero(fired):
        fired &= dt > 0
        # A period shorter than dt fires every time, and must not run up a debt meanwhile.
        np.maximum(left + period, 0.0, out=left, where=fired)
    return fired


def _set_checked(timer: Timer | Tween, name: str, value: Any) -> None:
    if name == "duration":
        non_negative(name, value)
    elif name == "clock":
        check_clock(value)
    object.__setattr__(timer, name, value)


def _check_seconds(name: str, seconds: Array | float) -> None:
    if not isinstance(seconds, np.ndarray):
        non_negative(name, seconds)
    elif seconds.size:
        # A batch's dt is usually one value with a stride of 0, which needs no pass over it.
        non_negative(name, seconds.item(0) if seconds.strides == (0,) else least(seconds))
