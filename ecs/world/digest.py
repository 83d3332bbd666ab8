"""A hash of simulation state that does not depend on id values or on table layout."""

import dataclasses
import functools
import hashlib
from collections import deque
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, get_args, get_type_hints

import msgspec
import numpy as np

from ecs.arrays import ENTITY_MARK, Array, Ids
from ecs.world.component import Component, ComponentType, fields_of
from ecs.world.storage import Storage
from ecs.world.table import type_name


def is_presentation(thing: object) -> bool:
    """Asked of a type or of an instance; a type may leave it to each instance, as a property."""
    return getattr(thing, "__presentation__", False) is True


def digest(storage: Storage, parents: Mapping[int, int], resources: Iterable[object]) -> str:
    living = storage.directory.living()
    holders: dict[type, Ids] = {}
    for kind in sorted(storage.kinds, key=type_name):
        ids = living[storage.has(living, kind)]
        if not isinstance(kind, ComponentType):
            ids = ids[[not is_presentation(component) for component in storage.read(ids, kind)[0]]]
        if len(ids) and not is_presentation(kind):
            holders[kind] = ids
    hasher = _Hasher(np.unique(np.concatenate([living[:0], *holders.values()])))
    hasher.entities([parents.get(entity, 0) for entity in hasher.simulated.tolist()])
    for kind, ids in holders.items():
        hasher.text(kind.__qualname__)
        hasher.entities(ids)
        hasher.columns(storage, kind, storage.read(ids, kind))
    for resource in sorted(resources, key=lambda resource: type_name(type(resource))):
        hasher.value(resource)
    return hasher.hash.hexdigest()


class _Hasher:
    def __init__(self, simulated: Ids) -> None:
        self.simulated = simulated
        self.hash = hashlib.blake2b(digest_size=16)

    def text(self, text: str) -> None:
        self.hash.update(f"{len(text)}:{text}".encode(errors="surrogatepass"))

    def array(self, array: Array) -> None:
        self.text(f"{array.dtype}{array.shape}")
        self.hash.update(array.tobytes())

    def entities(self, ids: Any) -> None:
        self.array(self._ranks(ids))

    def columns(self, storage: Storage, kind: type, arrays: list[Array]) -> None:
        if not isinstance(kind, ComponentType):
            self.value(arrays[0].tolist())
            return
        for field, array in zip(fields_of(kind), arrays, strict=True):
            if field.is_entity:
                self.entities(array)
            elif field.is_ref:
                names = ["", *(item.name for item in storage.catalogs[field.kind])]
                self.text(repr([names[index] for index in array.tolist()]))
            else:
                self.array(array)

    def value(self, value: Any, holds_ids: bool = False) -> None:
        if holds_ids and isinstance(value, int | np.integer | np.ndarray):
            self.entities(value)
        elif isinstance(value, np.generic):
            self.value(value.item())
        elif value is None or isinstance(value, int | float | str | bytes | Enum):
            self.text(repr(value))
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            self.array(value)
        elif isinstance(value, np.random.Generator):
            self.value(value.bit_generator.state)
        elif isinstance(value, Mapping):
            self._unordered(value.items(), holds_ids)
        elif isinstance(value, set | frozenset):
            self._unordered(value, holds_ids)
        elif isinstance(value, list | tuple | deque | np.ndarray):
            self.text(f"[{len(value)}")
            for item in value:
                self.value(item, holds_ids)
        elif isinstance(value, type) or hasattr(value, "__qualname__"):
            self.text(value.__qualname__)
        elif not is_presentation(value):
            self._object(value)

    def _object(self, value: Any) -> None:
        kind: Any = type(value)
        self.text(kind.__qualname__)
        for name in _attribute_names(value):
            self.text(name)
            self.value(getattr(value, name, None), name in _entity_attributes(kind))

    def _unordered(self, items: Iterable[Any], holds_ids: bool) -> None:
        parts = []
        for item in items:
            part = _Hasher(self.simulated)
            part.value(item, holds_ids)
            parts.append(part.hash.hexdigest())
        self.text("".join(sorted(parts)))

    def _ranks(self, ids: Any) -> Array:
        """An entity is known by how many simulated ones are older; any other id is -1."""
        ranks = np.searchsorted(self.simulated, ids)
        return np.where(np.isin(ids, self.simulated), ranks, -1)


def _attribute_names(value: Any) -> Iterable[str]:
    if isinstance(value, Component):
        return value.__match_args__
    if isinstance(value, msgspec.Struct):
        return value.__struct_fields__
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.compare]
    slots = [name for base in type(value).__mro__ for name in vars(base).get("__slots__", ())]
    if not slots and not hasattr(value, "__dict__"):
        raise TypeError(
            f"cannot digest a {type(value).__name__}; mark the type that holds it @presentation"
        )
    return sorted({*slots, *getattr(value, "__dict__", ())} - {"__dict__", "__weakref__"})


@functools.cache
def _entity_attributes(kind: type) -> frozenset[str]:
    if isinstance(kind, ComponentType):
        return frozenset(field.name for field in fields_of(kind) if field.is_entity)
    hints = get_type_hints(kind, include_extras=True)
    return frozenset(name for name, hint in hints.items() if _mentions_entity(hint))


def _mentions_entity(hint: Any) -> bool:
    return any(part == ENTITY_MARK or _mentions_entity(part) for part in get_args(hint))
