"""A step's input on the scene's time, and on each entity's own.

An entity is followed from the first time that its input is asked for. From then on it takes in
every step's presses, asked or not, since systems pass over it while it is stopped.
"""

import operator
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta

from ecs._util.arrays import Ids, Indices
from ecs.input import Actions
from ecs.input.actions import Edge
from ecs.input.buffer import InputBuffer
from ecs.input.step_input import Waiting, take_step
from ecs.time.delta_time import NO_TIME, Timing
from ecs.world import World
from ecs.world.stopped_rows import StoppedRows

# An entity may stay stopped for good, so only this many of the newest edges wait for it.
MOST_WAITING = 128

Change: TypeAlias = tuple[str, bool, float]
"""A press or a release: its action, whether it is a press, and its value."""
_Natural: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]


@dataclass(slots=True)
class Follower:
    """The input of one entity."""

    buffer: InputBuffer
    waiting: Waiting = field(default_factory=dict)

    def queue(self, changes: Iterable[Change]) -> None:
        for action, is_press, value in changes:
            queue = self.waiting.setdefault(action, [])
            queue.append(Edge(is_press, value))
            del queue[:-MOST_WAITING]

    def take(self, step: Actions) -> Actions:
        return _buffered(take_step(self.waiting, step), self.buffer)


@dataclass(frozen=True, slots=True)
class InputState:
    """What a snapshot keeps of the presses that have reached a step, and may yet count."""

    buffer: InputBuffer = field(default_factory=InputBuffer)
    followers: dict[_Natural, Follower] = field(default_factory=dict)
    missed: list[Change] = field(default_factory=list)
    missed_from: dict[_Natural, _Natural] = field(default_factory=dict)


class MissedInput:
    """What stopped entities have missed, for one whose input is first asked for as it thaws.

    Each of `ids` has missed `changes` from its place in `starts` on.
    """

    def __init__(self, changes: list[Change], starts: dict[int, int]) -> None:
        self.changes = changes
        self.ids: Ids = np.array(list(starts), np.int64)
        self.starts: Indices = np.array(list(starts.values()), np.int64)
        self._stopped: list[StoppedRows] = []

    def of(self, entity: int) -> list[Change]:
        return [each for at in self.starts[self.ids == entity] for each in self.changes[at:]]

    def update(self, stopped: list[StoppedRows], changes: list[Change]) -> None:
        """Drop those who run again, and note a step's changes for those who are `stopped`."""
        # A table keeps one `StoppedRows` until its rows or their dt change.
        is_as_before = (stopped == self._stopped and not changes) if stopped else not self.changes
        if is_as_before:
            return
        self._stopped = stopped
        ids = np.concatenate([self.ids[:0], *(each.ids[each.rows] for each in stopped)])
        stays = np.isin(self.ids, ids)
        new = ids[~np.isin(ids, self.ids)] if changes else ids[:0]
        self.ids = np.append(self.ids[stays], new)
        starts = np.append(self.starts[stays], np.full(len(new), len(self.changes)))
        self.changes += changes
        dropped = max(len(self.changes) - MOST_WAITING, starts.min(initial=len(self.changes)))
        del self.changes[:dropped]
        self.starts = np.maximum(starts - dropped, 0)


class TimedInput:
    """Gives a step's input its buffer, and holds presses back from an entity that is stopped."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._timing = NO_TIME
        self._step: Actions | None = None
        self._taken: dict[int, Actions] = {}  # by those who have asked in this step, and run
        self._running: list[int] = []  # the followers who were not stopped as the step began
        self._replace(InputState())

    def begin_step(self, step: Actions, timing: Timing) -> None:
        self._step, self._timing = _buffered(step, self._buffer), timing
        self._just_restored = False
        if self._followers:
            self._taken = {}
            self._running = list(filter(timing.of_entity, self._followers))

    def of_entity(self, entity: int, asker: Actions) -> Actions:
        """`asker` is the input of the tick that asks."""
        entity, step = operator.index(entity), self._step
        if asker is not step:
            raise RuntimeError("input_for counts fixed steps: use it in a Phase.FIXED system")
        if entity in self._taken:
            return self._taken[entity]
        if entity not in self._followers:
            self._followers[entity] = Follower(self._buffer.copy())
            self._followers[entity].queue(self._missed.of(entity))
        self._world.core.sync()
        if not self._timing.of_entity(entity):
            return _buffered(take_step({}, step), InputBuffer())
        self._followers[entity].queue(_changes_in(step))
        self._taken[entity] = self._followers[entity].take(step)
        return self._taken[entity]

    def end_step(self) -> None:
        step, self._step = self._step, None
        self._buffer.now += self._timing.dt
        if step and (step.edges or self._followers or self._missed.changes):
            self._world.core.sync()
            changes = _changes_in(step)
            self._advance_followers(step, changes)
            if changes or self._missed.changes:
                self._missed.update(self._find_stopped(), changes)

    def enter(self) -> None:
        """Forget old presses, unless a snapshot has just brought them."""
        if not self._just_restored:
            self._replace(InputState())

    def capture(self) -> InputState:
        missed = self._missed
        starts = dict(zip(missed.ids.tolist(), missed.starts.tolist(), strict=True))
        followers = deepcopy(self._followers)
        return InputState(self._buffer.copy(), followers, missed.changes.copy(), starts)

    def restore(self, state: InputState) -> None:
        self._replace(state)
        self._just_restored = True

    def _replace(self, state: InputState) -> None:
        self._buffer, self._followers = state.buffer.copy(), deepcopy(state.followers)
        self._missed = MissedInput(state.missed.copy(), state.missed_from)
        self._taken, self._running, self._just_restored = {}, [], False

    def _advance_followers(self, step: Actions, changes: list[Change]) -> None:
        running = set(self._running)
        for entity, follower in list(self._followers.items()):
            if not self._world.exists(entity):
                del self._followers[entity]
                continue
            dt = self._timing.of_entity(entity)
            if entity not in self._taken:
                follower.queue(changes)
                # If it was stopped for any part of the step, its system may have passed over it.
                if dt and entity in running and follower.waiting:
                    follower.take(step)
            follower.buffer.now += dt
        self._taken, self._running = {}, []

    def _find_stopped(self) -> list[StoppedRows]:
        tables = self._world.core.storage.tables if self._timing.may_stop_anyone else ()
        return [rows for each in tables if each.count and (rows := self._timing.stopped_in(each))]


def _buffered(step: Actions, buffer: InputBuffer) -> Actions:
    step.buffer = buffer
    for action in step.edges:
        if step.pressed(action):
            buffer.pressed_at[action] = buffer.now
    return step


def _changes_in(step: Actions) -> list[Change]:
    return [
        (action, edge.is_press, edge.value)
        for action, edges in step.edges.items()
        for edge in edges
        if not edge.consumed
    ]
