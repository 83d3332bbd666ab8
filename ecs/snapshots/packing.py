"""Turns the objects of simulation state into a graph of plain data, which shares nothing."""

from __future__ import annotations

import math
import random
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from pathlib import Path, PurePath
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ecs._util.arrays import Array
from ecs._util.stored_names import stored_name
from ecs.app import Scene
from ecs.draw import Font, Image
from ecs.schedule import RandomStream
from ecs.snapshots.aliasing import overlapping, owner_of, placement
from ecs.snapshots.graph import PORTABLE, Graph, Node, Packed
from ecs.snapshots.records import UNDECLARED, UNSET, is_record, state_of
from ecs.sound import Sound
from ecs.time import Handle
from ecs.world.component import Component, fields_of
from ecs.world.proxies import home_of

MAPPING_TYPES: dict[str, Any] = {"dict": dict, "counter": Counter, "ordered": OrderedDict}
PYGAME_VALUES = ("Vector2", "Vector3", "Rect", "FRect", "Color")
ASSETS = (Font, Image, Sound)  # never changed and told apart by identity, so never copied

_ATOMS = frozenset([type(None), bool, float])
_TAGS: dict[type, str] = {list: "list", set: "set", tuple: "tuple", frozenset: "frozenset"}
_TAGS |= {kind: tag for tag, kind in MAPPING_TYPES.items()}
_FIELDS_SHOWN = 8
_LONG_TEXT = 256  # from this length, a string that is shared is stored once


class CaptureError(TypeError):
    """Some state is not plain data. The message names the type that holds it."""


