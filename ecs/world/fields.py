"""The types that a component's fields may have, and the checks on their values."""

import operator
from collections.abc import Callable
from dataclasses import MISSING, dataclass, replace
from enum import IntEnum
from numbers import Real
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

import numpy as np

from ecs._util.arrays import ENTITY_MARK, Array, Ids, least, most
from ecs._util.checks import non_negative
from ecs._util.colors import checked_color, packed_colors
from ecs.world.catalog import Catalogs

T = TypeVar("T")

F32: TypeAlias = Annotated[float, "f32"]
"""A field of 32-bit floats, which is faster to process in bulk."""

NonNegative: TypeAlias = Annotated[float, "non-negative"]
"""A float field that must be finite and at least 0."""

Entity: TypeAlias = Annotated[int, ENTITY_MARK]
"""An id. Digests and saves know it from a number by this annotation."""

Ref: TypeAlias = Annotated[T | None, "ref"]
"""A field that holds a named object or None. Its column indexes `world.catalog(T)`."""

NO_ENTITY = 0
"""The id that no entity ever has."""

Entities: TypeAlias = Callable[[], Ids] | None
"""Gives the entity of each row, if the rows have any yet, for an error to name."""

_BOOLS, _INTS = bool | np.bool_, int | np.integer
_SEQUENCES = np.ndarray, list, tuple, range
_INT64 = range(-(2**63), 2**63)
_SOURCE_KINDS = {"f": "fiu", "i": "iu", "b": "b"}


