"""The loop behind `each`, which yields one entity's objects at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from ecs._util.arrays import Ids, Mask
from ecs.world.esper_adapter import EsperContext

Keep: TypeAlias = Callable[[Ids], Mask | None]
"""Given the ids that match as a loop starts, says which to visit. None is all of them."""


class Each:
    def __init__(self, context: EsperContext, sync: Callable[[], None]) -> None:
        self._context, self._sync = context, sync

    def __call__(
        self, kinds: tuple[type, ...], without: Iterable[type], keep: Keep | None = None
    ) -> Iterator[tuple[int, Any]]:
        """Yield `(entity, components)`, skipping any entity that stops matching during the loop."""
        context = self._context
        self._sync()
        query = context.queries.query(kinds, without)
        context.queries.flush_unless_borrowed()
        ids = query.select(context.storage)
        if keep and len(ids) and (kept := keep(ids)) is not None:
            ids = ids[kept]
        for entity in ids.tolist():
            self._sync()
            held = context.entities.get(entity)
            if held is not None and query.matches(frozenset(held)):
                yield entity, tuple(map(held.__getitem__, kinds))
