"""Turns any value of simulation state into plain data, which shares nothing with it.

A packed value is None, a bool, an int, a float, a string or bytes, or else a node:
`[tag, label, head, parts]`. The head is a name or an array, and the parts are packed values, in a
list or by field. Nodes with one label stand for one object, met more than once.
"""

from __future__ import annotations

import random
import secrets
from collections import Counter, OrderedDict, defaultdict, deque
from enum import Enum
from itertools import chain
from pathlib import PurePath
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ecs.snapshots.records import declared_fields, is_plain_class, state_of
from ecs.time import Handle
from ecs.world.component import LOOSE, Component
from ecs.world.table import type_name

if TYPE_CHECKING:
    from ecs.scene import Scene

Packed: TypeAlias = Any

COLLECTIONS: dict[str, Any] = {"list": list, "set": set}
FROZEN_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "frozenset": frozenset}
MAPPINGS: dict[str, Any] = {"dict": dict, "counter": Counter, "ordered": OrderedDict}
PYGAME_VALUES = ("Vector2", "Vector3", "Rect", "FRect", "Color")
NAMES_A_TYPE = ("record", "enum", "named", "item", "view")

_ATOMS = frozenset([type(None), bool, float, str, bytes])
_TAGS = {kind: tag for tag, kind in (COLLECTIONS | FROZEN_COLLECTIONS | MAPPINGS).items()}
_NODE_BYTES = 250  # roughly, with its parts


class CaptureError(TypeError):
    """Some state is not plain data. The message names the type that holds it."""


class Packer:
    """For one snapshot. `types` gathers the classes and functions that its nodes name."""

    def __init__(self, scene: Scene) -> None:
        self.types: dict[str, Any] = {}
        self.nbytes = 0
        self._storage = scene.world._storage
        self._ledger = scene.time._ledger
        self._names: dict[Any, str] = {}
        # With each node its object, which keeps that `id` from being used again.
        self._met: dict[int, tuple[list[Any], object]] = {}
        self._open: set[int] = set()

    def whole(self, role: str, value: object) -> Packed:
        """Pack a component, a resource, an event or a command."""
        try:
            return self._pack(value)
        except CaptureError as error:
            path = "".join(reversed(getattr(error, "__notes__", ())))
            place = f"{type(value).__name__}{path}"
            raise CaptureError(f"cannot capture the {role} {place}: {error}") from None

    def name(self, named: Any) -> str:
        name = self._names.get(named)
        if name is None:
            name = self._names[named] = type_name(named)
            if self.types.setdefault(name, named) is not named:
                raise CaptureError(f"two different things are named {name}")
        return name

    def _pack(self, value: Any) -> Packed:
        kind = type(value)
        if kind in _ATOMS:
            return value
        if kind is int:
            return value if value.bit_length() < 64 else ["int", None, hex(value), []]
        key = id(value)
        if key in self._met:
            node = self._met[key][0]
            if not isinstance(value, tuple | frozenset):
                # Random, since a save may hold nodes that an earlier one labelled.
                node[1] = node[1] or secrets.token_hex(8)
                return ["cycle", None, node[1], []] if key in self._open else node
        node = [None, None, None, None]
        self._met[key] = node, value
        self._open.add(key)
        node[0], node[2], node[3] = self._contents(value, kind)
        self._open.discard(key)
        self.nbytes += _NODE_BYTES
        return node

    def _all(self, values: Any) -> list[Packed]:
        return list(map(self._pack, values))

    def _contents(self, value: Any, kind: type) -> tuple[str, Any, Any]:
        if tag := _TAGS.get(kind):
            items = chain.from_iterable(value.items()) if tag in MAPPINGS else value
            return tag, None, self._all(items)
        if kind is np.ndarray:
            if value.dtype.hasobject:
                return "objects", list(value.shape), self._all(value.flat)
            self.nbytes += value.nbytes
            return "array", value.copy(), []
        if catalogued := self._catalogued(value, kind):
            return "item", self.name(catalogued), [value.name]
        if isinstance(value, Component) and getattr(value, "_entity", LOOSE) != LOOSE:
            if value._store is not self._storage:
                raise CaptureError(f"it is a {kind.__name__} on an entity of another world")
            return "view", self.name(kind), [value._entity]
        if isinstance(value, Enum):
            # Flags that are combined have no name of their own.
            named = value.name in type(value).__members__
            return "enum", self.name(kind), [value.name if named else self._pack(value.value)]
        if declared_fields(kind) is not None:
            return self._record(value, kind)
        return self._special(value, kind)

    def _special(self, value: Any, kind: type) -> tuple[str, Any, Any]:
        if kind is np.random.Generator:
            return "generator", None, [self._pack(value.bit_generator.state)]
        if isinstance(value, np.generic):
            return "scalar", np.array(value), []
        if kind is deque:
            return "deque", value.maxlen, self._all(value)
        if kind is defaultdict:
            items = chain([value.default_factory], *value.items())
            return "defaultdict", None, self._all(items)
        if kind is random.Random:
            return "random", None, [self._pack(value.getstate())]
        if kind is range:
            return "range", None, self._all([value.start, value.stop, value.step])
        if isinstance(value, PurePath):
            return "path", str(value), []
        if kind is Handle:
            if value._issuer() is not self._ledger:
                raise CaptureError("it is the handle of a pause, or of another scene's effect")
            return "handle", value._number, []
        if isinstance(value, type) or _is_top_level_function(value):
            return "named", self.name(value), []
        if kind.__module__.startswith("pygame.") and kind.__name__ in PYGAME_VALUES:
            return "pygame", kind.__name__, list(value)
        if is_plain_class(kind):
            return self._record(value, kind)
        raise CaptureError(f"a {kind.__name__} is not plain data")

    def _record(self, value: Any, kind: type) -> tuple[str, Any, Any]:
        fields = {}
        for name, held in state_of(value).items():
            try:
                fields[name] = self._pack(held)
            except CaptureError as error:
                error.add_note(f".{name}")
                raise
        return "record", self.name(kind), fields

    def _catalogued(self, value: Any, kind: type) -> type | None:
        """The type of the catalog that has this very item."""
        catalogs = self._storage.catalogs
        for base in kind.__mro__:
            if base in catalogs and getattr(value, "name", "") in catalogs[base]:
                try:
                    catalogs[base].index(value)
                except ValueError:  # only a namesake
                    continue
                return base
        return None


def _is_top_level_function(value: object) -> bool:
    if isinstance(value, BuiltinFunctionType):
        return isinstance(value.__self__, ModuleType)
    return isinstance(value, FunctionType) and "<" not in value.__qualname__
