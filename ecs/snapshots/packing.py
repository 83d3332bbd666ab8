"""Turns the objects of simulation state into a graph of plain data, which shares nothing."""

from __future__ import annotations

import math
import random
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial
from itertools import chain
from logging import Logger
from pathlib import Path, PurePath
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from ecs._util.arrays import Array
from ecs._util.assets import ASSET_NAMES, PYGAME_VALUES, is_asset, pygame_base, pygame_bases
from ecs._util.presentation import is_presentation
from ecs._util.revisions import has_revision
from ecs._util.sharing import SHARED_TYPES
from ecs._util.stored_names import stored_name
from ecs.app import App, EsperGame, Plugin, Scene
from ecs.draw import Font, Image
from ecs.schedule import RandomStream
from ecs.snapshots.aliasing import overlapping, owner_of, placement
from ecs.snapshots.game_code import is_class_of_game, is_esper_game, packages_of
from ecs.snapshots.graph import PORTABLE, Graph, Node, Packed, post_order
from ecs.snapshots.methods import is_bound, method_name
from ecs.snapshots.originals import LASTING_TYPES, Originals
from ecs.snapshots.records import (
    UNDECLARED,
    UNSET,
    attributes_of,
    container_base,
    is_changeable,
    is_record,
    state_of,
)
from ecs.sound import Sound
from ecs.time import Handle, SceneTime
from ecs.world import World
from ecs.world.component import Component, fields_of
from ecs.world.proxies import home_of

MAPPING_TYPES: dict[str, Any] = {"dict": dict, "counter": Counter, "ordered": OrderedDict}
VALUES = "()"  # among a subclass's attributes, the contents of the type that it extends
ASSETS = (Font, Image, Sound)  # never changed and told apart by identity, so never copied

_ATOMS = frozenset([type(None), bool, float])
_TAGS: dict[type, str] = {list: "list", set: "set", tuple: "tuple", frozenset: "frozenset"}
_TAGS |= {kind: tag for tag, kind in MAPPING_TYPES.items()}
_SERVICES = App, EsperGame, Plugin, Scene, SceneTime, World, ModuleType, Logger, partial
_FIELDS_SHOWN = 8
_LONG_TEXT = 256  # from this length, a string that is shared is stored once


class CaptureError(TypeError):
    """Some state is not plain data. The message names the type that holds it."""


class _Kept(NamedTuple):
    """Stands for an attribute, such as a window, that a load leaves as the game has made it."""

    owner: str
    name: str


