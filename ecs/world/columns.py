"""One component's fields for many entities, as attributes that are arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

import numpy as np

from ecs._util.arrays import Array
from ecs.world.catalog import Catalogs
from ecs.world.component import Component, field_index
from ecs.world.errors import StaleError
from ecs.world.fields import Field

if TYPE_CHECKING:
    from ecs.world.batch import Rows

C = TypeVar("C", bound=Component)

Assigned: TypeAlias = dict[int, tuple[Array, Field]]
"""The columns that were assigned since the last read of any column, by their `id`."""


class Lease:
    """Permission to use borrowed arrays. It closes when the rows behind them may move."""

    __slots__ = ("assigned", "catalogs", "iterations", "open")

    def __init__(self, catalogs: Catalogs, assigned: Assigned | None = None) -> None:
        self.catalogs = catalogs
        self.assigned = {} if assigned is None else assigned
        self.open = True
        self.iterations = 0


def expired() -> StaleError:
    return StaleError("this batch was kept past its system, or past a change; query again")


class Columns(Generic[C]):
    """`columns.x` is an array with a row for each entity. Assigning to it writes in place."""

    __slots__ = ("_arrays", "_lease", "_rows")
    _kind: ClassVar[type[Component]]
    _is_limited: ClassVar[bool]
    # The creator sets these, since an `__init__` would double the cost of `batch[kind]`.
    # They are private because every public name may be a field.
    _arrays: list[Array]
    _lease: Lease
    _rows: Rows  # only where they can be written

    def set(self, **values: Any) -> None:
        """Assign several fields at once, so `set(x=a.y, y=a.x)` swaps them."""
        checked = {}
        for name, value in values.items():
            index = field_index(self._kind, name)
            checked[index] = np.array(self._encode(index, value))
        for index, array in checked.items():
            self._assign(index, array)

    def _encode(self, index: int, value: Any) -> Any:
        if not self._lease.open:
            raise expired()
        field, array = self._kind.__fields__[index], self._arrays[index]
        if not array.flags.writeable:
            raise ValueError(f"this {field.label} is a read-only copy; use world.write")
        if self._lease.assigned and isinstance(value, np.ndarray):
            _check_not_overwritten(value, array, field, self._lease.assigned)
        return field.encode_many(value, len(array), self._lease.catalogs, self._rows.entities)

    def _assign(self, index: int, values: Any) -> None:
        self._arrays[index][:] = values
        column = self._arrays[index]
        self._lease.assigned[id(column)] = column, self._kind.__fields__[index]

    def __repr__(self) -> str:
        if not self._lease.open:
            return f"<stale {type(self).__name__}>"
        pairs = ((name, self._arrays[i]) for i, name in enumerate(self._kind.__match_args__))
        return f"{type(self).__name__}({', '.join(f'{name}={array}' for name, array in pairs)})"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Array: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


def columns_type(kind: type[C]) -> type[Columns[C]]:
    """The subclass of `Columns` with a property for each field of `kind`."""
    made: type[Columns[C]] | None = kind.__columns__
    if made is None:
        fields = {field.name: _column(index, field) for index, field in enumerate(kind.__fields__)}
        limited = any(field.is_limited for field in kind.__fields__)
        namespace = {"__slots__": (), "_kind": kind, "_is_limited": limited, **fields}
        made = type(f"{kind.__name__}Columns", (Columns,), namespace)
        type.__setattr__(kind, "__columns__", made)
    return made


def wrap_columns(kind: type[C], arrays: list[Array], lease: Lease) -> Columns[C]:
    columns = columns_type(kind)()
    columns._arrays, columns._lease = arrays, lease  # noqa: SLF001
    return columns


def read_only(arrays: list[Array]) -> list[Array]:
    for array in arrays:
        array.setflags(write=False)
    return arrays


def _check_not_overwritten(value: Array, column: Array, field: Field, assigned: Assigned) -> None:
    """In `v.x, v.y = v.y, v.x` the second value is a view of what the first assignment replaced."""
    for array, source in assigned.values():
        if array is not column and np.may_share_memory(value, array):
            raise ValueError(
                f"{field.label} was given the column {source.label}, whose values have just been "
                "replaced; assign both with set(...), or take a .copy() of that column first"
            )


def _column(index: int, field: Field) -> property:
    limited = field.is_limited

    def get(self: Columns[Any]) -> Array:
        lease = self._lease
        if not lease.open:
            raise expired()
        if lease.assigned:
            lease.assigned.clear()
        return self._arrays[index]

    def put(self: Columns[Any], value: Any) -> None:
        if not self._lease.open:
            raise expired()
        if value is not self._arrays[index]:  # `columns.x += 1` has already written
            self._assign(index, self._encode(index, value))
        elif limited and len(value):
            field.check_range(value, self._lease.catalogs, self._rows.entities)

    return property(get, put)


def is_limited(columns: Columns[Any]) -> bool:
    """Whether any of its fields has a range check."""
    return columns._is_limited  # noqa: SLF001
