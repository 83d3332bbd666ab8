"""Column components: classes whose instances are proxies for table rows."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import MISSING, dataclass
from functools import partial
from keyword import iskeyword
from typing import (
    Any,
    ClassVar,
    Self,
    cast,
    dataclass_transform,
)

from ecs._util.text import did_you_mean
from ecs.world.accessors import accessor
from ecs.world.constructor import LOOSE as LOOSE
from ecs.world.constructor import constructor
from ecs.world.errors import StaleError
from ecs.world.field_hints import field_hints
from ecs.world.fields import Field

_RESERVED_NAMES = ("columns", "set")


@dataclass(slots=True)
class ColumnValues:
    """Values for many rows of one component, in field order; made by `Component.columns`."""

    kind: type[Component]
    values: list[Any]


class ComponentType(type):
    """Turns a class's annotations into fields that read and write columns."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> type:
        # With no instance dict, assigning a misspelt field raises.
        kind: Any = super().__new__(
            mcs, name, bases, {"__slots__": (), "__columns__": None, **namespace}
        )
        if not bases:
            return cast(type, kind)
        _check_class(kind)
        fields = {field.name: field for base in reversed(bases) for field in fields_of(base)}
        hints = field_hints(kind, sys._getframe(1))
        for field_name in (fields.keys() & namespace.keys()) - hints.keys():
            fields[field_name] = fields[field_name].inherited(name, namespace[field_name])
        for field_name, hint in hints.items():
            if not _may_name_a_field(field_name):
                raise TypeError(f"{name} cannot have a field named {field_name!r}")
            inherited = fields[field_name].default if field_name in fields else MISSING
            default = namespace.get(field_name, inherited)
            fields[field_name] = Field.parse(name, field_name, hint, default)
        kind.__fields__ = tuple(fields.values())
        kind.__refs__ = tuple(index for index, field in enumerate(fields.values()) if field.is_ref)
        kind.__match_args__ = tuple(fields)  # type: ignore[misc]
        for index, field in enumerate(kind.__fields__):
            setattr(kind, field.name, accessor(kind, index, field))
        kind.__defaults__ = {field.name: field.default for field in kind.__fields__}
        kind.__dtypes__ = [field.dtype for field in kind.__fields__]
        kind.__coded__ = any(field.is_coded for field in kind.__fields__)
        kind.__init__ = constructor(name, kind.__fields__, partial(_refuse_arguments, kind))
        return cast(type, kind)

    def __setattr__(cls, name: str, value: Any) -> None:
        if name == "__dataclass_params__":
            raise TypeError(f"{cls.__name__} is a Component, so it needs no @dataclass")
        super().__setattr__(name, value)


@dataclass_transform()
class Component(metaclass=ComponentType):
    """The base of components whose fields live in numpy columns. With no fields it is a tag.

    An instance holds its own values until it is put on an entity. From then on it reads and writes
    that entity's row.

    Example:
        ```python
        from ecs import Component, World


        class Health(Component):
            points: int = 3


        world, health = World(), Health()
        ship = world.spawn(health)
        health.points -= 1
        assert world.get(ship, Health).points == 2
        ```
    """

    # Every public name may be a field, so the state is private. An instance is one of:
    # - loose: `_entity` is LOOSE, and `_store` is a list of values;
    # - live, a proxy for a row: they are the entity and its world's Storage;
    # - stale: as live, but `_entity` is negated.
    # A proxy caches its columns in `_cells` and its `_row`. The table empties `_cells` when a row
    # may have moved.
    __slots__ = ("_cells", "_entity", "_row", "_store")
    _row: int
    __fields__: ClassVar[tuple[Field, ...]] = ()
    __refs__: ClassVar[tuple[int, ...]] = ()
    __defaults__: ClassVar[dict[str, Any]] = {}
    __dtypes__: ClassVar[list[Any]] = []
    __coded__: ClassVar[bool] = False
    __match_args__: ClassVar[tuple[str, ...]] = ()
    __columns__: ClassVar[Any]

    def __init__(self) -> None:  # each subclass gets one that takes its fields
        self._entity: int = LOOSE
        self._cells: Sequence[Any] = ()
        self._store: Any = []

    @classmethod
    def columns(cls, **arrays: Any) -> ColumnValues:
        """Values by row for `spawn_batch` or `add_batch`. Fields left out take their defaults."""
        values = list((cls.__defaults__ | arrays).values())
        if len(values) > len(cls.__fields__):
            _refuse_arguments(cls, (), arrays)
        if len(arrays) < len(values):
            for field, value in zip(cls.__fields__, values, strict=True):
                if value is MISSING:
                    raise field.missing()
        return ColumnValues(cls, values)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and values_of(self) == values_of(other)

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), tuple(values_of(self))

    def __repr__(self) -> str:
        try:
            pairs = zip(self.__match_args__, values_of(self), strict=True)
        except StaleError:
            return f"<stale {type(self).__name__}>"
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in pairs)})"


def _check_class(kind: Any) -> None:
    inherited = [base.__init__ for base in kind.__mro__[1:] if isinstance(base, ComponentType)]  # type: ignore[misc]
    if kind.__init__ not in inherited or hasattr(kind, "__post_init__"):
        raise TypeError(
            f"{kind.__name__} cannot have an __init__ or a __post_init__, since rows are made "
            "without them; annotate its fields, and work out values in a classmethod"
        )
    for base in kind.__bases__:
        if base.__dictoffset__:
            raise TypeError(
                f"{kind.__name__} would accept misspelt fields through its base {base.__name__}; "
                "give that `__slots__ = ()`"
            )


def _may_name_a_field(name: str) -> bool:
    is_taken = name in _RESERVED_NAMES or name.startswith("_") or iskeyword(name)
    return name.isidentifier() and not is_taken


def _refuse_arguments(kind: type[Component], extra: tuple[Any, ...], named: dict[str, Any]) -> None:
    if extra:
        count = len(kind.__fields__)
        raise TypeError(f"{kind.__name__} has {count} fields, got {count + len(extra)}")
    for name in named:
        field_index(kind, name)


def fields_of(kind: type) -> tuple[Field, ...]:
    """The column fields of a component type; none for tags and object components."""
    return kind.__fields__ if isinstance(kind, ComponentType) else ()  # type: ignore[attr-defined]


def kind_of(component: object) -> type:
    return component.kind if type(component) is ColumnValues else type(component)


def field_index(kind: type[Component], name: str) -> int:
    if name not in kind.__match_args__:
        raise TypeError(_no_field(kind, name))
    return kind.__match_args__.index(name)


def _no_field(kind: type[Component], name: str) -> str:
    return f"{kind.__name__} has no field {name!r}{did_you_mean(name, kind.__match_args__)}"


def values_of(component: Any) -> list[Any]:
    if component._entity == LOOSE:  # noqa: SLF001
        return list(component._store)  # noqa: SLF001
    return [getattr(component, name) for name in component.__match_args__]
