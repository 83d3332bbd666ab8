"""Input for fixed steps, which do not line up with frames."""

from typing import TypeAlias

from ecs.input.actions import Actions, Edge, Reading

Waiting: TypeAlias = dict[str, list[Edge]]
"""The presses and releases of each action that have reached no step yet, oldest first."""


class StepInput:
    """Carries presses and releases from frames to fixed steps, each to exactly one step."""

    def __init__(self) -> None:
        self._waiting: Waiting = {}

    def latch(self, actions: Actions) -> None:
        """Keep a frame's presses and releases until steps take them."""
        for action, edges in actions.edges.items():
            self._waiting.setdefault(action, []).extend(edges)

    def next_step(self, actions: Actions) -> Actions:
        # Stored replays have a release and the next press in one step, so that cannot change.
        return take_step(self._waiting, actions, release_is_last=False)


def take_step(waiting: Waiting, actions: Actions, *, release_is_last: bool = True) -> Actions:
    """One step's input: what `actions` holds, and the oldest presses and releases waiting."""
    if not waiting:
        return Actions(actions.pointer, actions.pointer_moved, actions.readings)
    readings = dict(actions.readings)
    edges: dict[str, list[Edge]] = {}
    for action, queue in list(waiting.items()):
        edges[action] = _take_one_of_each(queue, release_is_last)
        if not queue:
            del waiting[action]
        for edge in edges[action]:
            if edge.is_press and not actions.held(action):
                readings[action] = Reading(edge.value, held=True)
    return Actions(actions.pointer, actions.pointer_moved, readings, edges)


def _take_one_of_each(queue: list[Edge], release_is_last: bool) -> list[Edge]:
    """Take edges in order, stopping short of a second press or a second release."""
    taken: list[Edge] = []
    while queue and not (release_is_last and taken and not taken[-1].is_press):
        if queue[0].consumed:
            del queue[0]
        elif any(edge.is_press == queue[0].is_press for edge in taken):
            break
        else:
            taken.append(queue.pop(0))
    return taken
