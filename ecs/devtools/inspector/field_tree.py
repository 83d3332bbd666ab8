"""An entity's components, or a world's resources, as a tree of fields."""

import dataclasses
import reprlib
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import Enum
from itertools import islice
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct

from ecs.world.component import fields_of
from ecs.world.digest import attribute_names
from ecs.world.fields import Field

Path: TypeAlias = tuple[Hashable, ...]
"""A component's type, and then the name, index or key of each member within it."""

_MOST_MEMBERS = 500
_LEAVES = str, bytes, int, float, Enum, np.ndarray, np.generic, ModuleType


class Node(NamedTuple):
    """One field of `holder`. It is `frozen` if the holder or any of its parents is."""

    path: Path
    value: Any
    holder: Any = None
    frozen: bool = False

    @property
    def name(self) -> str:
        key = self.path[-1]
        return key.__name__ if isinstance(key, type) else str(key)

    @property
    def full_name(self) -> str:
        return ".".join(Node(self.path[: at + 1], None).name for at in range(len(self.path)))

    @property
    def column(self) -> Field | None:
        """Its field, if the holder is a column component."""
        fields = fields_of(type(self.holder))
        return next((field for field in fields if field.name == self.path[-1]), None)

    def members(self) -> list["Node"]:
        """What a `Ref` points at is a shared definition, and no part of the entity."""
        if self.column:
            return []
        value, frozen = self.value, self.frozen or _is_frozen(self.value)
        return [Node((*self.path, key), each, value, frozen) for key, each in _members(value)]

    def text(self) -> str:
        """The value as text, in a form that an edit accepts back."""
        value, column = self.value, self.column
        if isinstance(value, np.generic):
            value = value.item()
        if column and column.is_ref and value is not None:
            return str(value.name)
        if value is None or isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, Enum):
            return str(value.name).lower()
        if isinstance(value, float):
            return f"{value:.7g}"
        if isinstance(value, int) and self.name.endswith(("tint", "color")) and value >= 0:
            return f"0x{value:06X}"
        return value if isinstance(value, str) else _summary(value)


def unfolded(nodes: list[Node], is_open: Callable[[Node], bool]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if is_open(node):
            yield from unfolded(node.members(), is_open)


def find(roots: list[Node], path: Path) -> Node | None:
    """Looked up afresh, since a rewind or a system may have replaced any object on the way."""
    nodes = unfolded(roots, lambda node: node.path == path[: len(node.path)])
    return next((node for node in nodes if node.path == path), None)


def _members(value: Any) -> list[tuple[Hashable, Any]]:
    if isinstance(value, _LEAVES) or callable(value):
        return []
    if isinstance(value, Mapping):
        return list(islice(value.items(), _MOST_MEMBERS))
    if isinstance(value, list | tuple | deque) and not hasattr(value, "_fields"):
        return list(enumerate(islice(value, _MOST_MEMBERS)))
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        names = list(attribute_names(value) or ())
    return [(name, getattr(value, name, None)) for name in names if not name.startswith("_")]


def _is_frozen(value: Any) -> bool:
    if isinstance(value, Struct):
        return value.__struct_config__.frozen
    if isinstance(value, Mapping):
        return not hasattr(value, "__setitem__")
    parameters = getattr(type(value), "__dataclass_params__", None)
    return isinstance(value, tuple) or bool(parameters and parameters.frozen)


def _summary(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.dtype} array {value.shape}"
    if isinstance(value, Mapping | list | deque):
        return f"{type(value).__name__} of {len(value)}"
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, tuple) or not _members(value):
        return reprlib.repr(value)
    return type(value).__name__
