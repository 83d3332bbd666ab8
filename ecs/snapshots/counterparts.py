"""Finds the objects of a running esper game that a save's nodes stand for, to refill them.

The game's loop holds its `Game` object and its lists, and would never see a copy. But a processor
may also point at one level of several, and filling that with another level would destroy it. So a
save notes where the game's code held each object, and an object that is held elsewhere now is
left alone.
"""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import Any

import numpy as np
from msgspec import Struct

from ecs._util.assets import ASSET_NAMES, PYGAME_VALUES, asset_named
from ecs._util.stored_names import stored_name
from ecs.app import Scene
from ecs.snapshots.esper_state import ProcessorState, has_state
from ecs.snapshots.graph import Graph, Node, Packed
from ecs.snapshots.holdings import Holdings, is_refillable
from ecs.snapshots.packing import MAPPING_TYPES, Packer
from ecs.snapshots.records import UNDECLARED, UNSET, attributes_of, state_of
from ecs.world.component import Component

_RECORDS = "record", "subclass"
_TYPES: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "defaultdict": defaultdict}
_TYPES |= {"bytearray": bytearray, "random": random.Random, **MAPPING_TYPES}


class Addresses(Struct, frozen=True):
    """Where the game's code held the objects of a save's nodes."""

    named: dict[str, int] = {}
    alone: list[int] = []
    """Each was the only object of its class."""
    places: dict[str, int | None] = {}
    """By path. None is for a variable that held something else."""
    processors: list[str] = []
    """The classes of all that there were, even those that had nothing to save."""


def addresses_of(scene: Scene, holdings: Holdings, packer: Packer) -> Addresses:
    packed = {id(value): value for value in packer.values}
    counts = Counter(map(type, (holdings.objects | packed).values()))
    kinds = set(map(type, packed.values()))
    processors = scene.world.core.context.processors
    addresses = Addresses(processors=[stored_name(type(each)) for each in processors])
    for index, (node, value) in enumerate(zip(packer.nodes, packer.values, strict=True)):
        if node.tag not in _RECORDS:
            continue
        key, kind = id(value), type(value)
        if key in ASSET_NAMES:
            addresses.named[ASSET_NAMES[key]] = index
        elif counts[kind] == 1 and holdings.is_own(kind) and key not in holdings.entities:
            addresses.alone.append(index)
    for key, places in holdings.places.items():
        value = holdings.objects[key]
        for path, is_fixed in places if type(value) in kinds else ():
            if key in packed or not (is_fixed or "[" in path):
                addresses.places[path] = packer.index_of(value)
    return addresses


