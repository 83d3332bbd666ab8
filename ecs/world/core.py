"""The parts of a world that the engine's other packages work on."""

import weakref
from functools import partial
from typing import Any, TypeVar, cast

from ecs.world.each import Each
from ecs.world.errors import closed
from ecs.world.esper_adapter import EsperContext
from ecs.world.esper_sync import EsperSync
from ecs.world.queries import BACKLOG_LIMIT, Queries
from ecs.world.row_mover import RowMover
from ecs.world.storage import Storage
from ecs.world.structural_changes import Structure

T = TypeVar("T")


class WorldCore:
    """`world.core`, which is not for games. Call `sync` before reading anything else here."""

    def __init__(self, owner: object) -> None:
        """The esper context is freed along with `owner`."""
        self.storage = Storage()
        self.mover = RowMover(self.storage)
        self.queries = Queries(self.storage, self.mover)
        self.context = EsperContext(self.storage, self.mover, self.queries)
        self.resources: dict[type, Any] = {}
        self.structure = Structure(self.storage, self.mover, self.context, self.resources)
        self.hierarchy = self.structure.hierarchy
        self.entities = self.context.entities
        self.touched = self.context.touched
        """Not empty if esper's calls have changed anything since the last `sync`."""
        self._free_context = self.context.close_with(owner)
        # Not a method, since `each` holds it, and a cycle would keep a world that has left.
        self.sync = partial(_sync, self.structure, self._free_context)
        """Bring the tables up to date with esper's calls."""
        self.context.sync = partial(_sync, weakref.proxy(self.structure), self._free_context)
        self.each = Each(self.context, self.sync)

    def changing(self) -> Structure:
        """Sync and limit the backlog, then return the object that makes structural changes."""
        if self.touched:
            self.sync()
        storage = self.storage
        if storage.backlog > BACKLOG_LIMIT + storage.entity_index.count:
            self.queries.limit_backlog()
        return self.structure

    def copy_of(self, template: T) -> T:
        """A deep copy, which still refers to the same items, assets and resources."""
        return cast(T, self.changing().copies_of([template])[0])

    def close(self) -> None:
        self.context.place_created()
        self.mover.despawn_many(self.storage.entity_index.living())
        self.queries.flush()
        self._free_context()
        self.touched[None] = None  # sends every later call into `sync`


def _sync(structure: Structure, free_context: "weakref.finalize[Any, object]") -> None:
    while structure.context.touched:
        if not free_context.alive:
            raise closed()
        EsperSync(structure).run()
