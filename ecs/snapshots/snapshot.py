"""A snapshot as its user holds it."""

from ecs.app import Scene
from ecs.snapshots.originals import outlasts_restores
from ecs.snapshots.packing import Packer
from ecs.snapshots.state import State, capture, restore


@outlasts_restores
class Snapshot:
    """A scene's simulation state between two steps, from `scene.snapshot()`."""

    __slots__ = ("core",)

    def __init__(self, state: State) -> None:
        self.core = state

    @property
    def steps(self) -> int:
        """How many steps had run."""
        return self.core.steps

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return self.core.nbytes


def take_snapshot(scene: Scene, packer: Packer | None = None) -> Snapshot:
    """What `scene.snapshot()` does. A save brings a `packer` of its own."""
    for plugin in scene.plugins:
        plugin.before_snapshot(scene)
    return Snapshot(capture(scene, packer))


def restore_snapshot(scene: Scene, snapshot: Snapshot) -> None:
    """What `scene.restore` does."""
    if not isinstance(snapshot, Snapshot):
        raise TypeError(f"expected a Snapshot, not {snapshot!r}")
    restore(scene, snapshot.core)
