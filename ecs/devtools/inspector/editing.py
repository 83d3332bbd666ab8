"""Parses the text typed for a field, and assigns the value."""

import dataclasses
from collections import deque
from collections.abc import MutableMapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_type_hints

import numpy as np

from ecs._util.parsing import can_parse, choose, parse
from ecs.devtools.inspector.field_tree import Node
from ecs.world import NO_ENTITY, World
from ecs.world.fields import Field

_CONTAINERS = MutableMapping, list, deque


def is_editable(node: Node) -> bool:
    return len(node.path) > 1 and not node.frozen and bool(node.column or _hint(node))


def read(world: World, node: Node, text: str) -> Any:
    """Raises a `ValueError` that says what the field takes."""
    if column := node.column:
        return _read_cell(world, column, text)
    return parse(node.full_name, text, _hint(node))


def assign(node: Node, value: Any) -> None:
    """Raises `ValueError`, and changes nothing, if the holder's own checks refuse it."""
    holder: Any = node.holder
    key: Any = node.path[-1]
    try:
        if isinstance(holder, _CONTAINERS):
            holder[key] = value
            return
        if _validates_in_post_init(holder, key):
            dataclasses.replace(holder, **{key: value})
        setattr(holder, key, value)
    except Exception as error:  # the checks are a game's own code
        raise ValueError(str(error) or f"{node.full_name} cannot be {value!r}") from error


def _read_cell(world: World, column: Field, text: str) -> Any:
    if column.is_ref:
        items = {item.name: item for item in world.catalog(column.kind)}
        return choose(column.label, text, {"none": None} | items)
    if column.is_entity:
        entity = parse(column.label, text.strip().removeprefix("#"), int)
        if entity != NO_ENTITY and not world.exists(entity):
            raise ValueError(f"there is no entity {entity}; {NO_ENTITY} stands for none")
        return entity
    value = parse(column.label, text, column.kind)
    if column.kind is float and abs(value) > float(np.finfo(column.dtype).max):
        raise ValueError(f"{column.label} is a 32-bit float and cannot hold {text}")
    return value


def _hint(node: Node) -> Any:
    """Its annotation, or else the type of its value. None if neither can be parsed."""
    owner: type = type(node.holder)
    declared = _annotations(owner).get(node.path[-1])
    if declared is not None and can_parse(declared):
        return declared
    kind = type(node.value.item() if isinstance(node.value, np.generic) else node.value)
    if kind is int:  # `self.x = 0` often stands for a float
        return int | float
    return kind if node.value is not None and can_parse(kind) else None


@lru_cache(maxsize=256)
def _annotations(kind: type) -> dict[Any, Any]:
    with suppress(NameError, TypeError):  # of a class in a function, or only for type checking
        return get_type_hints(kind, include_extras=True)
    return {}


def _validates_in_post_init(holder: Any, name: str) -> bool:
    if not (dataclasses.is_dataclass(holder) and hasattr(holder, "__post_init__")):
        return False
    takes_more = holder.__post_init__.__code__.co_argcount > 1
    return holder.__dataclass_fields__[name].init and not takes_more
