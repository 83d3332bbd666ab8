"""The events that a scene has sent, and how far each of its systems has read."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ecs._util.presentation import is_presentation
from ecs.schedule.events import Events
from ecs.snapshots.packing import Packer


@dataclass(frozen=True, slots=True)
class PendingEvents:
    """`events` are nodes, each after its serial. The rest is as in `Events`."""

    sent: int
    events: list[tuple[int, int]]
    cursors: dict[type, dict[str, int]]
    turns: dict[str, int]


def copy_events(events: Events, packer: Packer) -> PendingEvents:
    waiting = [
        (serial, packer.pack("event", event))
        for kind, queue in events.queues.items()
        if queue.events and not is_presentation(kind)
        for serial, event in zip(queue.serials, queue.events, strict=True)
    ]
    cursors = {kind: queue.cursors.copy() for kind, queue in events.queues.items()}
    return PendingEvents(events.sent, waiting, cursors, events.turns.copy())


def replace_events(
    events: Events, pending: PendingEvents, unpacked: list[Any], systems: Collection[str]
) -> None:
    # Serials never go back, since the system that is running has noted the present one.
    shift = max(events.sent - pending.sent, 0)

    def shifted(places: dict[str, int]) -> dict[str, int]:
        return {name: place + shift for name, place in places.items() if name in systems}

    events.queues.clear()
    events.waiting.clear()
    events.turns = shifted(pending.turns)
    for kind, cursors in pending.cursors.items():
        events.queue(kind).cursors = shifted(cursors)
    for (serial, _), event in zip(pending.events, unpacked, strict=True):
        events.sent = serial + shift
        events.send(event)
    events.sent = pending.sent + shift
