"""Makes fresh objects of a graph's nodes.

Objects that can be changed are made empty first and filled afterwards, which is what lets them
refer to one another in any way. Sets and the like are filled last, since they hash their members.
"""

from __future__ import annotations

import ctypes
import random
from collections import defaultdict, deque
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from ecs.app import Scene
from ecs.snapshots.aliasing import view_of
from ecs.snapshots.graph import Graph, Node, Packed, post_order
from ecs.snapshots.packing import MAPPINGS, PYGAME_VALUES
from ecs.snapshots.records import UNDECLARED, UNSET, declared_fields, is_record, set_field
from ecs.time import Handle
from ecs.world.component import Component
from ecs.world.proxies import make_proxy

_EMPTY: dict[str, Any] = {"list": list, "set": set, "defaultdict": defaultdict, **MAPPINGS}
_BIT_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")
_MOST_ROUNDS = 16

# A Struct has no `__new__` of its own, and its constructor would run `__post_init__` on nothing.
_allocate = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.c_ssize_t)(
    ("PyType_GenericAlloc", ctypes.pythonapi)
)


class Unpacker:
    """For one restore. It changes nothing in the scene. `made` has the objects, by node."""

    def __init__(self, scene: Scene, graph: Graph) -> None:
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
        frozen_sets = self._make_values([index for index in wanted if index not in made])
        ordered = {index: None for index in wanted if _fills_early(nodes[index])}
        for index in ordered:
            self._fill(index)
        if frozen_sets:
            self._make_frozen_sets(frozen_sets, ordered)
        for index in wanted:
            if index not in ordered:
                self._fill(index)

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

    def _make_frozen_sets(self, waiting: list[int], holders: dict[int, None]) -> None:
        """A member's hash may read another frozenset, so they are made again until all are right.

        The second round, in the order of those reads, is the last unless a `__hash__` hides one.
        """
        remade, by_reads = set(waiting), post_order(waiting, self._hashed_links)
        for attempt in range(_MOST_ROUNDS):
            for index in *(by_reads if attempt else ()), *waiting:
                if index in remade:
                    self.made[index] = self._value(self._nodes[index])
                elif index in holders:
                    self._fill(index)
            for index in holders:
                self._fill(index)
            if all(map(self._is_sound, waiting)):
                return
        raise ValueError("the members of a frozenset have no steady hashes")

    def _is_sound(self, index: int) -> bool:
        node, made = self._nodes[index], self.made[index]
        return node.tag != "frozenset" or hash(made) == hash(frozenset(map(self._get, node.parts)))

    def _hashed_links(self, index: int) -> list[int]:
        node = self._nodes[index]
        if node.tag == "record":
            by_value = _is_hashed_by_value(self._types[node.head])
        else:
            by_value = node.tag in ("tuple", "frozenset") or index not in self.made
        return node.links() if by_value else []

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
            case "deque":
                return deque(maxlen=node.head)
            case "objects":
                return np.empty(len(node.parts), object).reshape(node.head)
            case "generator" if node.head in _BIT_GENERATORS:
                return np.random.Generator(getattr(np.random, node.head)(0))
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
            case "list" | "deque":
                made.clear()
                made.extend(parts)
            case "objects":
                made.reshape(-1)[:] = np.fromiter(parts, object, made.size)
            case "set":
                made.update(parts)
            case "dict" | "counter" | "ordered" | "defaultdict":
                if node.tag == "defaultdict":
                    made.default_factory = next(parts)
                for key, value in zip(parts, parts, strict=True):
                    made[key] = value
            case "generator":
                made.bit_generator.state = next(parts)
            case "random":
                made.setstate(next(parts))

    def _fill_record(self, record: Any, node: Node) -> None:
        fields, attributes = _split(node)
        if not isinstance(record, Component | tuple):
            for name, value in self._field_values(type(record), fields).items():
                if value is not UNSET or not self._is_unset(fields[name]):
                    set_field(record, name, value)
        for name, part in attributes.items():
            vars(record)[name] = self._get(part)

    def _is_unset(self, link: list[int]) -> bool:
        return self._nodes[link[0]].tag == "unset"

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
            case "array", _ if isinstance(head, np.ndarray):
                return head.copy()
            case "slice", [np.ndarray() as base] if not base.dtype.hasobject:
                return view_of(base, *head)
            case "scalar", _:
                return head[()]
            case "int", _:
                return int(head, 16)
            case "view", [int(entity)] if issubclass(self._types[head], Component):
                return make_proxy(self._types[head], entity, self._storage)
            case "named", _:
                return self._types[head]
            case "range", list():
                return range(*parts)
            case "path", _:
                return Path(head)
            case "handle", _:
                return Handle(self._effect_index, head)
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


def _is_hashed_by_value(kind: Any) -> bool:
    if issubclass(kind, Struct) and kind.__hash__ is Struct.__hash__:
        return bool(kind.__struct_config__.eq)
    return kind.__hash__ not in (None, object.__hash__)


def _fills_early(node: Node) -> bool:
    """Whether filling it neither hashes another object nor reads one."""
    if node.tag in MAPPINGS and isinstance(node.parts, list):
        return list not in map(type, node.parts[::2])
    return node.tag in ("record", "list", "deque", "objects")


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
