"""Attaches component objects to entities and detaches them. `Component` explains their states."""

from typing import Any

from ecs.world.component import LOOSE, ColumnValues, Component, ComponentType, fields_of, values_of
from ecs.world.storage import Storage

_NOT_INSTANCES = type, ColumnValues


def _is_loose(component: Any) -> bool:
    """Whether `component` is a column object that still holds its own values."""
    return bool(fields_of(type(component))) and component._entity == LOOSE


def is_free(component: Any, kind: type) -> bool:
    """Whether `component` can go on any entity as its `kind`."""
    if isinstance(component, Component) or issubclass(kind, Component):
        return type(component) is kind and _is_loose(component)
    return isinstance(component, kind)


def is_plain(kind: object) -> bool:
    """Whether any instance of exactly this class can be stored as it is, with no check."""
    special = Component, type, ColumnValues, list, tuple, type(None)
    return isinstance(kind, type) and not issubclass(kind, special)


def is_proxy_for(component: Any, entity: int, storage: Storage) -> bool:
    """Whether `component` is a proxy for this very entity."""
    if not (isinstance(component, Component) and component.__fields__):
        return False
    return component._entity == entity and component._store is storage


def encode(component: Any, storage: Storage, entity: int = LOOSE) -> list[Any]:
    """The cells that put `component` on `entity`. Raises if it is another entity's proxy."""
    if not isinstance(type(component), ComponentType):  # faster than asking of the instance
        if component is None or isinstance(component, _NOT_INSTANCES):
            raise TypeError(f"expected a component instance, not {component!r}")
        if type(component) in (list, tuple) and any(isinstance(c, Component) for c in component):
            raise TypeError(f"pass components one by one, not in a {type(component).__name__}")
        return [component]
    if component._entity == LOOSE and not component.__refs__:
        return component._store  # type: ignore[no-any-return]
    if not component.__fields__:
        return []
    if not (component._entity == LOOSE or is_proxy_for(component, entity, storage)):
        values_of(component)  # raises StaleError if that is the real problem
        raise ValueError(
            f"this {type(component).__name__} is already on entity {component._entity}, and a "
            "column component cannot be on two entities; pass copy.copy() of it"
        )
    return encode_values(component, storage)


def encode_values(component: Component, storage: Storage) -> list[Any]:
    """A column object's values as cells. They were checked as they were given to it."""
    cells = component._store.copy() if component._entity == LOOSE else values_of(component)
    for index in component.__refs__:
        cells[index] = storage.catalogs[component.__fields__[index].kind].index(cells[index])
    return cells


def attach(component: Any, entity: int, storage: Storage) -> None:
    if isinstance(type(component), ComponentType) and component.__fields__:
        component._entity, component._store = entity, storage


def make_proxy(kind: type, entity: int, storage: Storage) -> Any:
    """The object for a stored component: a new proxy, or the stored object itself."""
    if not issubclass(kind, Component):
        (objects,), row = storage.cells(entity, kind)
        return objects[row]
    proxy = object.__new__(kind)
    proxy._entity, proxy._store, proxy._cells = entity, storage, ()
    return proxy


def detach(component: Any, entity: int, storage: Storage) -> None:
    """A component that leaves its entity keeps its last values, as it does in esper."""
    kind = type(component)
    if not (isinstance(kind, ComponentType) and component.__fields__):
        return
    if component._entity == entity and component._store is storage:
        if component.__coded__:
            values = values_of(component)
        else:
            columns, row = storage.cells(entity, kind)
            values = []
            for column in columns:  # a comprehension would cost a call
                values.append(column[row])
        component._store, component._entity, component._cells = values, LOOSE, ()


def make_stale(component: Any, entity: int, storage: Storage) -> None:
    if is_proxy_for(component, entity, storage) or _is_loose(component):
        component._entity, component._store, component._cells = -entity, storage, ()


def home_of(component: Component) -> tuple[int, Storage] | None:
    """The entity and the storage that a proxy reads, or None for a tag or a loose object."""
    entity = getattr(component, "_entity", LOOSE)
    return None if entity == LOOSE else (entity, component._store)
