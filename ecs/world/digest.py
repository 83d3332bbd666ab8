"""A hash of simulation state that does not depend on id values or on table layout."""

import dataclasses
import hashlib
import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from pathlib import PurePath
from types import MemberDescriptorType
from typing import Any

import msgspec
import numpy as np

from ecs._util.arrays import Array, Ids
from ecs._util.assets import ASSET_NAMES, PYGAME_VALUES, is_asset, pygame_base, pygame_bases
from ecs._util.presentation import is_presentation
from ecs._util.revisions import without_revision
from ecs._util.stored_names import stored_name
from ecs.world.component import Component, ComponentType, fields_of
from ecs.world.errors import StaleError
from ecs.world.fields import NO_ENTITY
from ecs.world.graph_digest import Vertex, graph_hash
from ecs.world.id_annotations import Layout, id_layouts, item_layout
from ecs.world.storage import Storage

# State is hashed as a tree until it passes one of these, and then as a graph. Replays hold the
# results, so none can change.
_DEEPEST = 100
_MOST_REPEATED = 2000  # values that are hashed again, because what holds them is shared
_MOST_REPEATED_WITH_CYCLES = 100
_BYTES_A_VALUE = 256  # of an array or a text, in that count
_LONGEST_DECIMAL = 14_000  # bits; Python refuses to spell out much more


@dataclasses.dataclass(frozen=True, slots=True)
class Hashing:
    """How objects are hashed."""

    opaque: tuple[type, ...] = ()
    """Objects of these count by their type alone. If there are any, so does what has no state."""
    always_tree: bool = False
    raw_floats: bool = False
    """Whether the signs of zeros and the bits of NaNs count, as they did in 0.1.0."""


_STRICT = Hashing()


def digest(
    storage: Storage,
    parents: Mapping[int, int],
    resources: Iterable[object],
    how: Hashing = _STRICT,
) -> str:
    living = storage.entity_index.living()
    holders: dict[type, Ids] = {}
    for kind in sorted(storage.kinds, key=stored_name):
        ids = living[storage.has(living, kind)]
        if not isinstance(kind, ComponentType):
            ids = ids[[not is_presentation(component) for component in storage.read(ids, kind)[0]]]
        if len(ids) and not is_presentation(kind):
            holders[kind] = ids
    simulated = np.unique(np.concatenate([living[:0], *holders.values()]))
    resources = sorted(resources, key=lambda resource: stored_name(type(resource)))

    def feed(hasher: _Hasher) -> None:
        hasher.entities([parents.get(entity, NO_ENTITY) for entity in simulated.tolist()])
        for kind, ids in holders.items():
            hasher.text(stored_name(kind))
            hasher.entities(ids)
            hasher.columns(storage, kind, storage.read(ids, kind))
        for resource in resources:
            if not is_presentation(resource):
                hasher.text(stored_name(type(resource)))
                hasher.value(resource)

    return _hashed(feed, simulated, how)


def digest_without_ids(value: object, how: Hashing = _STRICT) -> str:
    """Of one value, in which any entity is like any other."""
    return _hashed(lambda hasher: hasher.value(value), np.zeros(0, np.int64), how)


def _hashed(feed: Callable[["_Hasher"], None], simulated: Ids, how: Hashing) -> str:
    try:
        feed(tree := _TreeHasher(simulated, how))
    except _NoTreeError:
        feed(graph := _GraphHasher(simulated, how))
        return graph.finish().hex()
    return tree.hash.hexdigest()


class _NoTreeError(Exception):
    """Following every path would take too long, or too deep a stack."""


class _Hasher(ABC):
    """Knows what each kind of value consists of, and leaves the walk to its subclasses."""

    def __init__(self, simulated: Ids, how: Hashing) -> None:
        self.simulated = simulated
        self.how = how
        self.hash = hashlib.blake2b(digest_size=16)

    @abstractmethod
    def _visit(self, value: Any, ids: Layout) -> None:
        """Take in an object that holds others, or an array."""

    @abstractmethod
    def _unordered(self, items: Iterable[Any], ids: Layout) -> None: ...

    def text(self, text: str) -> None:
        self.hash.update(f"{len(text)}:{text}".encode(errors="surrogatepass"))

    def array(self, array: Array) -> None:
        self.text(f"{array.dtype}{array.shape}")
        self.hash.update((array if self.how.raw_floats else canonical(array)).tobytes())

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
                names = [
                    None,
                    *(without_revision(item.name) for item in storage.catalogs[field.kind]),
                ]
                self.text(repr([names[index] for index in array.tolist()]))
            else:
                self.array(array)

    def value(self, value: Any, ids: Layout = False) -> None:
        if is_presentation(value):
            return
        if ids is True and isinstance(value, int | np.integer):
            self.entities(value)
        elif isinstance(value, float | np.floating) and not value and not self.how.raw_floats:
            self.text("0.0")
        elif isinstance(value, np.generic):
            self.text(repr(value.item()))
        elif type(value) is int and value.bit_length() > _LONGEST_DECIMAL:
            self.text(hex(value))
        elif type(value) in (str, bytes) and len(value) > _BYTES_A_VALUE:
            self._visit(value, ids)  # so that it is read once, however many hold it
        elif value is None or isinstance(value, int | float | str | bytes | Enum | PurePath):
            self.text(repr(value))
        elif isinstance(value, self.how.opaque):
            self.text(stored_name(type(value)))
        elif (callable(value) or isinstance(value, Iterator)) and hasattr(value, "__qualname__"):
            self.text(stored_name(value) if isinstance(value, type) else value.__qualname__)
        else:
            self._visit(value, ids)

    def _contents(self, value: Any, ids: Layout) -> None:
        if isinstance(value, str | bytes):
            self.text(repr(value))
        elif isinstance(value, np.ndarray) and ids is True:
            self.entities(value)
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            self.array(value)
        elif isinstance(value, np.random.Generator):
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
        self.text(stored_name(kind))
        # The digests of 0.1.0 knew nothing of assets, or of subclasses of pygame's values.
        is_foreign = (pygame_bases(kind) or id(value) in ASSET_NAMES) and not self.how.raw_floats
        if is_foreign and is_asset(value):
            if pygame_base(kind, "AbstractGroup"):  # whose other attributes change as it is drawn
                self.value(value.sprites())
            return
        names = attribute_names(value)
        if names is None:
            self._builtin(value)
        elif is_foreign and pygame_base(kind, *PYGAME_VALUES):
            self.value(tuple(value))
        with suppress(StaleError):  # a component that has left its entity has no values
            for name in names or ():
                self.text(name)
                self.value(getattr(value, name, None), id_layouts(kind).get(name, False))

    def _builtin(self, value: Any) -> None:
        """By what would rebuild a value such as a `pygame.Vector2`."""
        try:
            state = value.__reduce_ex__(2)[1:3]
        except TypeError:
            if not self.how.opaque:
                name = type(value).__name__
                raise TypeError(
                    f"cannot digest a {name}; mark the type that holds it @presentation"
                ) from None
        else:
            self.value(state)

    def _ranks(self, ids: Any) -> Array:
        """An entity is known by how many simulated ones are older. None is -1, any other -2."""
        ranks = np.searchsorted(self.simulated, ids)
        is_known = np.searchsorted(self.simulated, ids, "right") > ranks
        return np.where(is_known, ranks, np.where(np.equal(ids, NO_ENTITY), -1, -2))


