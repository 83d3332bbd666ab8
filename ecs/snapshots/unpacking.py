"""Makes fresh objects of packed values."""

from __future__ import annotations

import random
from collections import defaultdict, deque
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import Struct

from ecs.snapshots.packing import COLLECTIONS, FROZEN_COLLECTIONS, MAPPINGS, PYGAME_VALUES, Packed
from ecs.snapshots.records import UNDECLARED, declared_fields, is_plain_class
from ecs.time import Handle
from ecs.world.component import Component
from ecs.world.objects import stand_in

if TYPE_CHECKING:
    from ecs.scene import Scene

_BIT_GENERATORS = {
    kind.__name__: kind
    for kind in (
        np.random.PCG64,
        np.random.PCG64DXSM,
        np.random.MT19937,
        np.random.Philox,
        np.random.SFC64,
    )
}


class Missing(LookupError):
    """A class or a definition that this scene does not have. The argument is its name."""


class Unpacker:
    """For one restore. It changes nothing in the scene."""

    def __init__(self, scene: Scene, types: Mapping[str, Any]) -> None:
        self._types = types
        self._storage = scene.world._storage
        self._ledger = scene.time._ledger
        self._labelled: dict[str | None, Any] = {}

    def unpack(self, packed: Packed) -> Any:
        if type(packed) is not list:
            return packed
        tag, label, head, parts = packed
        if tag == "cycle":
            return self._labelled[head]
        if label is not None and label in self._labelled:
            return self._labelled[label]
        if tag == "record":
            value = self._record(label, self._types[head], parts)
        else:
            value = self._container(tag, label, head, parts)
        self._labelled[label] = value
        return value

    def _container(self, tag: str, label: str | None, head: Any, parts: list[Packed]) -> Any:
        """Each is labelled before it is filled, since its parts may lead back to it."""
        items, labelled = map(self.unpack, parts), self._labelled
        made: Any
        if tag in COLLECTIONS or tag == "deque":
            made = labelled[label] = deque(maxlen=head) if tag == "deque" else COLLECTIONS[tag]()
            (made.update if tag == "set" else made.extend)(items)
        elif tag in MAPPINGS or tag == "defaultdict":
            made = MAPPINGS[tag]() if tag in MAPPINGS else defaultdict(next(items))
            labelled[label] = made
            for key in items:
                made[key] = next(items)
        elif tag == "objects":
            made = labelled[label] = np.empty(head, object)
            made.reshape(-1)[:] = np.fromiter(items, object, len(parts))
        else:
            made = self._value(tag, head, list(items))
        return made

    def _value(self, tag: str, head: Any, parts: list[Any]) -> Any:
        match tag:
            case "tuple" | "frozenset":
                return FROZEN_COLLECTIONS[tag](parts)
            case "array":
                return head.copy()
            case "scalar":
                return head[()]
            case "int":
                return int(head, 16)
            case "enum" if issubclass(self._types[head], Enum):
                return _member(self._types[head], parts[0])
            case "item":
                catalog = self._storage.catalogs.get(self._types[head])
                if catalog is None or parts[0] not in catalog:
                    raise Missing(parts[0])
                return catalog[parts[0]]
            case "view" if issubclass(self._types[head], Component):
                return stand_in(self._types[head], parts[0], self._storage)
            case "named":
                return self._types[head]
            case "generator":
                bits = _BIT_GENERATORS[parts[0]["bit_generator"]](0)
                bits.state = parts[0]
                return np.random.Generator(bits)
            case "random":
                stream = random.Random(0)
                stream.setstate(parts[0])
                return stream
            case "range":
                return range(*parts)
            case "path":
                return Path(head)
            case "handle":
                return Handle(self._ledger, head)
            case "pygame" if head in PYGAME_VALUES:
                import pygame

                return getattr(pygame, head)(*parts)
        raise ValueError(f"no value is packed as {tag!r} of {head!r}")

    def _record(self, label: str | None, kind: Any, parts: dict[str, Packed]) -> Any:
        declared = declared_fields(kind)
        if declared is None and not is_plain_class(kind):
            raise ValueError(f"{kind.__name__} is not plain data")
        built_whole = issubclass(kind, Component | Struct | tuple)
        if not built_whole:
            record = self._labelled[label] = kind.__new__(kind)
        values = {name: self.unpack(part) for name, part in parts.items()}
        attributes = values.pop(UNDECLARED, {})
        if declared is not None and declared.keys() != values.keys():
            refuse_unknown_fields(kind, values.keys() - declared.keys())
            values |= {name: default_of(kind, name) for name in declared if name not in values}
        if built_whole:
            record = kind(**values)
        for name, value in (attributes if built_whole else values | attributes).items():
            object.__setattr__(record, name, value)
        return record


def default_of(kind: type, name: str) -> Any:
    default = (declared_fields(kind) or {})[name]
    if default is None:
        raise ValueError(f"{kind.__name__}.{name} was not saved, and has no default")
    return default()


def refuse_unknown_fields(kind: type, unknown: set[str]) -> None:
    if unknown:
        raise ValueError(f"{kind.__name__} has no field {min(unknown)!r} any more")


def _member(kind: type[Enum], key: Any) -> Enum:
    by_name = isinstance(key, str) and key in kind.__members__
    return kind[key] if by_name else kind(key)
