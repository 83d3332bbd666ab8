"""Puts systems in the order of adding, bent only by `after` and `before`."""

import heapq
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from ecs._util.text import did_you_mean
from ecs.schedule.entry import Entry, Target, name_of


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """By phase. The system that declares a constraint is the one that moves to meet it."""
    added = sorted(entries, key=lambda entry: (entry.phase, -priority_of(entry)))
    position = {entry: index for index, entry in enumerate(added)}
    waits_for: dict[Entry, list[Entry]] = {entry: [] for entry in added}
    leads: dict[Entry, list[Entry]] = {entry: [] for entry in added}
    for entry in added:
        waits_for[entry] += _peers(entry, "after", entry.after, added)
        leads[entry] += _peers(entry, "before", entry.before, added)
        for later in leads[entry]:
            waits_for[later].append(entry)

    try:
        feasible = list(TopologicalSorter(waits_for).static_order())
    except CycleError as error:
        members = " -> ".join(entry.name for entry in error.args[1])
        raise ValueError(f"these systems wait for each other in a cycle: {members}") from None
    wanted = dict(position)
    for entry in reversed(feasible):
        wanted[entry] = min([position[entry], *(wanted[later] for later in leads[entry])])

    sorter = TopologicalSorter(waits_for)
    sorter.prepare()
    ready: list[tuple[int, int]] = []
    ordered = []
    while sorter.is_active():
        for entry in sorter.get_ready():
            heapq.heappush(ready, (wanted[entry], position[entry]))
        ordered.append(added[heapq.heappop(ready)[1]])
        sorter.done(ordered[-1])
    return ordered


def priority_of(entry: Entry) -> int:
    return getattr(entry.processor, "priority", 0) if entry.priority is None else entry.priority


def _peers(
    entry: Entry, relation: str, targets: Iterable[Target], entries: list[Entry]
) -> Iterator[Entry]:
    """The systems of the entry's own phase that its targets name."""
    for target in targets:
        named = [other for other in entries if other.answers_to(target)]
        problem = f"{entry} runs {relation} {name_of(target)!r}"
        if not named:
            known = {name for other in entries for name in (other.name, other.stage) if name}
            hint = did_you_mean(name_of(target), sorted(known))
            raise ValueError(f"{problem}, which is no system or stage of this scene{hint}")
        sign = 1 if relation == "after" else -1
        if all(sign * (other.phase - entry.phase) > 0 for other in named):
            raise ValueError(f"{problem}, but its phase, {entry.phase.name}, rules that out")
        yield from (other for other in named if other.phase is entry.phase and other is not entry)
