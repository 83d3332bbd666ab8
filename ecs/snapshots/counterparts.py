"""Finds the objects of a running esper game that a save's nodes stand for, to refill them.

The game's loop holds its `Game` object and its lists, and would never see a copy. But a processor
may also point at one level of several, and filling that with another level would destroy it. So
where there is a doubt, the object is left alone and the load makes a new one.
"""

import logging
import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ecs._util.assets import ASSET_NAMES, PYGAME_VALUES, asset_named
from ecs._util.presentation import is_presentation
from ecs._util.stored_names import stored_name
from ecs.app import App, EsperGame, Scene
from ecs.snapshots.addresses import RECORDS, Addresses, count_owners, paths_of
from ecs.snapshots.esper_state import ProcessorState, has_state
from ecs.snapshots.graph import Graph, Node, Packed
from ecs.snapshots.holdings import Holdings, keeps_time
from ecs.snapshots.packing import MAPPING_TYPES
from ecs.snapshots.records import UNDECLARED, UNSET, attributes_of, is_changeable, state_of
from ecs.snapshots.unpacking import Unpacker
from ecs.world import World
from ecs.world.component import Component
from ecs.world.digest import Hashing, digest_without_ids

logger = logging.getLogger(__name__)

_CONSTANT_STAYS = (
    "%s is not as it was saved, and stays as it is, since UPPER_CASE marks a constant. "
    "If it is state, rename it in lower case. If not, name_asset keeps it out of saves."
)
_CONSTANT_IS_GONE = "The game no longer has the constant %s, so the save's copy takes its place."
_TYPES: dict[str, type] = {"list": list, "set": set, "defaultdict": defaultdict}
_TYPES |= {"bytearray": bytearray, "random": random.Random, **MAPPING_TYPES}


