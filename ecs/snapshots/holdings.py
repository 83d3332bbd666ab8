"""The objects that an esper game's own code holds, and where it holds them."""

import functools
import inspect
import random
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from types import FrameType, MethodType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ecs._util.assets import ASSET_NAMES, PYGAME_VALUES, is_asset, pygame_base
from ecs._util.stored_names import stored_name
from ecs.app import EsperGame, Scene
from ecs.snapshots.esper_state import has_state, object_components
from ecs.snapshots.game_code import is_class_of_game, is_of_game, packages_of
from ecs.snapshots.records import attributes_of, is_changeable, state_of
from ecs.world.component import Component

_DEEPEST = 5  # attributes and items that are followed from a variable
_VALUES = set, bytearray, np.ndarray, random.Random, np.random.Generator
_SEQUENCES: tuple[Any, ...] = list, tuple, deque
_KEYS = str, int, Enum


class Place(NamedTuple):
    """Such as `main.game.level`. A constant or an item `is_fixed`, and a variable is not."""

    path: str
    is_fixed: bool


class Holdings:
    """What the game's modules, running functions, processors, systems and resources lead to.

    `places` has those that are held outside the scene's state, where no restore can swap them.
    """

    def __init__(self, scene: Scene) -> None:
        self.objects: dict[int, Any] = {}
        self.places: dict[int, list[Place]] = {}
        self.entities = {id(each): entity for entity, _, each in object_components(scene)}
        """By the `id` of each component. The others go by `id` too."""
        self._packages = packages_of(scene)
        is_own = functools.partial(is_class_of_game, packages=self._packages)
        self.is_own: Callable[[type], bool] = functools.cache(is_own)
        matters = functools.partial(_may_hold_state, packages=self._packages)
        self._matters: Callable[[type], bool] = functools.cache(matters)
        systems = (entry.processor for entry in scene.core.schedule.entries.values())
        processors = scene.world.core.context.processors
        everyone = [*processors, *(each for each in systems if self.is_own(type(each)))]
        self._processors = set(map(id, everyone))
        self._given = {id(held) for each in everyone for held in attributes_of(each).values()}
        stateful = {id(each): each for each in processors if has_state(scene, type(each))}
        attributes = (held for each in stateful.values() for held in attributes_of(each).values())
        self._walk_state([*attributes, *scene.world.core.resources.values()])
        labels = [(f"<{stored_name(type(each))}>", each) for each in everyone]
        outside = [(label, attributes_of(e)) for label, e in labels if id(e) not in stateful]
        self._walk_variables([*self._modules(), *self._running_functions(), *outside])
        self.counts = Counter(map(type, self.objects.values()))

    def is_game_object(self, value: Any) -> bool:
        """Whether it is the one that sets the game up, and so will be there before any load."""
        if id(value) in ASSET_NAMES:
            return True
        is_held = id(value) in self.places or id(value) in self._given
        if not is_held or self.counts[type(value)] != 1 or id(value) in self.entities:
            return False
        return any(map(_runs_a_game, state_of(value).values()))

    def _walk_state(self, waiting: list[Any]) -> None:
        for value in waiting:  # which grows meanwhile
            if self._is_followed(value) and id(value) not in self.objects:
                self.objects[id(value)] = value
                waiting += (held for _, held in self._contents(value))

    def _walk_variables(self, scopes: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
        places = defaultdict[int, list[Place]](list)
        waiting = deque((label, _variables(scope), 1) for label, scope in scopes)
        while waiting:
            holder, contents, depth = waiting.popleft()
            for key, held in contents:
                value = held.__self__ if type(held) is MethodType else held
                if not self._is_followed(value):
                    continue
                path, is_constant = holder + key, key[0] == "." and key.isupper()
                entity = None if is_constant else self.entities.get(id(value))
                whose = "" if entity is None else f" of {entity}"
                places[id(value)].append(Place(path + whose, is_constant or key[0] == "["))
                if id(value) not in self.objects:
                    self.objects[id(value)] = value
                    if depth < _DEEPEST and entity is None:
                        waiting.append((path, self._contents(value), depth + 1))
        self.places = dict(places)

    def _is_followed(self, value: Any) -> bool:
        return self._matters(type(value)) and id(value) not in self._processors

    def _contents(self, value: Any) -> Iterator[tuple[str, Any]]:
        kind: type = type(value)
        if issubclass(kind, dict):
            for at, (key, held) in enumerate(dict.items(value)):
                yield f"[{key!r}]" if issubclass(type(key), _KEYS) else f"[#{at}]", held
        for base in (each for each in _SEQUENCES if issubclass(kind, each)):
            for at, held in enumerate(base.__iter__(value)):  # pygame's key states refuse `iter`
                if type(held) not in (int, float, str):  # a grid has too many to name
                    yield f"[{at}]", held
        if kind is SimpleNamespace or self.is_own(kind):
            yield from _variables(attributes_of(value))

    def _modules(self) -> Iterator[tuple[str, Mapping[str, Any]]]:
        for name, module in sys.modules.copy().items():
            if is_of_game(name, module, self._packages):
                yield name, (variables := vars(module).copy())
                for held in variables.values():
                    if issubclass(type(held), type) and held.__module__ == name:
                        yield stored_name(held), vars(held)

    def _running_functions(self) -> Iterator[tuple[str, Mapping[str, Any]]]:
        frame = inspect.currentframe()
        while frame := frame and frame.f_back:
            name, code = frame.f_globals.get("__name__", ""), frame.f_code
            is_function = code.co_flags & inspect.CO_OPTIMIZED
            if is_function and is_of_game(name, sys.modules.get(name), self._packages):
                yield f"{name}.{code.co_qualname}()", _locals_of(frame)


def is_refillable(value: Any) -> bool:
    """A named list or the like is a constant, and so is what is frozen."""
    kind: type = type(value)
    if is_changeable(kind):
        return True
    return not is_asset(value) and (kind.__hash__ is None or issubclass(kind, _VALUES))


def _may_hold_state(kind: type, packages: set[str]) -> bool:
    """Whether it is or may hold something that a load could refill."""
    if issubclass(kind, (dict, SimpleNamespace, *_SEQUENCES, *_VALUES)):
        return True
    if pygame_base(kind, *PYGAME_VALUES):
        return True
    is_apart = issubclass(kind, type | Enum | Component | Scene)
    return not is_apart and is_class_of_game(kind, packages)


def _variables(scope: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    return ((f".{name}", held) for name, held in scope.items() if str(name)[:2] != "__")


def _locals_of(frame: FrameType) -> dict[str, Any]:
    variables = dict(shown := frame.f_locals)
    if type(shown) is dict:  # before Python 3.13 the frame keeps it, and so keeps the dead alive
        shown.clear()
    return variables


def _runs_a_game(value: object) -> bool:
    if isinstance(value, EsperGame) or pygame_base(type(value), "Clock", "Window"):
        return True
    is_surface = pygame_base(type(value), "Surface")
    return bool(is_surface) and value is sys.modules["pygame"].display.get_surface()
