"""The rewind animation, which is cosmetic. Its target snapshot is chosen up front."""

from __future__ import annotations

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


class RewindPlayback:
    """`stops` are the snapshots from the target to the present. Only `arrive` has a result."""

    def __init__(self, scene: Scene, stops: list[State], duration: float) -> None:
        self._scene = scene
        self._stops = stops
        self._duration = duration
        self._preserved = PreservedState(scene.world)
        self._age = 0.0
        self._shown: int | None = None
        # Those who are in the stop on show and in the next, and how far they go between the two.
        self._movers = _Positions(np.empty(0, np.int64), np.empty((2, 0)))
        self._travel = self._movers.xy
        self._hold()

    @property
    def progress(self) -> float:
        return self._age / self._duration if self._duration else 1.0

    def advance(self, raw_dt: float) -> bool:
        """Show the next frame of the way, or return False if it is time to arrive."""
        self._age += raw_dt
        if self._age >= self._duration - EPSILON:
            return False
        steps, progress = [stop.steps for stop in self._stops], self.progress
        step = steps[-1] + (steps[0] - steps[-1]) * smoothstep(progress)
        index = min(bisect_right(steps, step), len(steps) - 1) - 1
        if index != self._shown:
            self._show(index)
        share = (step - steps[index]) / max(steps[index + 1] - steps[index], 1)
        x, y = self._movers.xy + self._travel * share
        world, ids = self._scene.world, self._movers.ids
        there = world.has_batch(ids, Position)
        world.write(ids[there], Position, x=x[there], y=y[there])
        return True

    def arrive(self) -> None:
        self._restore(self._stops[0])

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
