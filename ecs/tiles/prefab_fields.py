"""Sets a prefab's fields from an object's size, points and custom properties."""

import dataclasses
from enum import Enum
from typing import Any

from ecs._util.parsing import parse
from ecs._util.text import did_you_mean
from ecs.tiles.map_object import MapObject
from ecs.world import Component, Prefab, World
from ecs.world.component import fields_of


def values_by_component(prefab: Prefab, placed: MapObject) -> dict[type, dict[str, Any]]:
    """A property names a field, as `speed`, or a component and its field, as `Patrol.speed`."""
    fields = {type(each): _field_names(each) for each in prefab.components}
    given: dict[str, Any] = {"points": placed.points} if placed.points else {}
    if placed.shape in ("rectangle", "ellipse") and placed.w and placed.h:
        given |= {"w": placed.w, "h": placed.h}
    values = {kind: {n: given[n] for n in given if n in names} for kind, names in fields.items()}
    for name, value in placed.properties.items():
        owner, _, field = name.rpartition(".")
        named = [kind for kind in fields if owner in ("", kind.__name__)]
        kinds = [kind for kind in named if field in fields[kind]]
        if len(kinds) > 1:
            choices = " or ".join(f"{kind.__name__}.{field}" for kind in kinds)
            raise ValueError(f"the property {name!r} fits several fields. Name it {choices}")
        if owner and named and not kinds:
            raise ValueError(
                f"{owner} has no field {field!r}{did_you_mean(field, fields[named[0]])}"
            )
        for kind in kinds if value is not None else ():  # an unset colour, file or object
            values[kind][field] = value
    return {kind: chosen for kind, chosen in values.items() if chosen}


def with_values(world: World, component: Any, values: dict[str, Any]) -> Any:
    """A copy of a component, with these fields changed."""
    copy: Any = world.core.copy_of(component)
    values = {name: _converted(world, copy, name, value) for name, value in values.items()}
    if dataclasses.is_dataclass(copy) and not isinstance(copy, type):
        return dataclasses.replace(copy, **values)  # it may be frozen
    for name, value in values.items():
        setattr(copy, name, value)
    return copy


def _field_names(component: object) -> tuple[str, ...]:
    if isinstance(component, Component):
        return component.__match_args__
    if dataclasses.is_dataclass(component):
        return tuple(field.name for field in dataclasses.fields(component) if field.init)
    return tuple(getattr(component, "__dict__", ()))


def _converted(world: World, component: object, name: str, value: Any) -> Any:
    """Tiled saves an enum as its member's name, and a new property as a string."""
    if not isinstance(value, str):
        return value
    for field in fields_of(type(component)):
        if field.name == name and field.is_ref:
            return world.catalog(field.kind)[value] if value else None
    current = getattr(component, name)
    return parse(name, value, type(current)) if isinstance(current, Enum | int | float) else value
