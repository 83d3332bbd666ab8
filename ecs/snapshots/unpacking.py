"""Makes fresh objects of a graph's nodes.

Objects that can be changed are made empty first and filled afterwards, which is what lets them
refer to one another in any way. Sets and the like are filled last, since they hash their members.
"""

from __future__ import annotations

import ctypes
import random
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

import numpy as np
from msgspec import Struct

from ecs._util.arrays import Array
from ecs._util.assets import PYGAME_VALUES, asset_named, pygame_base
from ecs.app import Scene
from ecs.schedule import RandomStream
from ecs.snapshots.aliasing import view_of
from ecs.snapshots.graph import MAPPINGS, PORTABLE, Graph, Node, Packed, post_order
from ecs.snapshots.methods import bound
from ecs.snapshots.packing import MAPPING_TYPES, VALUES
from ecs.snapshots.records import (
    UNDECLARED,
    UNSET,
    clear_attributes,
    container_base,
    declared_fields,
    hashed_fields,
    is_record,
    set_attribute,
    set_field,
)
from ecs.time import Handle
from ecs.world.component import Component
from ecs.world.proxies import make_proxy

_EMPTY: dict[str, Any] = {"list": list, "set": set, "defaultdict": defaultdict, **MAPPING_TYPES}
_EMPTY["bytearray"] = bytearray
_BIT_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")
_PATHS = {"Path": Path, "PurePosixPath": PurePosixPath, "PureWindowsPath": PureWindowsPath}
_FILLED_LAST = ("generator", "random", "subclass", "bytearray")
_MOST_ROUNDS = 16

# A Struct has no `__new__` of its own, and its constructor would run `__post_init__` on nothing.
_allocate = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.c_ssize_t)(
    ("PyType_GenericAlloc", ctypes.pythonapi)
)


