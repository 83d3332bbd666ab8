"""The objects that an esper game's own code holds, and where it holds them."""

import functools
import inspect
import math
import random
import sys
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice
from types import FrameType, MethodType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ecs._util.assets import ASSET_NAMES, PYGAME_VALUES, pygame_base, pygame_bases
from ecs._util.stored_names import stored_name
from ecs.app import EsperGame, Scene
from ecs.snapshots.esper_state import has_state, object_components
from ecs.snapshots.game_code import is_class_of_game, is_of_game, packages_of
from ecs.snapshots.records import attributes_of, state_of
from ecs.world.component import Component

_LONGEST_PATH = 3  # names, as in `game.level.tiles`
_MOST_ITEMS = 200  # that are looked into, of one table
_MOST_VALUES = 30_000  # of all tables
_VALUES = set, bytearray, np.ndarray, random.Random, np.random.Generator
_SEQUENCES: tuple[Any, ...] = list, tuple, deque
_UNCHANGING = {bool, int, float, str, bytes, tuple}

BORROWED = "@"  # comes before the name of a parameter, or of a drawing processor's attribute


class _Scope(NamedTuple):
    label: str
    variables: Mapping[str, Any]
    borrowed: Collection[str] = ()


class Holdings:
    """What the game's modules, running functions and drawing processors hold. Keys are `id`s."""

    def __init__(self, scene: Scene) -> None:
        self.variables: dict[str, Any] = {}
        """By path, such as `main.game.level`."""
        self.constants: dict[str, Any] = {}
        """By path, what is in an UPPER_CASE variable, and what such dicts hold by name."""
        self.paths: dict[int, list[str]] = {}
        """Of the variables that hold each object."""
        self.entities = {id(each): entity for entity, _, each in object_components(scene)}
        """Of each component."""
        self._scene, self._packages = scene, packages_of(scene)
        is_own = functools.partial(is_class_of_game, packages=self._packages)
        self.is_own: Callable[[type], bool] = functools.cache(is_own)
        matters = functools.partial(_may_hold_state, packages=self._packages)
        self._matters: Callable[[type], bool] = functools.cache(matters)

        systems = (entry.processor for entry in scene.core.schedule.entries.values())
        own_systems = (each for each in systems if self.is_own(type(each)))
        processors = [*scene.world.core.context.processors, *own_systems]
        self._processors = set(map(id, processors))
        self._given = [held for each in processors for _, held in self._attributes(each)]
        self._given += scene.world.core.resources.values()
        for scope in *self._modules(), *self._running_functions(), *self._stateless(processors):
            self._note_scope(scope)
        held = *self._given, *self.variables.values(), *self.constants.values()
        self.objects = self._reach(held, self._contents)
        """All of those, and what they lead to, as far as it is quick to look."""
        self.counts = Counter(map(type, self.objects.values()))

    def is_game_object(self, value: Any) -> bool:
        """Whether it is the one that sets the game up, and so will be there before any load."""
        if id(value) in ASSET_NAMES:
            return True
        if not (self.is_alone(value) and _runs_the_game(value)):
            return False
        return id(value) in self.paths or any(value is each for each in self._given)

    def is_alone(self, value: Any) -> bool:
        """Whether it is of one of the game's classes, and the only such object."""
        kind: type = type(value)
        is_only = id(value) in self.objects and self.counts[kind] == 1
        return is_only and self.is_own(kind) and id(value) not in self.entities

    def is_table(self, value: Any) -> bool:
        """Such as of settings. A vector, a sprite or a component is more likely to be state."""
        kind: type = type(value)
        if id(value) in self.entities or id(value) in ASSET_NAMES or pygame_bases(kind):
            return False
        return issubclass(kind, dict | list | set | SimpleNamespace) or self.is_own(kind)

    def in_play(self) -> dict[int, Any]:
        """All that the processors, components and resources lead to."""
        components = (each for _, _, each in object_components(self._scene))
        contents = functools.partial(self._contents, most=None)
        return self._reach([*self._given, *components], contents, math.inf)

    def in_constants(self, among: Collection[int]) -> set[int]:
        """Those of `among` that are a constant, or a part of one."""
        reached = self._parts(self.constants.values(), short_of=self._is_state)
        parts = _items_among(among, reached.values()) | (reached.keys() & among)
        return parts - {key for key, each in reached.items() if self._is_state(each)}

    def in_tables(self, among: Collection[int]) -> set[int]:
        """Those of `among` that are an item of a table, or a part of one.

        The only object of its class counts only in a table that is not `among` them.
        """
        tables = self.objects.values()
        cached = _items_among(among, (each for each in tables if id(each) not in among))

        def is_shared(value: Any) -> bool:
            return self.is_alone(value) and id(value) not in cached

        items = (item for table in tables for item in list(islice(_items(table), _MOST_ITEMS)))
        reached = self._parts(islice(items, _MOST_VALUES), short_of=is_shared)
        found = _items_among(among, (each for each in tables if id(each) in among))
        found |= cached | (reached.keys() & among)
        return found - {id(each) for each in tables if is_shared(each)}

    def _parts(self, owners: Iterable[Any], short_of: Callable[[Any], bool]) -> dict[int, Any]:
        """A level may point back at the game, which is no part of it."""
        return self._reach(owners, lambda each: [] if short_of(each) else self._contents(each))

    def _is_state(self, value: Any) -> bool:
        """Whether it is state even if its variable is UPPER_CASE."""
        kind: type = type(value)
        return self.is_own(kind) and (id(value) in ASSET_NAMES or _runs_the_game(value))

    def _note_scope(self, scope: _Scope) -> None:
        for name, held in self._followed(scope.variables):
            if name.isupper() and not self._is_state(held):
                self._note_constant(f"{scope.label}.{name}", held)
            elif name in scope.borrowed:
                self._note_variable(f"{scope.label}.{BORROWED}{name}", held)
            else:
                self._note_variable(f"{scope.label}.{name}", held)

    def _note_constant(self, path: str, value: Any, length: int = 1) -> None:
        self.constants[path] = value
        is_small_dict = issubclass(type(value), dict) and dict.__len__(value) <= _MOST_ITEMS
        if is_small_dict and length < _LONGEST_PATH and len(self.constants) < _MOST_VALUES:
            for key, held in dict.items(value):
                if type(key) is str and self._is_followed(held) and not self._is_state(held):
                    self._note_constant(f"{path}[{key!r}]", held, length + 1)

    def _note_variable(self, path: str, value: Any, length: int = 1) -> None:
        self.variables.setdefault(path, value)
        self.paths.setdefault(id(value), []).append(path)
        if length < _LONGEST_PATH and id(value) not in self.entities:
            for name, held in self._attributes(value):
                self._note_variable(f"{path}.{name}", held, length + 1)

    def _reach(
        self, roots: Iterable[Any], contents: Callable[[Any], list[Any]], most: float = _MOST_VALUES
    ) -> dict[int, Any]:
        """The nearest come first."""
        reached: dict[int, Any] = {}
        waiting = deque(roots)
        while waiting:
            if id(value := waiting.popleft()) not in reached and self._is_followed(value):
                reached[id(value)] = value
                if most > 0:
                    waiting += (more := contents(value))
                    most -= len(more)
        return reached

    def _contents(self, value: Any, most: int | None = _MOST_ITEMS) -> list[Any]:
        return [*(held for _, held in self._attributes(value)), *islice(_items(value), most)]

    def _attributes(self, value: Any) -> Iterable[tuple[str, Any]]:
        kind: type = type(value)
        if not (kind is SimpleNamespace or self.is_own(kind)):
            return ()
        return self._followed(state_of(value) if issubclass(kind, tuple) else attributes_of(value))

    def _followed(self, scope: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        for name, held in scope.items():
            value = held.__self__ if type(held) is MethodType else held
            if self._is_followed(value) and type(name) is str and not name.startswith("__"):
                yield name, value

    def _is_followed(self, value: Any) -> bool:
        return self._matters(type(value)) and id(value) not in self._processors

    def _modules(self) -> Iterator[_Scope]:
        for name, module in sys.modules.copy().items():
            if is_of_game(name, module, self._packages):
                yield _Scope(name, variables := vars(module).copy())
                for held in variables.values():
                    if issubclass(type(held), type) and held.__module__ == name:
                        yield _Scope(stored_name(held), vars(held))

    def _running_functions(self) -> Iterator[_Scope]:
        """Without these, a table of levels that is local to `main` could be written over."""
        frame = inspect.currentframe()
        while frame := frame and frame.f_back:
            name, code = frame.f_globals.get("__name__", ""), frame.f_code
            is_function = code.co_flags & inspect.CO_OPTIMIZED
            if is_function and is_of_game(name, sys.modules.get(name), self._packages):
                parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
                yield _Scope(f"{name}.{code.co_qualname}()", _locals_of(frame), parameters)

    def _stateless(self, processors: list[Any]) -> Iterator[_Scope]:
        esper, seen = set(map(id, self._scene.world.core.context.processors)), Counter[type]()
        for each in processors:
            if not (id(each) in esper and has_state(self._scene, type(each))):
                seen[type(each)] += 1
                label, held = f"<{stored_name(type(each))} {seen[type(each)]}>", attributes_of(each)
                yield _Scope(label, held, held.keys())


def _may_hold_state(kind: type, packages: set[str]) -> bool:
    """Whether it is or may hold something that a load could refill."""
    if issubclass(kind, (dict, SimpleNamespace, *_SEQUENCES, *_VALUES)):
        return True
    if pygame_base(kind, *PYGAME_VALUES):
        return True
    is_apart = issubclass(kind, type | Enum | Component | Scene)
    return not is_apart and is_class_of_game(kind, packages)


def _items(value: Any) -> Iterable[Any]:
    """By the methods of the type that it extends. pygame's key states refuse `iter`."""
    kind: type = type(value)
    if issubclass(kind, dict):
        return dict.values(value)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return ()
    return next((base.__iter__(value) for base in _SEQUENCES if issubclass(kind, base)), ())


def _items_among(among: Collection[int], tables: Iterable[Any]) -> set[int]:
    """Of all their items. A long table of numbers or tuples is passed over."""
    found = set[int]()
    for table in tables:
        if not set(map(type, islice(_items(table), _MOST_ITEMS))) <= _UNCHANGING:
            found.update(filter(among.__contains__, map(id, _items(table))))
    return found


def _locals_of(frame: FrameType) -> dict[str, Any]:
    """Before Python 3.13 the frame keeps the dict, which would keep dead components alive.

    It cannot be emptied if the program holds it too, or if a tracer will copy it to the variables.
    """
    shown = frame.f_locals
    variables = dict(shown)
    is_unshared = type(shown) is dict and sys.getrefcount(shown) == 3  # the frame, here, the call
    if is_unshared and not (frame.f_trace or sys.gettrace() or sys.getprofile()):
        shown.clear()
    return variables


def keeps_time(value: Any) -> bool:
    """Only a game's main object does, while each of its levels may hold the window."""
    held = state_of(value).values()
    return any(isinstance(each, EsperGame) or pygame_base(type(each), "Clock") for each in held)


def _runs_the_game(value: Any) -> bool:
    return keeps_time(value) or any(map(_is_window, state_of(value).values()))


def _is_window(value: object) -> bool:
    if pygame_base(type(value), "Surface"):
        return value is sys.modules["pygame"].display.get_surface()
    return bool(pygame_base(type(value), "Window"))
