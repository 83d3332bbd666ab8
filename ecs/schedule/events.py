"""Typed event queues, in which each reader has a cursor of its own."""

import logging
from bisect import bisect_left
from collections.abc import Sized
from dataclasses import dataclass, field
from typing import Any

from ecs._util.stored_names import stored_as

logger = logging.getLogger(__name__)

# An unread event is dropped only when it is both this many frames old and behind this many
# newer ones, so neither a burst nor a long pause alone loses any.
KEEP_FRAMES = 120
KEEP_EVENTS = 4096


@dataclass(slots=True)
class _Queue:
    events: list[Any] = field(default_factory=list)
    serials: list[int] = field(default_factory=list)
    frames: list[int] = field(default_factory=list)
    cursors: dict[str, int] = field(default_factory=dict)
    overflowing: bool = False

    def drop(self, count: int) -> None:
        del self.events[:count], self.serials[:count], self.frames[:count]


@stored_as("ecs.events.Events")
@dataclass(slots=True)
class Events:
    """A resource. How long an event waits depends on the frame rate, so nothing is compared."""

    sent: int = field(default=0, compare=False)
    frame: int = field(default=0, compare=False)
    queues: dict[type, _Queue] = field(default_factory=dict, compare=False)
    waiting: dict[type, _Queue] = field(default_factory=dict, compare=False)  # those with events
    # How many events had been sent when each system last began: where its first read starts.
    turns: dict[str, int] = field(default_factory=dict, compare=False)
    peeking: bool = field(default=False, compare=False)  # while set, reading uses nothing up

    def send(self, event: object) -> None:
        if isinstance(event, type):
            raise TypeError(f"send an instance of {event.__name__}, not the class")
        if not (queue := self.waiting.get(kind := type(event))):
            queue = self.waiting[kind] = self.queue(kind)
        queue.events.append(event)
        queue.serials.append(self.sent)
        queue.frames.append(self.frame)
        self.sent += 1

    def peek(self, reader: str, kind: type) -> list[Any]:
        return self._unread(reader, self.queue(kind))

    def read(self, reader: str, kind: type) -> list[Any]:
        if self.peeking:
            return self.peek(reader, kind)
        try:
            queue = self.queues[kind]
        except (KeyError, TypeError):
            queue = self.queue(kind)
        unread = self._unread(reader, queue) if queue.events else []
        queue.cursors[reader] = self.sent
        return unread

    def skip(self, reader: str) -> None:
        for queue in self.queues.values():
            if reader in queue.cursors:
                queue.cursors[reader] = self.sent

    def forget(self, reader: str) -> None:
        self.turns.pop(reader, None)
        for queue in self.queues.values():
            queue.cursors.pop(reader, None)

    def end_frame(self, systems: Sized) -> None:
        """Drop what every reader has read and every other system has had the chance to."""
        self.frame += 1
        if not self.waiting:
            return
        all_have_run = len(self.turns) == len(systems)
        offered = min(self.turns.values(), default=self.sent) if all_have_run else 0
        for kind, queue in list(self.waiting.items()):
            read = min(queue.cursors.values(), default=offered)
            queue.drop(bisect_left(queue.serials, min(read, offered)))
            if queue.overflowing or len(queue.events) > KEEP_EVENTS:
                self._bound(kind, queue, read)
            if not queue.events:
                del self.waiting[kind]

    def _unread(self, reader: str, queue: _Queue) -> list[Any]:
        cursor = queue.cursors.get(reader)
        if cursor is None:
            cursor = self.turns.get(reader, 0)
        return queue.events[bisect_left(queue.serials, cursor) :]

    def _bound(self, kind: type, queue: _Queue, read: int) -> None:
        old = bisect_left(queue.frames, self.frame - KEEP_FRAMES)
        excess = min(old, len(queue.events) - KEEP_EVENTS)
        if excess <= 0:
            queue.overflowing &= len(queue.events) >= KEEP_EVENTS
            return
        if queue.serials[excess - 1] >= read and not queue.overflowing:
            queue.overflowing = True
            behind = [name for name, cursor in queue.cursors.items() if cursor == read]
            logger.warning(
                "dropping the oldest %s events, unread by %s",
                kind.__name__,
                ", ".join(behind) or "any system",
            )
        queue.drop(excess)

    def queue(self, kind: type) -> _Queue:
        if not isinstance(kind, type):
            raise TypeError(f"events are read by type, not by {kind!r}")
        return self.queues.get(kind) or self.queues.setdefault(kind, _Queue())
