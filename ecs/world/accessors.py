"""The properties through which a component object reads and writes its row.

A loop over objects spends most of its time here. So a number's property is compiled with its
column as a constant, and calls nothing while its row stays put.
"""

from functools import cache
from types import CodeType
from typing import Any

from ecs.world.constructor import LOOSE
from ecs.world.fields import Field

_SOURCE = """
def get_number(self):
    if self._cells:
        return self._cells[{index}][self._row]
    return get(self)

def put_number(self, value):
    if self._cells and type(value) is plain:
        self._cells[{index}][self._row] = value
    else:
        put(self, value)
"""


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
    names: dict[str, Any] = {"get": get, "put": put, "plain": plain}
    exec(_code(index), names)
    for function in (functions := [names["get_number"], names["put_number"]]):
        # Python tunes code to the one class that it meets, so classes must not share any.
        function.__code__ = function.__code__.replace()
    return property(*functions)


@cache
def _code(index: int) -> CodeType:
    return compile(_SOURCE.format(index=index), "<a component's field>", "exec")