@dataclass(frozen=True, slots=True)
class Field:
    """One field of a column component."""

    label: str
    name: str
    kind: Any
    dtype: np.dtype[Any]
    default: Any
    is_ref: bool
    is_entity: bool
    is_enum: bool
    non_negative: bool
    is_color: bool
    is_coded: bool  # whether a cell is a number that stands for the value

    @property
    def is_limited(self) -> bool:
        """Whether some values of the column's dtype are not allowed."""
        return self.non_negative or self.is_ref or self.is_enum

    @property
    def takes_any_of_its_type(self) -> bool:
        """Whether `check` would return any value of exactly the field's type as it is."""
        return self.kind is not int and not self.non_negative

    @property
    def _is_quantity(self) -> bool:
        return self.kind in (int, float) and not self.is_entity

    @classmethod
    def parse(cls, owner: str, name: str, hint: Any, default: Any) -> "Field":
        kind, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        label, is_ref = f"{owner}.{name}", "ref" in marks
        is_enum = isinstance(kind, type) and issubclass(kind, IntEnum)
        dtype: Any
        if is_ref:
            kind, dtype = get_args(kind)[0], np.int32
            if not isinstance(kind, type):
                raise TypeError(f"{label} must be a Ref to a class, not to {kind!r}")
        elif kind is float:
            dtype = np.float32 if "f32" in marks else np.float64
        elif kind is int or is_enum:
            dtype = np.int64
        elif kind is bool:
            dtype = np.bool_
        else:
            raise TypeError(
                f"{label} is {hint!r}, but a Component's fields are float, F32, int, bool, "
                "Entity, an IntEnum or Ref[T]; a plain dataclass can hold anything else"
            )
        flags = is_ref, ENTITY_MARK in marks, is_enum, "non-negative" in marks, "color" in marks
        field = cls(label, name, kind, np.dtype(dtype), default, *flags, is_ref or is_enum)
        if default is not MISSING:
            field.check(default)
        return field

    def inherited(self, owner: str, default: Any) -> "Field":
        """This field in a subclass that gives it another default."""
        field = replace(self, label=f"{owner}.{self.name}", default=default)
        field.check(default)
        return field

    def as_amount(self) -> "Field":
        """The field that an amount added to this one is checked as."""
        if not self._is_quantity:
            raise TypeError(f"{self.label} is not a quantity, so it cannot be accumulated")
        return replace(self, non_negative=False) if self.non_negative else self

    def check(self, value: Any) -> Any:
        """Return one value as this field's own type, or raise."""
        kind = self.kind
        if type(value) is kind and not self.non_negative and (kind is not int or value in _INT64):
            return value
        if kind is float:
            if type(value) is float or isinstance(value, int | Real | np.bool_):
                number = float(value)
                return non_negative(self.label, number) if self.non_negative else number
        elif self.is_ref:
            if value is None or isinstance(value, kind):
                return value
        elif kind is bool:
            if isinstance(value, _BOOLS):
                return bool(value)
        elif isinstance(value, _BOOLS):
            if self._is_quantity:
                return int(value)
        elif isinstance(value, _INTS):
            if operator.index(value) not in _INT64:
                raise ValueError(f"{self.label} is a 64-bit int and cannot hold {value}")
            return kind(value)
        elif self.is_color:
            return checked_color(value, self.label)
        raise TypeError(f"{self.label} takes {kind.__name__}, not {type(value).__name__} {value!r}")

    def require(self, value: Any) -> Any:
        """`check`, for a field with no default."""
        if value is MISSING:
            raise self.missing()
        return self.check(value)

    def missing(self) -> TypeError:
        return TypeError(f"{self.label} has no default and needs a value")

    def encode(self, value: Any, catalogs: Catalogs) -> Any:
        """A checked value as the column holds it."""
        return catalogs[self.kind].index(value) if self.is_ref else value

    def decode(self, cell: Any, catalogs: Catalogs) -> Any:
        if self.is_ref:
            return catalogs[self.kind].items[cell]
        return self.kind(cell) if self.is_enum else cell

    def encode_many(
        self, values: Any, count: int, catalogs: Catalogs, entities: Entities = None
    ) -> Any:
        """One value for all of `count` rows, or one for each, checked and ready to assign."""
        is_plain = not (self.is_coded or self.non_negative) and type(values) is np.ndarray
        if is_plain and values.dtype is self.dtype and values.shape == (count,):
            return values
        if self.is_ref:
            values = self._as_indices(values, catalogs)
        elif not isinstance(values, _SEQUENCES):
            return self.check(values)
        elif self.is_color:
            values = packed_colors(values, self.label)
        array = np.asarray(values)
        if array.shape not in ((count,), ()):
            raise ValueError(f"{self.label} needs {count} values, not shape {array.shape}")
        if not array.size:
            return array
        source = array.dtype.kind
        if source not in _SOURCE_KINDS[self.dtype.kind] and not (
            source == "b" and self._is_quantity
        ):
            raise TypeError(f"{self.label} is a column of {self.dtype}, not of {array.dtype}")
        if source == "u" and not self.is_ref:
            self.check(array.max())  # numpy would wrap a large one round to a negative
        if self.is_limited:
            self.check_range(array, catalogs, entities)
        return array

    def check_range(self, array: Array, catalogs: Catalogs, entities: Entities = None) -> None:
        try:
            self._check_range(array, catalogs)
        except ValueError:
            if entities is None or not array.ndim:
                raise
            for entity, cell in zip(entities().tolist(), array[:, None], strict=True):
                try:
                    self._check_range(cell, catalogs)
                except ValueError as error:
                    raise ValueError(f"{error}, on entity {entity}") from None

    def _check_range(self, array: Array, catalogs: Catalogs) -> None:
        if self.non_negative:
            non_negative(self.label, least(array))
            non_negative(self.label, most(array))
        elif self.is_ref:
            if least(array) < 0 or most(array) > len(catalogs[self.kind]):
                raise ValueError(f"{self.label} got an index outside its catalog")
        elif self.is_enum and not self._are_members(array):
            raise ValueError(f"{self.label} got a number that is no {self.kind.__name__}")

    def _are_members(self, array: Array) -> bool:
        low, high, members = least(array), most(array), self.kind._value2member_map_
        if high - low < len(members) and all(map(members.__contains__, range(low, high + 1))):
            return True
        return bool(np.isin(array, list(members)).all())

    def _as_indices(self, values: Any, catalogs: Catalogs) -> Any:
        """A `Ref` column takes items or their indices, one or many."""
        if isinstance(values, np.ndarray):
            if not values.dtype.hasobject:
                return values
            values = values.tolist()
        # An item may itself be a tuple.
        if isinstance(values, list | tuple | range) and not isinstance(values, self.kind):
            return [self._as_indices(value, catalogs) for value in values]
        if isinstance(values, int | np.integer) and not isinstance(values, self.kind):
            return values
        return self.encode(self.check(values), catalogs)