class Unpacker:
    """For one restore. `made` has the objects, by node.

    It changes nothing in the scene, except that it refills any `originals` in place of new objects.
    """

    def __init__(
        self, scene: Scene, graph: Graph, originals: Mapping[int, Any] | None = None
    ) -> None:
        self._originals = originals or {}
        self._scene = scene
        self.made: dict[int, Any] = dict(graph.given)
        self._nodes = graph.nodes
        self._types = graph.types
        self._storage = scene.world.core.storage
        self._effect_index = scene.time.core.effect_index

    def unpack(self, roots: Iterable[int]) -> None:
        """Make the roots' objects, and all that they lead to."""
        made, nodes = self.made, self._nodes
        wanted = post_order((root for root in roots if root not in made), self._unmade_links)
        for index in wanted:
            if (empty := self._empty(nodes[index])) is not None:
                made[index] = empty
            if index in self._originals:
                self._reuse(index)
        waiting = self._make_values([index for index in wanted if index not in made])
        holders = [index for index in wanted if _fills_early(nodes[index])]
        self._fill_all(holders)
        tables = [index for index in wanted if _hashes_objects(nodes[index])]
        if waiting or tables:
            self._fill_hashed(waiting, holders, tables)
        self._fill_all(index for index in wanted if nodes[index].tag in _FILLED_LAST)

    def _reuse(self, index: int) -> None:
        node, original = self._nodes[index], self._originals[index]
        match node.tag:
            case "record" | "subclass" if index in self.made:
                clear_attributes(original)
            case "pygame":
                original.update(*node.parts)
            case "array" if original.flags.writeable and original.shape == node.head.shape:
                original[...] = node.head
            case "record" | "array" | "slice":  # which cannot be changed
                return
        self.made[index] = original

    def _unmade_links(self, index: int) -> list[int]:
        return [link for link in self._nodes[index].links() if link not in self.made]

    def _needs(self, index: int) -> list[int]:
        """What must be made before an object that is made whole."""
        return [link for link in _whole_links(self._nodes[index]) if link not in self.made]

    def _make_values(self, values: list[int]) -> list[int]:
        """Return those that must wait, as they are or hold a frozenset."""
        waiting = []
        for index in post_order(values, self._needs):
            if self._nodes[index].tag == "frozenset" or self._needs(index):
                waiting.append(index)
            else:
                self.made[index] = self._value(self._nodes[index])
        return waiting

    def _fill_hashed(self, waiting: list[int], holders: list[int], tables: list[int]) -> None:
        """Make the values that are `waiting`, and fill the `tables`: the sets and the mappings.

        In a cycle, a key's hash may read one of these before it is complete. So this is done
        again until every key is found, which nearly always takes one round or two.
        """
        remade, order = set(waiting), waiting
        for _ in range(_MOST_ROUNDS):
            for index in order:
                if index in remade:
                    self.made[index] = self._value(self._nodes[index])
                elif self._nodes[index].tag == "record":
                    self._fill(index)
            self._fill_all([*(holders if waiting else ()), *tables])
            if all(map(self._finds_its_keys, [*waiting, *tables])):
                return
            order = [*post_order(waiting, self._hashed_links), *waiting]
        raise ValueError("the members of a set have no steady hashes")

    def _finds_its_keys(self, index: int) -> bool:
        node, made = self._nodes[index], self.made[index]
        keys = list(map(self._get, node.hashed_parts()))
        if node.tag == "frozenset":  # whose own hash comes from those that it has stored
            return hash(made) == hash(frozenset(keys))
        return all(key in made for key in keys)

    def _hashed_links(self, index: int) -> list[int]:
        node = self._nodes[index]
        if node.tag == "record":
            return node.links() if hashed_fields(self._types[node.head]) else []
        return node.links() if node.tag in ("tuple", "frozenset") else []

    def _fill_all(self, indices: Iterable[int]) -> None:
        for index in indices:
            self._fill(index)

    def _get(self, packed: Packed) -> Any:
        return self.made.get(packed[0], UNSET) if type(packed) is list else packed

    def _empty(self, node: Node) -> Any:
        """None for an object that can only be made whole."""
        match node.tag:
            case "record":
                kind = self._types[node.head]
                if not is_record(kind):
                    raise ValueError(f"{kind.__name__} is not plain data")
                if issubclass(kind, Component | tuple):
                    return None
                return _allocate(kind, 0) if issubclass(kind, Struct) else kind.__new__(kind)
            case "subclass" if pygame_base(kind := self._types[node.head], *PYGAME_VALUES):
                return kind.__new__(kind)
            case "subclass" if base := container_base(kind := self._types[node.head]):
                return base.__new__(kind)
            case "deque":
                return deque(maxlen=node.head)
            case "objects":
                return np.empty(len(node.parts), object).reshape(node.head)
            case "generator" if node.head in _BIT_GENERATORS:
                return np.random.Generator(getattr(np.random, node.head)(0))
            case "generator" if (name := str(node.head).removesuffix(PORTABLE)) in _BIT_GENERATORS:
                return RandomStream(getattr(np.random, name)(0))
            case "random":
                return random.Random(0)
        return _EMPTY[node.tag]() if node.tag in _EMPTY else None

    def _fill(self, index: int) -> None:
        """With the parts that have been made so far. It may be done again."""
        node = self._nodes[index]
        made: Any = self.made.get(index)
        parts = map(self._get, node.parts)
        match node.tag:
            case "record" if made is not None:
                self._fill_record(made, node)
            case "subclass" if made is not None:
                attributes: Any = node.mapped(self._get).parts
                _set_contents(made, attributes.pop(VALUES))
                for name, value in attributes.items():
                    set_attribute(made, name, value)
            case "bytearray":
                made[:] = node.head
            case "list" | "deque":
                made.clear()
                made.extend(parts)
            case "objects":
                made.reshape(-1)[:] = np.fromiter(parts, object, made.size)
            case "set":
                made.clear()
                made.update(parts)
            case "dict" | "counter" | "ordered" | "defaultdict":
                made.clear()
                if node.tag == "defaultdict":
                    made.default_factory = next(parts)
                for key, value in zip(parts, parts, strict=True):
                    made[key] = value
            case "generator":
                state, *spawning = parts  # format 1 has only the state
                seeds = np.random.SeedSequence(**spawning[0]) if spawning else None
                made.bit_generator.__setstate__((state, seeds or made.bit_generator.seed_seq))
            case "random":
                made.setstate(next(parts))

    def _fill_record(self, record: Any, node: Node) -> None:
        fields, attributes = _split(node)
        kind: type = type(record)
        if declared_fields(kind) is None:
            attributes = fields
        elif not isinstance(record, Component | tuple):
            for name, value in self._field_values(kind, fields).items():
                if value is not UNSET or not self._is_unset(fields[name]):
                    set_field(record, name, value)
        for name, part in attributes.items():
            if (value := self._get(part)) is not UNSET or not self._is_unset(part):
                set_attribute(record, name, value)

    def _is_unset(self, link: list[int]) -> bool:
        return self._nodes[link[0]].tag in ("unset", "kept")

    def _field_values(self, kind: type, fields: dict[str, Packed]) -> dict[str, Any]:
        values = {name: self._get(part) for name, part in fields.items()}
        declared = declared_fields(kind)
        if declared is not None and declared.keys() != values.keys():
            refuse_unknown_fields(kind, values.keys() - declared.keys())
            values |= {name: default_of(kind, name) for name in declared if name not in values}
        return values

    def _value(self, node: Node) -> Any:
        if not self.made.keys() >= set(_whole_links(node)):
            raise ValueError(f"a {node.tag} holds itself")
        head, parts = node.head, node.mapped(self._get).parts
        match node.tag, parts:
            case "tuple", list():
                return tuple(parts)
            case "frozenset", list():
                return frozenset(parts)
            case "record", _:
                kind = self._types[head]
                values = self._field_values(kind, _split(node)[0])
                if issubclass(kind, Component):
                    return kind(**values)
                return tuple.__new__(kind, map(values.get, kind._fields))
            case "atom", [value]:
                return value
            case "item", {"copy": copy}:
                return copy
            case "item", {"name": name}:
                return self._storage.catalogs[self._types[head]][name]
            case "enum", [key] if issubclass(self._types[head], Enum):
                return _member(self._types[head], key)
            case "array", list() if isinstance(head, np.ndarray):
                return _locked(head.copy("A"), *parts)
            case "slice", [np.ndarray() as memory, writeable]:
                return _locked(view_of(memory, *head), writeable)
            case "strings", list():
                return np.array(parts, np.dtypes.StringDType()).reshape(head)
            case "scalar", _:
                return head[()]
            case "int", _:
                return int(head, 16)
            case "view", [int(entity)] if issubclass(self._types[head], Component):
                return make_proxy(self._types[head], entity, self._storage)
            case "named", _:
                return self._types[head]
            case "asset", _:
                return asset_named(head)
            case "method", [owner] if method := bound(owner, head):
                return method
            case "method", [owner]:
                raise ValueError(f"{type(owner).__name__} has no method {head!r} any more")
            case "processor", [int(ordinal)]:
                if ordinal in range(
                    len(peers := self._scene.core.processors_of(self._types[head]))
                ):
                    return peers[ordinal]
                raise ValueError(f"the processor {head} has not been added")
            case "range", list():
                return range(*parts)
            case "path", [flavour]:
                return _PATHS.get(flavour, Path)(head)
            case "handle", _:
                return Handle(self._effect_index, head)
            case "kept", [owner, name]:
                raise ValueError(
                    f"{owner}.{name} is not in the save, so make the {owner} before the load; "
                    "if there are several, give each a name with name_asset"
                )
            case "unset", _:
                return UNSET
            case "pygame", list() if head in PYGAME_VALUES:
                import pygame

                return getattr(pygame, head)(*parts)
        raise ValueError(f"no value is packed as {node.tag!r} of {head!r}")


