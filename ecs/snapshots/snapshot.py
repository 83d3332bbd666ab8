"""A snapshot as its user holds it."""

from ecs.snapshots.state import State


class Snapshot:
    """A scene's simulation state between two steps, from `scene.snapshot()`."""

    __slots__ = ("_state",)

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def steps(self) -> int:
        """How many steps had run."""
        return self._state.steps

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return self._state.nbytes
