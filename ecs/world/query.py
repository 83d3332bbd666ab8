"""One query: which tables match it, kept up to date as tables are made."""

from collections.abc import Iterable
from operator import attrgetter

import numpy as np

from ecs.world.columns import read_only
from ecs.world.component import fields_of
from ecs.world.storage import Storage
from ecs.world.table import Table, dtypes_of


class Query:
    __slots__ = ("dt_type", "kinds", "no_rows", "tables", "without")

    def __init__(
        self, storage: Storage, kinds: tuple[type, ...], without: tuple[type, ...]
    ) -> None:
        for kind in (*kinds, *without):
            if not isinstance(kind, type):
                raise TypeError(f"a query takes component types, not {kind!r}")
        self.kinds, self.without = kinds, without
        fields = [field for kind in kinds for field in fields_of(kind)]
        floats = {field.dtype for field in fields if field.kind is float}
        self.dt_type = floats.pop() if len(floats) == 1 else np.dtype(np.float64)
        self.no_rows = {
            kind: read_only([np.empty(0, dtype) for dtype in dtypes_of(kind)]) for kind in kinds
        }
        self.tables: list[Table] = []
        self.admit(storage.archetypes.values())
        storage.admitters.append(self.admit)

    def matches(self, signature: frozenset[type]) -> bool:
        return signature.issuperset(self.kinds) and signature.isdisjoint(self.without)

    def admit(self, tables: Iterable[Table]) -> None:
        """Add those that match, in a new list, since a loop may be going through the old one."""
        if matching := [table for table in tables if self.matches(table.signature)]:
            self.tables = sorted(self.tables + matching, key=attrgetter("order"))


def excluded_kinds(without: Iterable[type]) -> tuple[type, ...]:
    if isinstance(without, type):
        raise TypeError(f"without takes a list of types, such as [{without.__name__}]")
    return tuple(without)
