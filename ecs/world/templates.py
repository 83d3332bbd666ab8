"""Deep-copies object components for new entities, so that each has its own mutable state.

The copies still share catalog items, resources, other entities' components, and any service or
asset whose class is marked `@shared`.
"""

import copy
import copyreg
import gc
import random
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import partial
from pathlib import PurePath
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ecs._util.assets import ASSET_NAMES
from ecs._util.sharing import SHARED_TYPES
from ecs.world.component import LOOSE, Component, values_of
from ecs.world.storage import Storage

_ATOMS = frozenset([type(None), bool, int, float, str, bytes, complex, range, object])
_NEVER_COPIED = (
    *(type, Enum, PurePath, np.generic, ModuleType, FunctionType, BuiltinFunctionType, partial),
    Component,  # one that is on an entity
    *(np.random.Generator, random.Random),  # copies would all roll the same numbers
)


class Templates:
    """Works out once what the templates own and what they share, for any number of copies."""

    def __init__(
        self, templates: Sequence[Any], storage: Storage, resources: Mapping[type, Any]
    ) -> None:
        self._templates = templates
        self._storage = storage
        self._resources = resources
        self._shared: dict[int, Any] = {}  # by id, as the memo of `deepcopy` has them
        self._owned: dict[int, Any] = {id(each): each for each in templates}
        self._methods: list[MethodType] = []
        for each in filter(self._is_asset, templates):
            self._shared[id(each)] = self._owned.pop(id(each))
        self._flat = [
            each
            for each in templates
            if id(each) in self._owned and not self._owns_any(_parts(each) or ())
        ]
        for method in self._methods:  # one that is bound to a copied object is bound to its copy
            if id(method.__self__) not in self._owned:
                self._shared[id(method)] = method

    def copies(self) -> list[Any]:
        """A copy of each template. References between templates become ones between copies."""
        if len(self._flat) == len(self._templates):
            return list(map(copy.copy, self._templates))
        memo = self._shared | {id(each): copy.copy(each) for each in self._flat}
        return [copy.deepcopy(each, memo) for each in self._templates]

    def _owns_any(self, values: Iterable[Any]) -> bool:
        """Does not stop early, since it must record each shared value."""
        return sum(self._owns(value) for value in values if type(value) not in _ATOMS) > 0

    def _owns(self, value: Any) -> bool:
        """Whether each entity needs its own `value`. If not, it is recorded as shared."""
        if id(value) in self._owned or id(value) in self._shared:
            return id(value) in self._owned
        if isinstance(value, MethodType):
            self._methods.append(value)
            return True
        if isinstance(value, Component) and getattr(value, "_entity", LOOSE) == LOOSE:
            self._shared |= {id(each): each for each in values_of(value)}
            return True
        if not self._is_shared(value) and (parts := _parts(value)) is not None:
            self._owned[id(value)] = value
            if hasattr(value, "__deepcopy__") and not isinstance(value, np.ndarray):
                return True  # its class decides
            if self._owns_any(parts) or not _is_frozen(value):
                return True
            del self._owned[id(value)]
        self._shared[id(value)] = value
        return False

    def _is_shared(self, value: Any) -> bool:
        return (
            isinstance(value, _NEVER_COPIED)
            or id(value) in ASSET_NAMES
            or self._is_asset(value)
            or self._resources.get(type(value)) is value
            or self._is_on_an_entity(value)
        )

    def _is_asset(self, value: Any) -> bool:
        name, catalogs = getattr(value, "name", ""), self._storage.catalogs
        for kind in type(value).__mro__:
            if kind in SHARED_TYPES:
                return True
            if kind in catalogs and name in catalogs[kind] and catalogs[kind][name] is value:
                return True
        return False

    def _is_on_an_entity(self, value: Any) -> bool:
        storage, kind = self._storage, type(value)
        if kind not in storage.kinds or kind.__module__ == "builtins":
            return False
        ids = storage.entity_index.ids[storage.entity_index.ids > 0]
        (held,) = storage.read(ids[storage.has(ids, kind)], kind)
        return id(value) in map(id, held)


def _is_frozen(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return not value.flags.writeable
    kind = type(value)
    options = getattr(kind, "__dataclass_params__", None) or getattr(
        kind, "__struct_config__", None
    )
    return isinstance(value, tuple | frozenset) or bool(options and options.frozen)


def _parts(value: Any) -> Iterable[Any] | None:
    """What `deepcopy` would copy within `value`, or None if it cannot be copied."""
    if type(value) in (list, tuple, set, frozenset, dict):
        return gc.get_referents(value)
    if isinstance(value, np.ndarray):
        return value.flat if value.dtype.hasobject else ()
    try:
        reduce = copyreg.dispatch_table.get(type(value))
        recipe: Any = reduce(value) if reduce else value.__reduce_ex__(4)
    except TypeError:  # a surface, a file or a lock
        return None
    if isinstance(recipe, str):  # a global, by name
        return None
    arguments, state, items, pairs = (recipe + (None,) * 3)[1:5]
    parts = [*arguments, *(items or ()), *(part for pair in pairs or () for part in pair)]
    if type(state) is list and _is_frozen(value):  # a frozen dataclass's slots
        return [*parts, *state]
    for each in state if type(state) is tuple else [state]:
        parts += each.values() if type(each) is dict else [each]
    return parts
