"""A named list of components from which entities are spawned."""

import copy
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from ecs.arrays import Ids
from ecs.world import Component, World
from ecs.world.component import kind_of

C = TypeVar("C")


@dataclass(eq=False, slots=True)
class Prefab:
    """`components` are templates: each entity gets copies, less those that the call replaces."""

    name: str
    components: tuple[object, ...] = field(default=(), repr=False)
    # Spawned with the templates while definitions are watched, so that edits can find entities.
    _marker: tuple[object, ...] = field(default=(), init=False, repr=False, compare=False)

    def spawn(self, world: World, *components: object, parent: int | None = None) -> int:
        """Make one entity. `components` join the templates, or replace those of their type."""
        templates = map(own_copy, self._besides(components))
        return world.spawn(*templates, *components, parent=parent)

    def spawn_batch(
        self, world: World, count: int, *components: object, parent: int | None = None
    ) -> Ids:
        """Make `count` entities. `components` may be `C.columns(...)`."""
        templates = self._besides(components)
        copies = (own_copy(each) if _containers(each) else each for each in templates)
        ids = world.spawn_batch(count, *copies, *components, parent=parent)
        for template in filter(_containers, templates):  # the world's copies share these
            for entity in ids[world.has_batch(ids, type(template))].tolist():
                _copy_containers(world.get(entity, type(template)))
        return ids

    def try_get(self, kind: type[C]) -> C | None:
        """The template of one type, to read its fields."""
        return next((each for each in self.components if type(each) is kind), None)

    def _besides(self, components: tuple[object, ...]) -> list[object]:
        replaced = set(map(kind_of, components))
        return [each for each in (*self.components, *self._marker) if type(each) not in replaced]


def own_copy(record: C) -> C:
    """A copy that shares no list, dict or set with `record`, but refers to the same things."""
    duplicate = copy.copy(record)
    _copy_containers(duplicate)
    return duplicate


def set_field(record: object, name: str, value: object) -> None:
    """Set a field of a dataclass or a Struct, even a frozen one."""
    if isinstance(record, Struct):
        force_setattr(record, name, value)
    else:
        object.__setattr__(record, name, value)


def unshared(value: Any) -> Any:
    """`value`, with each list, dict and set in it made afresh."""
    if type(value) is list:
        return list(map(unshared, value))
    if type(value) is dict:
        return {key: unshared(item) for key, item in value.items()}
    return set(value) if type(value) is set else value


def _copy_containers(record: object) -> None:
    for name in _containers(record):
        set_field(record, name, unshared(getattr(record, name)))


def _containers(record: Any) -> list[str]:
    """The fields that hold a list, a dict or a set."""
    if isinstance(record, Component):
        return []
    names = getattr(record, "__struct_fields__", ())
    if is_dataclass(record):
        names = [each.name for each in fields(record)]
    return [name for name in names if type(getattr(record, name, None)) in (list, dict, set)]