class Packer:
    """For one snapshot. `can_name` says whether a class or a function may be referred to."""

    def __init__(self, scene: Scene, can_name: Callable[[Any], bool] = lambda _: True) -> None:
        self.nodes: list[Node] = []
        self.items: dict[int, type] = {}
        """The nodes that stand for items, each with its catalog's type."""
        self.values: list[Any] = []
        """The object of each node, and then those still to pack. It keeps their `id`s in use."""
        self.nbytes = 0
        self._links: dict[int, list[int]] = {}
        self._named: dict[tuple[type, str], int] = {}  # the items that no catalog holds
        self._arrays: dict[int, Array] = {}  # by node, those that are still to be copied
        self._counted: dict[int, int] = {}  # the bytes spent on each owner of memory, by `id`
        self._types: dict[str, Any] = {}
        self._names: dict[Any, str] = {}
        self._can_name = can_name
        self._most_bytes = math.inf
        self._storage = scene.world.core.storage
        self._catalogs = self._storage.catalogs
        self._effect_index = scene.time.core.effect_index

    def pack(self, role: str, value: object) -> int:
        """The node of a component, a resource, an event or a command."""
        (index,) = self._link(value)
        self._pack_waiting(role, index)
        return index

    def pack_item(self, kind: type, item: Any) -> int:
        """The node that stands for an item by its name."""
        (index,) = self._item_link(kind, item)
        self._pack_waiting("item", index)
        return index

    def pack_copy(self, item: Any, most_bytes: float = math.inf) -> int:
        """A node with an item's own contents. If that fails, no trace of it is left."""
        indices: list[dict[Any, Any]] = [self._links, self.items, self._named, self._arrays]
        first, sizes = len(self.nodes), list(map(len, indices))
        self._most_bytes = self.nbytes + most_bytes
        self.values.append(item)
        try:
            self._pack_waiting("item", first, by_value=True)
        except CaptureError:
            del self.nodes[first:], self.values[first:]
            for added, before in zip(indices, sizes, strict=True):
                while len(added) > before:
                    added.popitem()
            raise
        finally:
            self._most_bytes = math.inf
        return first

    def index_of(self, value: object) -> int | None:
        return self._links.get(id(value), [None])[0]

    def name(self, named: Any) -> str:
        name = self._names.get(named)
        if name is None:
            name = stored_name(named)
            if not self._can_name(named):
                raise CaptureError(
                    f"{name} would not be found again by its name; "
                    "list it in the SaveFormat's `types`, and give that name to nothing else"
                )
            if self._types.setdefault(name, named) is not named:
                raise CaptureError(f"two different things are named {name}")
            self._names[named] = name
        return name

    def finish(self) -> Graph:
        """It may be called again, after more has been packed."""
        for memory, views in list(overlapping(self._arrays)):
            link = [self.pack("array", memory)]
            for index in views:
                view = self._arrays.pop(index)
                parts = [link, view.flags.writeable]
                self.nodes[index] = Node("slice", placement(view, memory), parts)
        for index, array in self._arrays.items():
            if not array.dtype.hasobject:
                self.nodes[index].head = array.copy("A")
        self._arrays.clear()
        loose = {index: self.values[index] for index in self._named.values()}
        return Graph(self.nodes, self._types, loose)

    def _pack_waiting(self, role: str, root: int, *, by_value: bool = False) -> None:
        nodes, values = self.nodes, self.values
        try:
            while (index := len(nodes)) < len(values):
                value = values[index]
                if not (by_value and index == root):
                    self._note_if_item(value)
                if kind := self.items.get(index):
                    node = Node("item", self.name(kind), {"name": value.name})
                else:
                    node = self._node(value, type(value))
                self._spend(node.nbytes)
                nodes.append(node)
        except CaptureError as error:
            place = type(values[root]).__name__ + self._path(root, len(nodes))
            raise CaptureError(f"cannot capture the {role} {place}: {error}") from None

    def _path(self, root: int, index: int) -> str:
        """The fields that lead from one node to another."""
        holders = {
            link: at
            for at in reversed(range(root, len(self.nodes)))
            for link in self.nodes[at].links()
        }
        fields = []
        while index > root:
            index, link = holders[index], [index]
            if isinstance(parts := self.nodes[index].parts, dict):
                fields.append(next(name for name, part in parts.items() if part == link))
        shown = [f".{name.removeprefix(UNDECLARED)}" for name in fields[:_FIELDS_SHOWN]]
        return ".." * (len(fields) > len(shown)) + "".join(reversed(shown))

    def _spend(self, nbytes: int) -> None:
        if self.nbytes + nbytes > self._most_bytes:
            raise CaptureError("it is too large")
        self.nbytes += nbytes

    def _packed(self, value: Any) -> Packed:
        kind = type(value)
        if kind in _ATOMS or (kind is int and value.bit_length() < 64):
            return value
        if (kind is str or kind is bytes) and len(value) < _LONG_TEXT:
            return value
        return self._link(value)

    def _link(self, value: Any) -> list[int]:
        link = self._links.get(id(value))
        if link is None:
            link = self._links[id(value)] = [len(self.values)]
            self.values.append(value)
        return link

    def _all(self, values: Iterable[Any]) -> list[Packed]:
        return list(map(self._packed, values))

    def _node(self, value: Any, kind: type) -> Node:
        if tag := _TAGS.get(kind):
            items = chain.from_iterable(value.items()) if tag in MAPPING_TYPES else value
            return Node(tag, None, self._all(items))
        if kind in _ATOMS or kind is str or kind is bytes:
            return Node("atom", None, [value])
        if kind is np.ndarray:
            return self._array(value)
        if isinstance(value, Component):
            return self._component(value, kind)
        if isinstance(value, Enum):
            # Flags that are combined have no name of their own.
            named = value.name in type(value).__members__
            return Node("enum", self.name(kind), self._all([value.name if named else value.value]))
        return self._special(value, kind)

    def _array(self, array: Array) -> Node:
        """`finish` copies it, once it is known which arrays share their memory."""
        if array.dtype.kind == "T":
            return Node("strings", list(array.shape), array.ravel().tolist())
        if array.dtype.hasobject and array.dtype.kind != "O":
            raise CaptureError("an array with objects in its fields is not plain data")
        self._arrays[len(self.nodes)] = array
        if array.dtype.hasobject:
            return Node("objects", list(array.shape), self._all(array.flat))
        owner = owner_of(array)
        counted = self._counted.get(id(owner), 0)
        self._spend(more := min(array.nbytes, owner.nbytes - counted))
        self._counted[id(owner)] = counted + more
        return Node("array", None, [array.flags.writeable])

    def _special(self, value: Any, kind: type) -> Node:
        if kind is Handle:
            if value.issuer() is not self._effect_index:
                raise CaptureError("it is the handle of a pause, or of another scene's effect")
            return Node("handle", value.number, [])
        if isinstance(value, PurePath):
            return Node("path", str(value), ["Path" if isinstance(value, Path) else kind.__name__])
        if is_record(kind):
            fields = {name: self._packed(held) for name, held in state_of(value).items()}
            return Node("record", self.name(kind), fields)
        if value is UNSET:
            return Node("unset", None, [])
        if kind is int:
            return Node("int", hex(value), [])
        if kind is np.random.Generator or kind is RandomStream:
            state, seeds = value.bit_generator.state, value.bit_generator.seed_seq
            spawning = [seeds.state] if type(seeds) is np.random.SeedSequence else []
            head = state["bit_generator"] + (PORTABLE if kind is RandomStream else "")
            return Node("generator", head, self._all([state, *spawning]))
        if isinstance(value, np.generic):
            return Node("scalar", np.array(value), [])
        if kind is deque:
            return Node("deque", value.maxlen, self._all(value))
        if kind is defaultdict:
            items = chain([value.default_factory], chain.from_iterable(value.items()))
            return Node("defaultdict", None, self._all(items))
        if kind is random.Random:
            return Node("random", None, [self._packed(value.getstate())])
        if kind is range:
            return Node("range", None, self._all([value.start, value.stop, value.step]))
        if isinstance(value, type) or _is_top_level_function(value):
            return Node("named", self.name(value), [])
        if kind.__module__.startswith("pygame.") and kind.__name__ in PYGAME_VALUES:
            return Node("pygame", kind.__name__, list(value))
        raise CaptureError(f"a {kind.__name__} is not plain data")

    def _component(self, value: Any, kind: type) -> Node:
        if home := home_of(value):
            entity, storage = home
            if storage is not self._storage:
                raise CaptureError(f"it is a {kind.__name__} on an entity of another world")
            return Node("view", self.name(kind), [entity])
        parts = {}
        for field in fields_of(kind):
            held = getattr(value, field.name)
            is_item = field.is_ref and held is not None
            parts[field.name] = self._item_link(field.kind, held) if is_item else self._packed(held)
        return Node("record", self.name(kind), parts)

    def _item_link(self, kind: type, item: Any) -> list[int]:
        """An item is a definition and no state, so it goes by its name unless that is taken."""
        link = self._link(item)
        if link[0] >= len(self.nodes):
            catalog = self._catalogs.get(kind)
            is_new = catalog is None or item.name not in catalog
            first = self._named.setdefault((kind, item.name), link[0]) if is_new else None
            if first == link[0] or (catalog is not None and catalog.holds(item)):
                self.items.setdefault(link[0], kind)
        return link

    def _note_if_item(self, value: Any) -> None:
        for kind in type(value).__mro__:
            if kind in ASSETS or (kind in self._catalogs and self._catalogs[kind].holds(value)):
                self._item_link(kind, value)


def _is_top_level_function(value: object) -> bool:
    if isinstance(value, BuiltinFunctionType):
        return isinstance(value.__self__, ModuleType)
    return isinstance(value, FunctionType) and "<" not in value.__qualname__
