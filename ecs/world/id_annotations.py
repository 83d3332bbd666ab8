"""Finds which attributes of a class hold entity ids, from its annotations."""

import functools
from types import UnionType
from typing import Annotated, Any, TypeAlias, Union, get_args, get_origin, get_type_hints

from ecs._util.arrays import ENTITY_MARK, Ids
from ecs.world.component import ComponentType, fields_of
from ecs.world.fields import Entity

Layout: TypeAlias = "bool | tuple[Layout, ...]"
"""True for an id or an array of them, False for none, or one for each argument of a container."""


@functools.cache
def id_layouts(kind: type) -> dict[str, Layout]:
    if isinstance(kind, ComponentType):
        return {field.name: field.is_entity for field in fields_of(kind)}
    return {name: _layout(hint) for name, hint in _hints(kind).items()}


def item_layout(container: Layout, position: int) -> Layout:
    return container[position % len(container)] if isinstance(container, tuple) else container


def _layout(hint: Any) -> Layout:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return ENTITY_MARK in arguments[1:] or _layout(arguments[0])
    parts = tuple(_layout(argument) for argument in arguments if argument is not ...)
    if not any(parts):
        return False
    return next(filter(None, parts)) if origin in (Union, UnionType) else parts


class _Unknown(type):
    """A placeholder for a name that only a type checker sees. It allows `X[...]` and `X.y`."""

    def __getitem__(cls, arguments: object) -> type:
        return cls

    def __getattr__(cls, name: str) -> type:
        if name.startswith("_"):
            raise AttributeError(name)
        return cls


def _hints(kind: type) -> dict[str, Any]:
    placeholders: dict[str, Any] = {}
    while True:
        try:
            return get_type_hints(kind, localns=placeholders, include_extras=True)
        except NameError as error:
            name = error.name
            if name is None or name in placeholders:
                raise
            placeholders[name] = {"Entity": Entity, "Ids": Ids}.get(name, _Unknown(name, (), {}))
