"""The properties through which a component object reads and writes its row.

A loop over objects spends most of its time here, so the usual case of each comes first and calls
nothing.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any, cast

from ecs.world.constructor import LOOSE
from ecs.world.fields import Field


def accessor(kind: type, index: int, field: Field) -> property:
    def find(self: Any) -> Any:
        self._cells, cells, self._row = self._store.borrow_cells(self._entity, kind)
        return cells

    def get(self: Any) -> Any:
        if self._entity == LOOSE:
            return self._store[index]
        cell = (self._cells or find(self))[index][self._row]
        return field.decode(cell, self._store.catalogs) if field.is_coded else cell

    def put(self: Any, value: Any) -> None:
        value = field.check(value)
        if self._entity == LOOSE:
            self._store[index] = value
        else:
            column = (self._cells or find(self))[index]
            column[self._row] = field.encode(value, self._store.catalogs)

    if field.is_coded:
        return property(get, put)
    plain = field.kind if field.takes_any_of_its_type else None

    def get_number(self: Any) -> Any:
        cells = self._cells
        if cells:
            return cells[index][self._row]
        return get(self)

    def put_number(self: Any, value: Any) -> None:
        cells = self._cells
        if cells and type(value) is plain:
            cells[index][self._row] = value
        else:
            put(self, value)

    return property(_with_own_code(get_number), _with_own_code(put_number))


def _with_own_code(function: Callable[..., Any]) -> FunctionType:
    """Python tunes code to the one class that it meets, which it cannot if classes share it."""
    function.__code__ = function.__code__.replace()
    return cast(FunctionType, function)