class _TreeHasher(_Hasher):
    """Follows every path, which is quickest while few objects are shared."""

    def __init__(self, simulated: Ids, how: Hashing) -> None:
        super().__init__(simulated, how)
        self._enclosing: dict[int, int] = {}  # the depth of each object being hashed, by `id`
        self._met: dict[int, object] = {}  # holding them keeps their `id`s from being used again
        self._repeated = 0
        self._most_repeated = _MOST_REPEATED

    def _visit(self, value: Any, ids: Layout) -> None:
        key, enclosing = id(value), self._enclosing
        is_cycle = key in enclosing
        if is_cycle:
            self._most_repeated = _MOST_REPEATED_WITH_CYCLES
        elif key in self._met:
            self._repeated += _weight(value)
        is_too_much = self._repeated > self._most_repeated or len(enclosing) >= _DEEPEST
        if is_too_much and not self.how.always_tree:
            raise _NoTreeError
        if is_cycle:
            self.text(f"^{enclosing[key]}")
            return
        self._met[key], enclosing[key] = value, len(enclosing)
        self._contents(value, ids)
        del enclosing[key]

    def _unordered(self, items: Iterable[Any], ids: Layout) -> None:
        whole, parts = self.hash, []
        for item in items:
            self.hash = hashlib.blake2b(digest_size=16)
            self.value(item, ids)
            parts.append(self.hash.hexdigest())
        self.hash = whole
        self.text("".join(sorted(parts)))


class _GraphHasher(_Hasher):
    """Makes a vertex of each object, once, and of each member of a set or a mapping."""

    def __init__(self, simulated: Ids, how: Hashing) -> None:
        super().__init__(simulated, how)
        self._places: dict[tuple[int, Layout], int] = {}
        self._waiting: list[tuple[Callable[[Any, Layout], None], Any, Layout]] = []
        self._children: list[int] = []
        self._ordered = True

    def finish(self) -> bytes:
        vertices = [Vertex(self.hash.digest(), self._children, self._ordered)]
        for take, value, ids in self._waiting:  # which grows meanwhile
            self.hash, self._children, self._ordered = hashlib.blake2b(digest_size=16), [], True
            take(value, ids)
            vertices.append(Vertex(self.hash.digest(), self._children, self._ordered))
        return graph_hash(vertices)

    def _visit(self, value: Any, ids: Layout) -> None:
        if (id(value), ids) not in self._places:
            self._waiting.append((self._contents, value, ids))
            self._places[id(value), ids] = len(self._waiting)
        self._children.append(self._places[id(value), ids])
        self.text("&")

    def _unordered(self, items: Iterable[Any], ids: Layout) -> None:
        self._ordered = False
        for item in items:
            self._waiting.append((self.value, item, ids))
            self._children.append(len(self._waiting))


def canonical(array: Array) -> Array:
    """With one kind of zero and one of NaN, since processors disagree on which kind they make."""
    if array.dtype.kind == "f":
        return np.where(array == array, array + 0.0, np.nan)
    if array.dtype.kind == "c":
        return canonical(np.stack([array.real, array.imag], axis=-1))
    return array


def _weight(value: Any) -> int:
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return 1 + value.nbytes // _BYTES_A_VALUE
    if isinstance(value, str | bytes):
        return len(value) // _BYTES_A_VALUE
    if isinstance(value, list | tuple | dict | set | frozenset | deque | np.ndarray):
        return len(value)
    return 625 if isinstance(value, random.Random) else 1 + len(getattr(value, "__dict__", ()))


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
    slots = slot_names(type(value))
    if slots is None and not hasattr(value, "__dict__"):
        return None
    return sorted({*(slots or ()), *getattr(value, "__dict__", ())})


def slot_names(kind: type) -> list[str] | None:
    """None if no base has `__slots__`. Read from the descriptors, which have mangled names."""
    slotted = [vars(base) for base in kind.__mro__ if "__slots__" in vars(base)]
    names = [name for base in slotted for name in base if type(base[name]) is MemberDescriptorType]
    return names if slotted else None
