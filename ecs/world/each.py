"""The loop behind `each`, which yields one entity's objects at a time.

A pass checks each entity as it reaches it, and lists what it yields. The next pass runs through
that list without Python's help. Any change to a matching table empties the list, so a pass that is
under way goes back to checking.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, repeat
from operator import itemgetter, length_hint
from typing import Any, TypeAlias

from ecs._util.arrays import Ids, Mask
from ecs.world.esper_adapter import EsperContext
from ecs.world.live_objects import Held
from ecs.world.matching import Query
from ecs.world.table import Table

Keep: TypeAlias = Callable[[Ids], Mask | None]
"""Given the ids that match as a loop starts, says which to visit. None is all of them."""

Row: TypeAlias = tuple[int, Any]

flatten = chain.from_iterable


class Each:
    def __init__(self, context: EsperContext, sync: Callable[[], None]) -> None:
        self._context, self._sync = context, sync
        self._queries, self._storage = context.queries, context.storage
        self._touched = context.touched
        # The tables and ids that each query last matched. It holds while it has a row for each id.
        self._listings: dict[Query, tuple[list[Table], Ids, list[Row]]] = {}

    def stretches(
        self, kinds: tuple[type, ...], without: Iterable[type], keep: Keep | None
    ) -> Iterator[Iterator[Row]]:
        """A pass, in pieces to `flatten`. It skips any entity that stops matching on the way."""
        if self._touched:
            self._sync()
        query = self._queries.query(kinds, without)
        if self._storage.backlog:
            self._queries.flush_unless_borrowed()
        listing = self._listings.get(query)
        if listing and listing[0] is query.tables and len(listing[1]) == len(listing[2]):
            _, ids, rows = listing
            kept = keep(ids) if keep else None
            wanted = repeat(True, len(ids)) if kept is None else iter(kept.tolist())
            yield compress(rows, wanted)
            if left := length_hint(wanted):
                yield self._checked(query, compress(ids[-left:].tolist(), wanted), [])
            return
        for table in query.tables:
            if table.members:
                ids = query.select(self._storage)
                kept = keep(ids) if keep else None
                rows = self._new_listing(query, ids)
                try:
                    yield self._checked(query, (ids if kept is None else ids[kept]).tolist(), rows)
                finally:
                    if len(rows) < len(ids):  # it is of no use, and would keep objects alive
                        rows.clear()
                return

    def _new_listing(self, query: Query, ids: Ids) -> list[Row]:
        rows: list[Row] = []
        if replaced := self._context.listings.get(query):
            replaced.clear()  # a pass may be filling it, and no change would empty it now
        self._context.listings[query] = rows
        for table in query.tables:
            table.listings[query] = rows
        self._listings[query] = query.tables, ids, rows
        return rows

    def _checked(self, query: Query, ids: Iterable[int], rows: list[Row]) -> Iterator[Row]:
        entities, touched, without = self._context.entities, self._touched, query.without
        made, pick = entities.made, _picker(query.kinds)
        for entity in ids:
            if touched:
                self._sync()
            held = made(entity) or entities.get(entity)
            if held is None or (without and not held.keys().isdisjoint(without)):
                continue
            try:
                row = entity, pick(held)
            except KeyError:
                continue
            rows.append(row)
            yield row


def _picker(kinds: tuple[type, ...]) -> Callable[[Held], tuple[Any, ...]]:
    """`itemgetter` gives a tuple only for two keys or more."""
    if len(kinds) > 1:
        return itemgetter(*kinds)
    return (lambda held: (held[kinds[0]],)) if kinds else lambda held: ()
