"""A hash of simulation state that does not depend on id values or on table layout."""

import dataclasses
import hashlib
import random
from collections import deque
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import PurePath
from types import MemberDescriptorType
from typing import Any

import msgspec
import numpy as np

from ecs.arrays import Array, Ids
from ecs.world.component import Component, ComponentType, fields_of
from ecs.world.fields import NO_ENTITY
from ecs.world.id_layout import Layout, id_layouts, item_layout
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
    hasher = _Hasher(np.unique(np.concatenate([living[:0], *holders.values()])), {})
    hasher.entities([parents.get(entity, NO_ENTITY) for entity in hasher.simulated.tolist()])
    for kind, ids in holders.items():
        hasher.text(type_name(kind))
        hasher.entities(ids)
        hasher.columns(storage, kind, storage.read(ids, kind))
    for resource in sorted(resources, key=lambda resource: type_name(type(resource))):
        if not is_presentation(resource):
            hasher.text(type_name(type(resource)))
            hasher.value(resource)
    return hasher.hash.hexdigest()


def digest_without_ids(value: object) -> str:
    """Of one value, in which any entity is like any other."""
    hasher = _Hasher(np.zeros(0, np.int64), {})
    hasher.value(value)
    return hasher.hash.hexdigest()


class _Hasher:
    def __init__(self, simulated: Ids, enclosing: dict[int, int]) -> None:
        self.simulated = simulated
        self.enclosing = enclosing  # the depth of each object being hashed, by `id`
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
                names = [None, *(item.name for item in storage.catalogs[field.kind])]
                self.text(repr([names[index] for index in array.tolist()]))
            else:
                self.array(array)

    def value(self, value: Any, ids: Layout = False) -> None:
        if is_presentation(value):
            return
        if ids is True and isinstance(value, int | np.integer | np.ndarray):
            self.entities(value)
        elif isinstance(value, np.generic):
            self.text(repr(value.item()))
        elif value is None or isinstance(value, int | float | str | bytes | Enum | PurePath):
            self.text(repr(value))
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            self.array(value)
        elif hasattr(value, "__qualname__"):
            self.text(type_name(value) if isinstance(value, type) else value.__qualname__)
        elif id(value) in self.enclosing:
            self.text(f"^{self.enclosing[id(value)]}")
        else:
            self.enclosing[id(value)] = len(self.enclosing)
            self._contents(value, ids)
            del self.enclosing[id(value)]

    def _contents(self, value: Any, ids: Layout) -> None:
        if isinstance(value, np.random.Generator):
            self.value(value.bit_generator.state)
        elif isinstance(value, random.Random):
            self.value(value.getstate())
        elif isinstance(value, Mapping):
            # Padded, since `Counter[Entity]` says nothing of its values.
            self._unordered(value.items(), (*ids, False)[:2] if isinstance(ids, tuple) else ids)
        elif isinstance(value, set | frozenset):
            self._unordered(value, item_layout(ids, 0))
        elif isinstance(value, list | tuple | deque | np.ndarray) and not _is_named_tuple(value):
            self.text(f"[{len(value)}")
            for position, item in enumerate(value):
                self.value(item, item_layout(ids, position))
        else:
            self._object(value)

    def _object(self, value: Any) -> None:
        kind: Any = type(value)
        self.text(type_name(kind))
        names = attribute_names(value)
        if names is None:
            self.value(_state_of_builtin(value))
        for name in names or ():
            self.text(name)
            self.value(getattr(value, name, None), id_layouts(kind).get(name, False))

    def _unordered(self, items: Iterable[Any], ids: Layout) -> None:
        parts = []
        for item in items:
            part = _Hasher(self.simulated, self.enclosing)
            part.value(item, ids)
            parts.append(part.hash.hexdigest())
        self.text("".join(sorted(parts)))

    def _ranks(self, ids: Any) -> Array:
        """An entity is known by how many simulated ones are older. None is -1, any other -2."""
        ranks = np.searchsorted(self.simulated, ids)
        unknown = np.where(np.equal(ids, NO_ENTITY), -1, -2)
        return np.where(np.isin(ids, self.simulated), ranks, unknown)


def _is_named_tuple(value: object) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def attribute_names(value: Any) -> Iterable[str] | None:
    """None for an object whose state is not in attributes."""
    if isinstance(value, Component) or _is_named_tuple(value):
        return tuple(value.__match_args__)
    if isinstance(value, msgspec.Struct):
        return value.__struct_fields__
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.compare]
    slotted = [vars(base) for base in type(value).__mro__ if "__slots__" in vars(base)]
    if not slotted and not hasattr(value, "__dict__"):
        return None
    # Read from the descriptors, which have a private slot's mangled name.
    slots = [name for base in slotted for name in base if type(base[name]) is MemberDescriptorType]
    return sorted({*slots, *getattr(value, "__dict__", ())})


def _state_of_builtin(value: Any) -> Any:
    """What would rebuild a value such as a `pygame.Vector2`."""
    try:
        return value.__reduce_ex__(2)[1:3]
    except TypeError:
        raise TypeError(
            f"cannot digest a {type(value).__name__}; mark the type that holds it @presentation"
        ) from None
