"""A scene's past: recording it, and going back into it."""

from __future__ import annotations

import operator
import weakref
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ecs.checks import non_negative, positive
from ecs.rewind.journey import Journey
from ecs.rewind.ring import Plan, Ring, Spacing
from ecs.snapshots.entities import column_bytes
from ecs.snapshots.state import capture, settle

if TYPE_CHECKING:
    from ecs.scene import Scene


@dataclass(frozen=True, slots=True)
class Rewound:
    """An event: the scene has just arrived, this many `steps` before where it set out."""

    steps: int


class Rewind:
    """`scene.rewind`: the way back into a scene's past. It costs nothing until `record`."""

    def __init__(self, scene: Scene) -> None:
        # The scene holds this. With no cycle, it is freed without a collection.
        self._scene: Scene = weakref.proxy(scene)
        self._ring = Ring()
        self._plan: Plan | None = None
        self._spacing = Spacing()
        self._object_bytes = 0  # of the last snapshot, since only taking one measures them
        self._measured_at = self._patience = 0
        self._asked: tuple[int, float] | None = None
        self._journey: Journey | None = None
        self._set_out_at = 0

    # Recording

    def record(self, seconds: float, *, every: int = 6, budget: int = 128 * 2**20) -> None:
        """Keep the last `seconds`, as a snapshot `every` so many steps, within `budget` bytes.

        If they do not fit, snapshots are taken further apart, and a warning is logged.
        """
        if operator.index(every) < 1:
            raise ValueError(f"every must be at least 1, not {every}")
        plan = Plan(positive("seconds", seconds), every, positive("budget", budget))
        if plan != self._plan and self._scene.time._step:  # which is known once it is pushed
            self._steps_apart(plan)
        self._plan = plan

    def stop(self) -> None:
        """Take no more snapshots, and keep those there are."""
        self._plan = None

    def clear(self) -> None:
        """Forget the past, so that no later rewind goes back beyond now."""
        self.finish()
        self._ring, self._asked = Ring(), None

    @property
    def recorded(self) -> float:
        """How many seconds back the oldest snapshot is."""
        snapshots, time = self._ring.snapshots, self._scene.time
        return (time.steps - snapshots[0].steps) * time._step if snapshots else 0.0

    @property
    def nbytes(self) -> int:
        """About how much memory the snapshots take, less entities that are only cosmetic."""
        return self._ring.nbytes

    # Going back

    def back(self, seconds: float, *, duration: float = 0.0) -> bool:
        """Go back by at least `seconds` of steps, or to the oldest snapshot. See `back_to`."""
        seconds, time = non_negative("seconds", seconds), self._scene.time
        self.finish()
        steps = round(min(seconds, self.recorded) / time._step) if self._ring.snapshots else 0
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
        if not self._scene._time_system.in_step:
            self._set_out(*asked)
        return True

    @property
    def progress(self) -> float | None:
        """From 0, once a rewind is asked for, to 1 as it arrives. Otherwise None."""
        if self._journey is not None:
            return self._journey.progress
        return None if self._asked is None else 0.0

    def finish(self) -> None:
        """Arrive at once, if a rewind is being played."""
        if (journey := self._journey) is not None:
            self._journey = None
            journey.arrive()
            self._scene.send(Rewound(self._set_out_at - self._scene.time.steps))

    # The scene's frames call these.

    def _begin_frame(self, raw_dt: float) -> None:
        if self._journey and not self._scene.time.paused and not self._journey.advance(raw_dt):
            self.finish()

    def _end_step(self) -> None:
        plan, time, is_empty = self._plan, self._scene.time, not self._ring.snapshots
        if self._asked is not None:
            self._set_out(*self._asked)
        elif plan and not self._journey and (time.steps % plan.every == 0 or is_empty):
            self._take_snapshot(plan)

    def _take_snapshot(self, plan: Plan) -> None:
        scene, steps, span = self._scene, self._scene.time.steps, self._span(plan)
        settle(scene, "taken")
        apart, snapshots = self._steps_apart(plan), self._ring.snapshots
        if apart is None:
            self._ring = Ring()
            # Objects may have become fewer, and that is looked into ever more seldom.
            if not self._object_bytes or abs(steps - self._measured_at) < self._patience:
                return
            if 2 * column_bytes(scene.world) > plan.budget:
                return
        elif apart > plan.every and snapshots and steps - snapshots[-1].steps < apart:
            return
        snapshot = capture(scene)
        self._object_bytes, self._measured_at = snapshot.object_bytes, steps
        self._patience = max(span, 1, 2 * self._patience * (apart is None))
        if self._steps_apart(plan) is not None:
            self._ring.add(snapshot, span, plan.budget)

    def _steps_apart(self, plan: Plan) -> int | None:
        nbytes = column_bytes(self._scene.world) + self._object_bytes
        return self._spacing.steps_apart(plan, self._span(plan), nbytes)

    def _span(self, plan: Plan) -> int:
        return round(plan.seconds / self._scene.time._step)

    def _set_out(self, step: int, duration: float) -> None:
        scene, self._asked = self._scene, None
        present = capture(scene)
        self._set_out_at = present.steps
        self._journey = Journey(scene, [*self._ring.cut_back_to(step), present], duration)
        if not duration:
            self.finish()
