"""What a scene remembers of how it was set up, which snapshots and saves need not hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ecs.migrations import Renames
from ecs.world import World


@dataclass(slots=True)
class Installed:
    """`settings` are the originals of those resources, which are captured only once changed."""

    settings: dict[type, object] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)  # where each mod's Python is imported
    migrations: dict[str, Sequence[Renames]] = field(default_factory=dict)  # by mod
    starting: set[type] | None = None

    def started_with(self, world: World) -> set[type]:
        """The resources that there were at the scene's first frame or load."""
        if self.starting is None:
            self.starting = set(world._resources)
        return self.starting