class Packer:
    """For one snapshot.

    A save brings `can_name`, to say what classes and functions it finds, and `is_game_object`, to
    say which records will be there before a load, with assets of their own.
    """

    def __init__(
        self,
        scene: Scene,
        can_name: Callable[[Any], bool] | None = None,
        is_game_object: Callable[[Any], bool] = lambda _: False,
    ) -> None:
        context = scene.world.core.context
        self.is_for_save = can_name is not None
        self.originals = Originals()
        self.groups: list[Any] = []
        """pygame's groups of sprites, as they are met."""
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
        self._is_game_object = is_game_object
        self._is_esper_game = is_esper_game(scene)
        self._packages = packages_of(scene) if self._is_esper_game else set()
        self._fresh: set[int] = set()  # an esper game's nodes that a restore makes anew
        self._scene = scene
        self._processors = set(map(id, context.processors))
        self._assets: dict[int, Any] = {}  # by node
        self._owners: dict[int, tuple[Any, str, int]] = {}  # of methods, with where each was met
        self._outsiders: set[int] = set()  # the `id`s of such owners that are no part of the state
        self._most_bytes = math.inf
        self._storage = scene.world.core.storage
        self._catalogs = self._storage.catalogs
        self._effect_index = scene.time.core.effect_index

    def pack(self, role: str, value: object) -> int:
        """The node of a component, a resource, an event or a command."""
        first, kind = len(self.nodes), type(value)
        (index,) = self._link(value)
        self._pack_waiting(f"{role} {kind.__name__}", index)
        if self._is_esper_game and _is_refilled(kind):
            self._note_originals(range(first, len(self.nodes)))
        elif self._is_esper_game and role != "state":
            self._fresh.update(range(first, len(self.nodes)))
        return index

    def pack_attribute(self, name: str, value: object) -> None:
        """Of a processor. Whatever holds the value and is packed later links to it."""
        first = len(self.nodes)
        if type(link := self._packed(value)) is list:
            self._pack_waiting(f"processor {name}", link[0])
            self._note_originals(range(first, len(self.nodes)))

    def has_copy_of(self, value: object) -> bool:
        index = self.index_of(value)
        return index is not None and self.nodes[index].tag in ("record", "subclass")

    def lacks_name(self, value: Any) -> bool:
        """Whether a save could not refer to `value`, and may leave it out. A group has members."""
        if id(value) in ASSET_NAMES or pygame_base(type(value), "AbstractGroup"):
            return False
        if type(value) is list and value and pygame_base(type(value[0]), "Event"):
            return True  # the frame's input, which has the key that asked for the save
        if is_bound(value) and not isinstance(owner := value.__self__, type):
            is_known = self.index_of(owner) is not None or self._ordinal(owner) is not None
            return not (is_known or id(owner) in ASSET_NAMES)
        return self._is_asset(value)

    def pack_item(self, kind: type, item: Any) -> int:
        """The node that stands for an item by its name."""
        (index,) = self._item_link(kind, item)
        self._pack_waiting(f"item {type(item).__name__}", index)
        return index

    def pack_copy(self, item: Any, most_bytes: float = math.inf) -> int:
        """A node with an item's own contents. If that fails, no trace of it is left."""
        indices: list[dict[Any, Any]] = [self._links, self.items, self._named, self._arrays]
        indices += self._assets, self._owners
        first, sizes = len(self.nodes), list(map(len, indices))
        self._most_bytes = self.nbytes + most_bytes
        self.values.append(item)
        try:
            self._pack_waiting(f"item {type(item).__name__}", first, by_value=True)
            self._link_owners()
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
            if self._can_name and not self._can_name(named):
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
        self._link_owners()
        self._note_shared_originals()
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
        return Graph(self.nodes, self._types, loose | self._assets)

    def _note_originals(self, indices: Iterable[int]) -> None:
        for index in indices:
            self.originals.note(index, self.nodes[index], self.values[index])

    def _note_shared_originals(self) -> None:
        """The game's object may have been met first in an event, or in what is not rewound."""
        fresh = {index for index in self._fresh if _is_refilled(type(self.values[index]))}
        kinds: set[type] = {type(self.values[index]) for index in fresh}
        if any(map(is_changeable, kinds)):
            holders = (node for at, node in enumerate(self.nodes) if at not in self._fresh)
            shared = fresh.intersection(link for node in holders for link in node.links())
            self._note_originals(
                post_order(shared, lambda index: fresh.intersection(self.nodes[index].links()))
            )
        self._fresh.clear()

    def _link_owners(self) -> None:
        """A method is bound to its owner's copy if there is one, or else to the owner itself."""
        while self._owners:
            index, (owner, place, root) = self._owners.popitem()
            if self.index_of(owner) is None:
                is_system = self._ordinal(owner) is not None
                (self._processors if is_system else self._outsiders).add(id(owner))
            self.nodes[index].parts = [link := self._link(owner)]
            if link[0] == len(self.nodes):
                self._pack_waiting(place, root)
                self._note_originals(range(link[0], len(self.nodes)))

    def _pack_waiting(self, place: str, root: int, *, by_value: bool = False) -> None:
        nodes, values = self.nodes, self.values
        self._root = place, root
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
            place += self._path(root, len(nodes))
            raise CaptureError(f"cannot capture the {place}: {error}") from None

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
        is_apart = id(value) in ASSET_NAMES or id(value) in self._outsiders
        if is_apart and not self._is_named_state(value):
            return self._asset(value)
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
        if id(value) in self._processors:
            self.originals.keep(len(self.nodes), value)
            return Node("processor", self.name(kind), [self._ordinal(value)])
        if (self._is_esper_game or pygame_bases(kind)) and self._is_asset(value):
            return self._asset(value)
        if kind is _Kept:
            return Node("kept", None, list(value))
        if is_record(kind):
            state = self._state_of(value) if self._is_esper_game else state_of(value)
            fields = {name: self._packed(held) for name, held in state.items()}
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
        if kind is bytearray:
            self._spend(len(value))
            return Node("bytearray", bytes(value), [])
        if kind is random.Random:
            return Node("random", None, [self._packed(value.getstate())])
        if kind is range:
            return Node("range", None, self._all([value.start, value.stop, value.step]))
        if isinstance(value, type) or _is_top_level_function(value):
            return Node("named", self.name(value), [])
        if is_bound(value) and (name := method_name(value)):
            return self._method(name, value.__self__)
        if (base := pygame_base(kind, *PYGAME_VALUES)) is kind:
            return Node("pygame", kind.__name__, list(value))
        if base:
            return self._subclass(value, tuple(value))
        # One that is its own `__dict__` would come back as two things.
        if (container := container_base(kind)) and getattr(value, "__dict__", None) is not value:
            contents = dict.items(value) if container is dict else container.__iter__(value)
            return self._subclass(value, container(contents))
        raise CaptureError(
            f"a {kind.__name__} is not plain data; if it holds no state, use name_asset"
        )

    def _state_of(self, record: Any) -> dict[str, Any]:
        """Of an esper game's. A checkpoint is left out, or each would keep the one before alive."""
        state = state_of(record)
        for name, held in state.items():
            if not self.is_for_save:
                state[name] = None if type(held) in LASTING_TYPES else held
            elif self._is_left_to_the_game(held) and self._is_game_object(record):
                state[name] = _Kept(type(record).__name__, name.removeprefix(UNDECLARED))
        return state

    def _is_left_to_the_game(self, value: Any) -> bool:
        """Such as a window, or one of its methods."""
        return self.lacks_name(value.__self__ if is_bound(value) else value)

    def _is_named_state(self, value: Any) -> bool:
        """A name must not stop the score in an esper game's `Game` from being saved."""
        kind: type = type(value)
        if not (self._is_esper_game and id(value) in ASSET_NAMES and is_changeable(kind)):
            return False
        is_plain = not (pygame_bases(kind) or is_presentation(kind) or isinstance(value, _SERVICES))
        return is_plain and is_class_of_game(kind, self._packages)

    def _subclass(self, value: Any, contents: object) -> Node:
        state = attributes_of(value) | {VALUES: contents}
        parts = {name: self._packed(held) for name, held in state.items()}
        return Node("subclass", self.name(type(value)), parts)

    def _is_asset(self, value: Any) -> bool:
        """An esper game's processors and components also hold the game's services and closures."""
        if is_asset(value):
            return not self._is_named_state(value)
        is_closure = isinstance(value, FunctionType) and not _is_top_level_function(value)
        is_service = isinstance(value, _SERVICES) or type(value) in LASTING_TYPES
        return self._is_esper_game and (is_closure or is_service)

    def _asset(self, value: Any) -> Node:
        name = ASSET_NAMES.get(id(value))
        if self.is_for_save and name is None:
            kind = type(value).__name__
            raise CaptureError(
                f"a save refers to a {kind} by name; give it one where it is made, "
                f'as in name_asset("my {kind.lower()}", ...)'
            )
        self._assets[len(self.nodes)] = value
        if pygame_base(type(value), "AbstractGroup"):
            self.groups.append(value)
        return Node("asset", name, [])

    def _method(self, name: str, owner: Any) -> Node:
        if isinstance(owner, type | Enum) or (isinstance(owner, Component) and home_of(owner)):
            return Node("method", name, [self._link(owner)])
        self._owners[len(self.nodes)] = owner, *self._root
        return Node("method", name, [])

    def _ordinal(self, processor: object) -> int | None:
        """Its place among the scene's processors of its class, if it is one."""
        peers = self._scene.core.processors_of(type(processor))
        return next((at for at, each in enumerate(peers) if each is processor), None)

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
            is_art = kind in ASSETS or (
                kind in SHARED_TYPES and has_revision(getattr(value, "name", ""))
            )
            if is_art or (kind in self._catalogs and self._catalogs[kind].holds(value)):
                self._item_link(kind, value)


def _is_refilled(kind: type) -> bool:
    """The engine expects its own objects to be fresh, and a rewind keeps some as they are."""
    return not (kind.__module__.startswith("ecs.") or hasattr(kind, "__not_rewound__"))


def _is_top_level_function(value: object) -> bool:
    if isinstance(value, BuiltinFunctionType):
        return isinstance(value.__self__, ModuleType)
    return isinstance(value, FunctionType) and "<" not in value.__qualname__
