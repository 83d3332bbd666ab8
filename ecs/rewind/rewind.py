"""A scene's past: recording it, and going back into it."""

from __future__ import annotations

import operator
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ecs._util.checks import non_negative, positive
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.app import Frame, Plugin, Scene
from ecs.rewind.playback import HeldPlayback, RewindPlayback, TimedPlayback
from ecs.rewind.ring_buffer import RecordingPlan, RingBuffer, Spacing
from ecs.snapshots.entities import column_bytes
from ecs.snapshots.state import capture, flush


@stored_as("ecs.rewind.rewind.Rewound")
@dataclass(frozen=True, slots=True)
class Rewound:
    """An event: the scene has just arrived, this many `steps` before where it set out."""

    steps: int


@shared
class Rewind(Plugin):
    """`scene.rewind`: records a scene's past and goes back into it. It is idle until `record`.

    Example:
        ```python
        from ecs import App, Scene

        app, scene = App(), Scene()
        app.push(scene)
        scene.rewind.record(seconds=5)
        for _ in range(20):
            app.frame(0.1)
        scene.rewind.back(1)
        assert scene.time.steps == 60
        ```
    """

    def __init__(self) -> None:
        self._ring = RingBuffer()
        self._plan: RecordingPlan | None = None
        self._spacing = Spacing()
        self._object_bytes = 0  # of the last snapshot, since only taking one measures them
        self._measured_at = self._backoff = 0  # in steps
        self._asked: tuple[int, float] | None = None
        self._playback: RewindPlayback | None = None
        self._started_at = 0
        self._is_restoring = False

    def build(self, scene: Scene) -> None:
        if any(isinstance(plugin, Rewind) for plugin in scene.plugins):
            raise ValueError("this scene already has a Rewind; use scene.rewind")
        # The scene holds this. With no cycle, it is freed without a collection.
        self._scene: Scene = weakref.proxy(scene)

    # Recording

    def record(self, seconds: float, *, every: int = 6, budget: int = 128 * 2**20) -> None:
        """Keep the last `seconds`, as a snapshot `every` so many steps, within `budget` bytes.

        If they do not fit, snapshots are taken further apart, and a warning is logged.
        """
        if operator.index(every) < 1:
            raise ValueError(f"every must be at least 1, not {every}")
        plan = RecordingPlan(positive("seconds", seconds), every, positive("budget", budget))
        if plan != self._plan and self._scene.time.core.step:  # which is known once it is pushed
            self._steps_apart(plan, column_bytes(self._scene.world))
        self._plan = plan

    def stop(self) -> None:
        """Take no more snapshots, and keep those there are."""
        self._plan = None

    def clear(self) -> None:
        """Forget the past, so that no later rewind goes back beyond now."""
        self.finish()
        self._ring, self._asked = RingBuffer(), None

    @property
    def recorded(self) -> float:
        """How many seconds back the oldest snapshot is."""
        snapshots, time = self._ring.snapshots, self._scene.time
        return (time.steps - snapshots[0].steps) * time.core.step if snapshots else 0.0

    @property
    def nbytes(self) -> int:
        """About how much memory the snapshots take, less entities that are only cosmetic."""
        return self._ring.nbytes

    # Going back

    def back(self, seconds: float, *, duration: float = 0.0) -> bool:
        """Go back by at least `seconds` of steps, or to the oldest snapshot. See `back_to`."""
        seconds, time = non_negative("seconds", seconds), self._scene.time
        self.finish()
        steps = round(min(seconds, self.recorded) / time.core.step) if self._ring.snapshots else 0
        return self.back_to(time.steps - steps, duration=duration)

    def back_to(self, step: int, *, duration: float = 0.0) -> bool:
        """Go to the last snapshot at or before `step`, or the oldest. False if there is none.

        The way there is played backwards over `duration` raw seconds, with the scene frozen.
        Asked for in a step, it sets out when the step ends.
        """
        asked = operator.index(step), non_negative("duration", duration)
        self.finish()
        if not self._ring.snapshots:
            return False
        self._asked = asked
        if not self._scene.core.time_system.in_step:
            self._start(*asked)
        return True

    def hold(self, speed: float = 1.0) -> bool:
        """Play the past backwards for as long as this is called in every frame, as for a held key.

        `speed` is the seconds undone in each real second. False if nothing has been recorded.
        """
        speed, scene = positive("speed", speed), self._scene
        if scene.core.time_system.in_step:
            raise RuntimeError(
                "no step runs while a rewind is held, so call hold from a system with "
                "clock=Clock.RAW, phase=Phase.INPUT"
            )
        if not isinstance(self._playback, HeldPlayback):
            self.finish()
            if not self._ring.snapshots:
                return False
            present = capture(scene)
            self._started_at = present.steps
            self._playback = HeldPlayback(scene, [*self._ring.snapshots, present])
        self._playback.speed = speed
        return True

    @property
    def progress(self) -> float | None:
        """From 0, as a rewind starts, to 1 at its target or the oldest snapshot. Otherwise None."""
        if self._playback is not None:
            return self._playback.progress
        return None if self._asked is None else 0.0

    def finish(self) -> None:
        """Arrive at once, if a rewind is being played."""
        if (playback := self._playback) is not None:
            self._playback = None
            with self._restoring():
                playback.arrive(self._ring.cut_back_to(playback.target)[0])
            self._scene.send(Rewound(self._started_at - self._scene.time.steps))

    # Hooks

    def begin_frame(self, scene: Scene, frame: Frame) -> None:
        if self._playback and not scene.time.paused:
            with self._restoring():
                goes_on = self._playback.advance(frame.raw_dt)
            if not goes_on:
                self.finish()

    def before_command(self, scene: Scene, command: object) -> None:
        self.finish()  # the animation is cosmetic, and no state to decide on

    def before_snapshot(self, scene: Scene) -> None:
        self.finish()

    def on_restore(self, scene: Scene) -> None:
        if not self._is_restoring:
            self._playback = None
            self.clear()

    def on_reset(self, scene: Scene) -> None:
        self.clear()

    def on_leave(self, scene: Scene) -> None:
        self.clear()

    def after_step(self, scene: Scene) -> None:
        plan, time, is_empty = self._plan, self._scene.time, not self._ring.snapshots
        if self._asked is not None:
            self._start(*self._asked)
        elif plan and not self._playback and (time.steps % plan.every == 0 or is_empty):
            self._take_snapshot(plan)

    @contextmanager
    def _restoring(self) -> Iterator[None]:
        self._is_restoring = True
        try:
            yield
        finally:
            self._is_restoring = False

    def _take_snapshot(self, plan: RecordingPlan) -> None:
        scene, steps, span = self._scene, self._scene.time.steps, self._span(plan)
        flush(scene, "taken")
        rows = column_bytes(scene.world)
        apart, snapshots = self._steps_apart(plan, rows), self._ring.snapshots
        if apart is None:
            self._ring = RingBuffer()
            if not self._should_measure_again(plan, rows):
                return
        elif apart > plan.every and snapshots and steps - snapshots[-1].steps < apart:
            return
        snapshot = capture(scene)
        self._object_bytes, self._measured_at = snapshot.object_bytes, steps
        if self._steps_apart(plan, rows) is None:
            self._backoff = max(span, 1, 2 * self._backoff)
        else:
            self._backoff = 0
            self._ring.add(snapshot, rows + self._object_bytes, span, plan.budget)

    def _should_measure_again(self, plan: RecordingPlan, row_bytes: int) -> bool:
        """Objects that were too large may have shrunk, and only a snapshot would tell."""
        rows_fit = 2 * row_bytes <= plan.budget
        return rows_fit and abs(self._scene.time.steps - self._measured_at) >= self._backoff

    def _steps_apart(self, plan: RecordingPlan, row_bytes: int) -> int | None:
        return self._spacing.steps_apart(plan, self._span(plan), row_bytes + self._object_bytes)

    def _span(self, plan: RecordingPlan) -> int:
        return round(plan.seconds / self._scene.time.core.step)

    def _start(self, step: int, duration: float) -> None:
        scene, self._asked = self._scene, None
        present = capture(scene)
        self._started_at = present.steps
        self._playback = TimedPlayback(scene, [*self._ring.cut_back_to(step), present], duration)
        if not duration:
            self.finish()