def default_of(kind: type, name: str) -> Any:
    default = (declared_fields(kind) or {})[name]
    if default is None:
        raise ValueError(f"{kind.__name__}.{name} was not saved, and has no default")
    return default()


def refuse_unknown_fields(kind: type, unknown: set[str]) -> None:
    if unknown:
        raise ValueError(f"{kind.__name__} has no field {min(unknown)!r} any more")


def _set_contents(made: Any, contents: Any) -> None:
    """By the methods of the type that it extends, so that none of the game's code runs."""
    kind: type = type(made)
    if container := container_base(kind):
        if type(contents) is not container:
            raise ValueError(f"{kind.__name__} was not a {container.__name__}")
        container.clear(made)
        container.__init__(made, contents)
    else:
        base: Any = pygame_base(kind, *PYGAME_VALUES)
        base.update(made, *contents)


def _locked(array: Array, writeable: bool = True) -> Array:
    if not writeable:
        array.flags.writeable = False
    return array


def _hashes_objects(node: Node) -> bool:
    return node.tag != "frozenset" and bool(node.key_links())


def _fills_early(node: Node) -> bool:
    is_holder = node.tag in ("record", "subclass", "list", "deque", "objects", "set", *MAPPINGS)
    return is_holder and not _hashes_objects(node)


def _whole_links(node: Node) -> list[int]:
    """Those that an object which is made whole is made of. Its attributes come later."""
    return (Node(node.tag, None, _split(node)[0]) if node.tag == "record" else node).links()


def _split(record: Node) -> tuple[dict[str, Packed], dict[str, Packed]]:
    """Its fields, and the attributes that its class does not declare."""
    fields, attributes = dict(record.parts), {}
    for name in [name for name in fields if name.startswith(UNDECLARED)]:
        attributes[name.removeprefix(UNDECLARED)] = fields.pop(name)
    return fields, attributes


def _member(kind: type[Enum], key: Any) -> Enum:
    by_name = isinstance(key, str) and key in kind.__members__
    return kind[key] if by_name else kind(key)