class Counterparts:
    """Making one changes nothing.

    `esper` has the node of each `EsperState`. The snapshot of another scene has no `addresses`.
    """

    def __init__(
        self, scene: Scene, graph: Graph, esper: Iterable[int], addresses: Addresses | None = None
    ) -> None:
        self.objects: dict[int, Any] = {}
        """By node, those to refill."""
        self.kept: dict[int, Any] = {}
        """By node, the constants, windows and the like that are used as they are."""
        self._scene, self._graph = scene, graph
        self._addresses = addresses = addresses or Addresses(alone=_only_records(graph))
        self._holdings = holdings = Holdings(scene)
        in_play = holdings.in_play()
        barred = holdings.in_constants(in_play) | holdings.in_tables(in_play) | ASSET_NAMES.keys()
        self._changeable = in_play.keys() - barred
        self._constants: dict[str, int] = {}
        self._paired: set[int] = set()  # nodes
        self._taken: set[int] = set()  # the `id`s of objects
        self._attributes = deque(self._of_processors(esper))

        # The surest signs come first.
        self._pair_by_name()
        self._keep_constants()
        self._pair_by_class([each for each in in_play.values() if holdings.is_own(type(each))])
        self._pair_by_variable()
        self._pair_by_attribute()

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

    def warn_of_constants(self) -> None:
        """One that differs from its copy has been edited since, or else is state after all."""
        given = {**self._graph.given, **self.kept, **self.objects}
        constants = {path: (index, given.pop(index)) for path, index in self._constants.items()}
        unpacker = Unpacker(self._scene, replace(self._graph, given=given))
        for path, (index, value) in constants.items():
            try:
                unpacker.unpack([index])
                is_same = _digest(unpacker.made[index]) == _digest(value)
            except (ValueError, TypeError, LookupError):  # the copy no longer fits its class
                is_same = False
            if not is_same:
                logger.warning(_CONSTANT_STAYS, path)
        for index, paths in self._addresses.constants.items():
            if index not in self.kept:
                logger.warning(_CONSTANT_IS_GONE, " or ".join(paths))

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

    def _pair_by_name(self) -> None:
        for name, index in self._addresses.named.items():
            value = asset_named(name)
            if not (self._is_named_state(value) and self._pair(index, value)):
                kind, saved = type(value).__name__, self._graph.nodes[index].head
                raise ValueError(f"the {kind} named {name!r} cannot take a saved {saved}")

    def _is_named_state(self, value: Any) -> bool:
        kind: type = type(value)
        is_state = is_changeable(kind) and not is_presentation(kind)
        return is_state and id(value) in ASSET_NAMES and self._holdings.is_own(kind)

    def _keep_constants(self) -> None:
        for index, paths in self._addresses.constants.items():
            for path in paths:
                value = self._holdings.constants.get(path)
                if index not in self._paired and self._fits(self._graph.nodes[index], value):
                    self._paired.add(index)
                    self.kept[index], self._constants[path] = value, index

    def _pair_by_class(self, records: list[Any]) -> None:
        holdings = self._holdings
        alone = {type(each): each for each in holdings.objects.values() if holdings.is_alone(each)}
        counts = Counter(map(type, records))
        for each in records:  # the `Game` of an earlier run may still be about
            if counts[type(each)] == 1 and id(each) in self._changeable and keeps_time(each):
                alone[type(each)] = each
        for index in self._addresses.alone:
            value = alone.get(self._class_of(self._graph.nodes[index]))
            is_the_game = holdings.is_game_object(value) and id(value) not in ASSET_NAMES
            if is_the_game or self._is_named_state(value) or id(value) in self._changeable:
                self._pair(index, value)

    def _pair_by_variable(self) -> None:
        held = defaultdict[str, list[Any]](list)
        for key in self._holdings.paths:
            value = self._holdings.objects.get(key)
            for path in paths_of(value, self._holdings):
                held[path].append(value)
        for index, paths in self._addresses.variables.items():
            for value in (each for path in paths for each in held.get(path, ())):
                if self._may_be(index, value):
                    self._pair(index, value)

    def _pair_by_attribute(self) -> None:
        """For a variable that has been renamed, or is of another function than the save's."""
        while self._attributes:
            part, value = self._attributes.popleft()
            is_held = id(value) in self._holdings.paths and id(value) not in self._holdings.entities
            if type(part) is list and is_held and self._may_be(part[0], value):
                self._pair(part[0], value)

    def _may_be(self, index: int, value: Any) -> bool:
        """Not if a variable that held the saved one holds another, or if it has more owners."""
        holdings, saved = self._holdings, self._addresses.variables.get(index)
        if not saved or id(value) not in self._changeable:
            return False
        if id(value) in holdings.entities:  # which is of the same entity
            return True
        has_moved = any(holdings.variables.get(path, value) is not value for path in saved)
        return not has_moved and count_owners(holdings.paths[id(value)]) <= count_owners(saved)

    def _pair(self, index: int, value: Any) -> bool:
        node = self._graph.nodes[index]
        if index in self._paired or id(value) in self._taken or not self._fits(node, value):
            return False
        self._paired.add(index)
        self._taken.add(id(value))
        kind: type = type(value)
        if node.tag != "record" or is_changeable(kind):  # what is frozen is made anew
            self.objects[index] = value
        if node.tag in RECORDS:
            held = state_of(value) if node.tag == "record" else attributes_of(value)
            for name, part in dict(node.parts).items():
                if type(part) is list and self._graph.nodes[part[0]].tag == "kept":
                    self.kept[part[0]] = held.get(name, UNSET)
                else:
                    self._attributes.append((part, held.get(name)))
        return True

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
        return self._graph.types.get(node.head) if node.tag in RECORDS else None


def _digest(value: Any) -> str:
    return digest_without_ids(value, Hashing(opaque=(App, EsperGame, Scene, World)))


def _has_attribute(node: Node, name: str) -> bool:
    return name in node.parts or UNDECLARED + name in node.parts


def _only_records(graph: Graph) -> list[int]:
    heads = {index: node.head for index, node in enumerate(graph.nodes) if node.tag in RECORDS}
    counts = Counter(heads.values())
    return [index for index, head in heads.items() if counts[head] == 1]
