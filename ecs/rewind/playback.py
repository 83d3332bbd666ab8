"""Showing a scene's past on the way back to a snapshot. What is shown is cosmetic."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Ids
from ecs.app import Scene
from ecs.easing import smoothstep
from ecs.rewind.preserved import PreservedState
from ecs.snapshots.state import State, restore
from ecs.time import TimeEffect
from ecs.time.totals import EPSILON
from ecs.world.position import Position


class _Positions(NamedTuple):
    ids: Ids
    xy: Floats

    @classmethod
    def of(cls, snapshot: State) -> _Positions:
        placed = [rows for rows in snapshot.tables if Position in rows.columns]
        return cls(
            np.concatenate([np.empty(0, np.int64), *(rows.ids for rows in placed)]),
            np.hstack([np.empty((2, 0)), *(rows.columns[Position] for rows in placed)]),
        )


class RewindPlayback(ABC):
    """`stops` are snapshots up to the present. Only `arrive` has a result."""

    def __init__(self, scene: Scene, stops: list[State]) -> None:
        self._scene = scene
        self._stops = stops
        self._steps = [stop.steps for stop in stops]
        self._preserved = PreservedState(scene.world)
        self._shown: int | None = None
        # Those who are in the stop on show and in the next, and how far they go between the two.
        self._movers = _Positions(np.empty(0, np.int64), np.empty((2, 0)))
        self._travel = self._movers.xy
        self._hold()

    @property
    @abstractmethod
    def progress(self) -> float: ...

    @property
    @abstractmethod
    def target(self) -> int:
        """The step to arrive at, or just after it."""

    @abstractmethod
    def advance(self, raw_dt: float) -> bool:
        """Show the next frame of the way, or return False if it is time to arrive."""

    def arrive(self, snapshot: State) -> None:
        self._restore(snapshot)

    def _seek(self, step: float) -> None:
        steps = self._steps
        index = min(bisect_right(steps, step), len(steps) - 1) - 1
        if index != self._shown:
            self._show(index)
        share = (step - steps[index]) / max(steps[index + 1] - steps[index], 1)
        x, y = self._movers.xy + self._travel * share
        world, ids = self._scene.world, self._movers.ids
        there = world.has_batch(ids, Position)
        world.write(ids[there], Position, x=x[there], y=y[there])

    def _show(self, index: int) -> None:
        """Without its events, which nobody should hear a second time on the way past."""
        stop = self._stops[index]
        self._restore(replace(stop, pending=replace(stop.pending, events=[])))
        self._hold()
        earlier, later = _Positions.of(stop), _Positions.of(self._stops[index + 1])
        ids, here, there = np.intersect1d(earlier.ids, later.ids, True, return_indices=True)
        self._shown, self._movers = index, _Positions(ids, earlier.xy[:, here])
        self._travel = later.xy[:, there] - self._movers.xy

    def _restore(self, snapshot: State) -> None:
        """A command that is waiting has not happened yet, so there is nothing of it to undo."""
        waiting = self._scene.core.commands.waiting
        commands = list(waiting)
        restore(self._scene, replace(snapshot, commands=[]))
        waiting.extend(commands)
        self._preserved.put_back(self._scene.world)

    def _hold(self) -> None:
        """The next restore takes the freeze away."""
        self._scene.world.spawn(TimeEffect(factor=0, label="rewind"))


class TimedPlayback(RewindPlayback):
    """Eases back to its first stop, in `duration` raw seconds."""

    def __init__(self, scene: Scene, stops: list[State], duration: float) -> None:
        super().__init__(scene, stops)
        self._duration = duration
        self._age = 0.0

    @property
    def progress(self) -> float:
        return self._age / self._duration if self._duration else 1.0

    @property
    def target(self) -> int:
        return self._steps[0]

    def advance(self, raw_dt: float) -> bool:
        self._age += raw_dt
        if self._age >= self._duration - EPSILON:
            return False
        self._seek(self._steps[-1] + (self.target - self._steps[-1]) * smoothstep(self.progress))
        return True


class HeldPlayback(RewindPlayback):
    """Runs back for as long as `speed` is set again in each frame."""

    def __init__(self, scene: Scene, stops: list[State]) -> None:
        super().__init__(scene, stops)
        self.speed: float | None = None
        self._step = float(self._steps[-1])

    @property
    def progress(self) -> float:
        oldest, present = self._steps[0], self._steps[-1]
        return (present - self._step) / (present - oldest) if present > oldest else 1.0

    @property
    def target(self) -> int:
        return int(self._step + EPSILON)

    def advance(self, raw_dt: float) -> bool:
        speed, self.speed = self.speed, None
        if speed is None:
            return False
        self._step = max(self._step - speed * raw_dt / self._scene.time.core.step, self._steps[0])
        self._seek(self._step)
        return True
