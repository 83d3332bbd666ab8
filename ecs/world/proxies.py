"""Puts component objects on entities and takes them off. `Component` explains their states."""

from typing import Any

from ecs.world.component import LOOSE, ColumnValues, Component, fields_of, values_of
from ecs.world.storage import Storage


def _is_loose(component: Any) -> bool:
    """Whether `component` is a column object that still holds its own values."""
    return bool(fields_of(type(component))) and component._entity == LOOSE


def is_free(component: Any, kind: type) -> bool:
    """Whether `component` can go on any entity as its `kind`."""
    if isinstance(component, Component) or issubclass(kind, Component):
        return type(component) is kind and _is_loose(component)
    return isinstance(component, kind)


def is_view(component: Any, entity: int, storage: Storage) -> bool:
    """Whether `component` is a column object that is live on this very entity."""
    if not (isinstance(component, Component) and component.__fields__):
        return False
    return component._entity == entity and component._store is storage


def encode(component: Any, storage: Storage, entity: int = LOOSE) -> list[Any]:
    """The cells that put `component` on `entity`. Raises if it is a view of another's row."""
    if not isinstance(component, Component):
        if component is None or isinstance(component, type | ColumnValues):
            raise TypeError(f"expected a component instance, not {component!r}")
        if type(component) in (list, tuple) and any(isinstance(c, Component) for c in component):
            raise TypeError(f"pass components one by one, not in a {type(component).__name__}")
        return [component]
    if not component.__fields__:
        return []
    if not (component._entity == LOOSE or is_view(component, entity, storage)):
        values_of(component)  # a stale one says so
        raise ValueError(
            f"this {type(component).__name__} is already on entity {component._entity}, and a "
            "column component cannot be on two entities; pass copy.copy() of it"
        )
    return encode_values(component, storage)


def encode_values(component: Component, storage: Storage) -> list[Any]:
    """A column object's values as cells. They were checked as they were given to it."""
    cells, fields = values_of(component), component.__fields__
    for index in component.__refs__:
        cells[index] = fields[index].encode(cells[index], storage.catalogs)
    return cells


def attach(component: Any, entity: int, storage: Storage) -> None:
    if isinstance(component, Component) and component.__fields__:
        component._entity, component._store = entity, storage


def make_proxy(kind: type, entity: int, storage: Storage) -> Any:
    """The object for a component that is in the storage: a new view, or the stored object."""
    if not issubclass(kind, Component):
        (objects,), row = storage.cells(entity, kind)
        return objects[row]
    view = object.__new__(kind)
    view._entity, view._store, view._cells = entity, storage, ()
    return view


def detach(component: Any, entity: int, storage: Storage) -> None:
    """Let an object that leaves its entity keep its last values, as any esper component does."""
    if is_view(component, entity, storage):
        component._store, component._entity, component._cells = values_of(component), LOOSE, ()


def make_stale(component: Any, entity: int, storage: Storage) -> None:
    if is_view(component, entity, storage) or _is_loose(component):
        component._entity, component._store, component._cells = -entity, storage, ()


def home_of(component: Component) -> tuple[int, Storage] | None:
    """The entity and the storage that a view reads, or None for a tag or a loose object."""
    entity = getattr(component, "_entity", LOOSE)
    return None if entity == LOOSE else (entity, component._store)