class Counterparts:
    """Making one changes nothing. `esper` has the node of each `EsperState`."""

    def __init__(
        self, scene: Scene, graph: Graph, esper: Iterable[int], addresses: Addresses
    ) -> None:
        self.objects: dict[int, Any] = {}
        """By node."""
        self.kept: dict[int, Any] = {}
        """By node, the windows and the like that a save leaves to the game."""
        self._scene, self._graph, self._saved_places = scene, graph, addresses.places
        self._holdings = holdings = Holdings(scene)
        self._paired: set[int] = set()  # nodes
        self._taken: set[int] = set()  # the `id`s of objects
        self._unheld: list[tuple[int, Any]] = []
        self._attributes = deque(self._of_processors(esper))

        # The surest signs come first.
        for name, index in addresses.named.items():
            self._pair(index, asset_named(name))
        alone = {type(v): v for v in holdings.objects.values() if holdings.counts[type(v)] == 1}
        for index in addresses.alone:
            value = alone.get(self._class_of(graph.nodes[index]))
            if id(value) not in holdings.entities and id(value) not in ASSET_NAMES:
                self._pair(index, value)
        self._pair_by_places(are_fixed=True)
        self._follow_attributes()
        self._pair_by_places(are_fixed=False)
        self._follow_attributes()
        for index, value in self._unheld:  # which grows meanwhile
            self._pair(index, value)
            self._follow_attributes()

        self.added = [
            (value, name, held)
            for index in (*addresses.named.values(), *addresses.alone)
            if (value := self.objects.get(index)) is not None
            for name, held in attributes_of(value).items()
            if not (_has_attribute(graph.nodes[index], name) or hasattr(type(value), name))
        ]
        """Attributes that the game has gained since the save, with their owners and values."""
        self.processors = [
            each
            for each in scene.world.core.context.processors
            if stored_name(type(each)) in addresses.processors and has_state(scene, type(each))
        ]
        """Those that the save knew."""

    def _of_processors(self, esper: Iterable[int]) -> Iterable[tuple[Packed, Any]]:
        nodes: list[Any] = self._graph.nodes
        for state in map(nodes.__getitem__, esper):
            if self._class_of(state) is ProcessorState and state.parts["attributes"]:
                processor, attributes = (nodes[link] for link in state.links())
                peers = self._scene.core.processors_of(self._graph.types[processor.head])
                for peer in peers[processor.parts[0] :][:1]:
                    held, parts = attributes_of(peer), iter(attributes.parts)
                    for name, part in zip(parts, parts, strict=True):
                        yield part, held.get(name)

    def _pair_by_places(self, *, are_fixed: bool) -> None:
        for key, places in self._holdings.places.items():
            value = self._holdings.objects[key]
            for path, is_fixed in places if key not in ASSET_NAMES else ():
                index = self._saved_places.get(path) if is_fixed is are_fixed else None
                if index is not None and (is_fixed or not self._is_another(index, value)):
                    self._pair(index, value)

    def _follow_attributes(self) -> None:
        """An object that only the state is seen to hold waits, in case a variable has a claim."""
        while self._attributes:
            part, value = self._attributes.popleft()
            if type(part) is not list or id(value) in self._holdings.entities:
                continue
            if id(value) in ASSET_NAMES:  # which goes by its name alone
                continue
            if id(value) not in self._holdings.places:
                self._unheld.append((part[0], value))
            elif not self._is_another(part[0], value):
                self._pair(part[0], value)

    def _is_another(self, index: int, value: Any) -> bool:
        return any(
            is_fixed or self._saved_places.get(path, index) != index
            for path, is_fixed in self._holdings.places[id(value)]
        )

    def _pair(self, index: int, value: Any) -> None:
        node = self._graph.nodes[index]
        if index in self._paired or id(value) in self._taken or not self._fits(node, value):
            return
        self._paired.add(index)
        self._taken.add(id(value))
        if is_refillable(value):  # or else it is made anew, around the same lists and objects
            self.objects[index] = value
        if node.tag == "tuple":
            self._attributes += zip(node.parts, value, strict=False)
        if node.tag not in _RECORDS:
            return
        held = state_of(value) if node.tag == "record" else attributes_of(value)
        for name, part in dict(node.parts).items():
            if type(part) is list and self._graph.nodes[part[0]].tag == "kept":
                self.kept[part[0]] = held.get(name, UNSET)
            else:
                self._attributes.append((part, held.get(name)))

    def _fits(self, node: Node, value: Any) -> bool:
        kind: type = type(value)
        catalogs = self._scene.world.core.storage.catalogs
        if any(base in catalogs and catalogs[base].holds(value) for base in kind.__mro__):
            return False
        match node.tag:
            case "record" | "subclass":
                is_engines = kind.__module__.startswith("ecs.") or issubclass(kind, Component)
                return kind is self._class_of(node) and not is_engines
            case "pygame":
                return kind.__name__ == node.head and node.head in PYGAME_VALUES
            case "deque":
                return kind is deque and value.maxlen == node.head
            case "array":
                return kind is np.ndarray and value.base is None and value.dtype == node.head.dtype
            case "generator" if kind is np.random.Generator:
                return bool(type(value.bit_generator).__name__ == node.head)
        return kind is _TYPES.get(node.tag)

    def _class_of(self, node: Node) -> Any:
        return self._graph.types.get(node.head) if node.tag in _RECORDS else None


def _has_attribute(node: Node, name: str) -> bool:
    return name in node.parts or UNDECLARED + name in node.parts
