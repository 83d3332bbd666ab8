"""The latest snapshots of a scene, spaced so that they span the steps asked for within a budget."""

import logging
import math
from collections import deque
from typing import NamedTuple

from ecs.snapshots.state import State

logger = logging.getLogger(__name__)


class RecordingPlan(NamedTuple):
    seconds: float
    every: int
    budget: float


class RingBuffer:
    def __init__(self) -> None:
        self.snapshots: deque[State] = deque()  # oldest first
        self._sizes: deque[int] = deque()
        self.nbytes = 0

    def add(self, snapshot: State, nbytes: int, span: float, budget: float) -> None:
        """The oldest that is kept is the first that reaches all of `span` steps back."""
        snapshots = self.snapshots
        snapshots.append(snapshot)
        self._sizes.append(nbytes)
        self.nbytes += nbytes
        while len(snapshots) > 1 and snapshots[1].steps <= snapshot.steps - span:
            self._drop(0)
        while self.nbytes > budget:  # the world has grown: thin out, and keep both ends
            inner = range(1, len(snapshots) - 1)
            self._drop(min(inner, key=self._gap_without, default=0))

    def cut_back_to(self, step: int) -> list[State]:
        """Drop all after the last at or before `step`. Return that one, then those dropped."""
        dropped = []
        while len(self.snapshots) > 1 and self.snapshots[-1].steps > step:
            dropped.append(self.snapshots.pop())
            self.nbytes -= self._sizes.pop()
        return [self.snapshots[-1], *reversed(dropped)]

    def _gap_without(self, index: int) -> int:
        return self.snapshots[index + 1].steps - self.snapshots[index - 1].steps

    def _drop(self, index: int) -> None:
        self.nbytes -= self._sizes[index]
        del self.snapshots[index], self._sizes[index]


class Spacing:
    """Works out how far apart snapshots must be, and says so when that is not as asked."""

    def __init__(self) -> None:
        self._said: set[tuple[RecordingPlan, bool]] = set()

    def steps_apart(self, plan: RecordingPlan, span: int, nbytes: int) -> int | None:
        """For snapshots of `nbytes`. None if there is no room for one at each end of `span`."""
        room = plan.budget / max(nbytes, 1)
        if room >= math.ceil(span / plan.every) + 1:
            return plan.every
        steps = plan.every * math.ceil(span / (int(room) - 1) / plan.every) if room >= 2 else None
        if (plan, steps is None) not in self._said:
            self._said.add((plan, steps is None))
            logger.warning(
                f"rewind cannot hold {plan.seconds:g} s at a snapshot every {plan.every} steps: "
                f"each is {nbytes:,} bytes, and the budget is {plan.budget:,.0f}. It takes "
                + ("none" if steps is None else f"one every {steps} steps")
            )
        return steps
