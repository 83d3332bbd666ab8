"""Input for fixed steps, which do not line up with frames."""

from collections import deque

from ecs.input.actions import Actions, Edge, Reading


class StepInput:
    """Carries presses and releases from frames to fixed steps, each to exactly one step."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Edge]] = {}

    def latch(self, actions: Actions) -> None:
        """Keep a frame's presses and releases until steps take them."""
        for action, edges in actions.edges.items():
            self._waiting.setdefault(action, deque()).extend(edges)

    def next_step(self, actions: Actions) -> Actions:
        """One step's input: what the frame holds, and the oldest presses and releases waiting."""
        if not self._waiting and not actions.edges and not actions.controls_pressed:
            return actions
        readings = dict(actions.readings)
        edges: dict[str, list[Edge]] = {}
        for action, waiting in list(self._waiting.items()):
            edges[action] = _take_one_of_each(waiting)
            if not waiting:
                del self._waiting[action]
            for edge in edges[action]:
                if edge.is_press and not actions.held(action):
                    readings[action] = Reading(edge.value, held=True)
        return Actions(actions.pointer, actions.pointer_moved, readings, edges)


def _take_one_of_each(waiting: deque[Edge]) -> list[Edge]:
    """Take edges in order, stopping short of a second press or a second release."""
    taken: list[Edge] = []
    while waiting:
        if waiting[0].consumed:
            waiting.popleft()
        elif any(edge.is_press == waiting[0].is_press for edge in taken):
            break
        else:
            taken.append(waiting.popleft())
    return taken
