"""The latest snapshots of a scene, within a span of steps and a budget of memory."""

from collections import deque

from ecs.snapshots.state import State


class Ring:
    def __init__(self) -> None:
        self.snapshots: deque[State] = deque()  # oldest first
        self._sizes: deque[int] = deque()
        self.nbytes = 0

    def add(self, snapshot: State, span: float, budget: float) -> None:
        """The oldest that is kept is the first that reaches all of `span` steps back."""
        snapshots = self.snapshots
        snapshots.append(snapshot)
        self._sizes.append(snapshot.nbytes)
        self.nbytes += self._sizes[-1]
        horizon = snapshot.steps - span
        while self.nbytes > budget or (len(snapshots) > 1 and snapshots[1].steps <= horizon):
            snapshots.popleft()
            self.nbytes -= self._sizes.popleft()

    def cut_back_to(self, step: int) -> list[State]:
        """Drop all after the last at or before `step`. Return that one, then those dropped."""
        dropped = []
        while len(self.snapshots) > 1 and self.snapshots[-1].steps > step:
            dropped.append(self.snapshots.pop())
            self.nbytes -= self._sizes.pop()
        return [self.snapshots[-1], *reversed(dropped)]
