"""Finds the items that a game keeps as constants, such as `ROCK = Image.load(...)`.

A new scene's catalogs do not have one until it is first used, and a save that refers to it must
get that very object, or `clip is RUN` would be false after loading.
"""

import gc
import sys
from collections import deque
from collections.abc import Collection, Iterator
from types import CellType, FunctionType, MappingProxyType, MethodType, SimpleNamespace
from typing import Any

from ecs.app import Scene
from ecs.snapshots.game_code import is_of_game
from ecs.stock.animation import Clip, SpriteSheet
from ecs.stock.sequence import Sequence
from ecs.stock.sequence.instruction import Instruction
from ecs.world import Component
from ecs.world.prefab import Prefab

_HOLDERS = (
    *(list, tuple, dict, set, frozenset, deque, MappingProxyType, SimpleNamespace),
    *(CellType, MethodType, Prefab, Component),
    *(SpriteSheet, Clip, Sequence, Instruction),
)


def find_constants(
    scene: Scene, packages: Collection[str], kinds: Collection[type]
) -> dict[tuple[type, str], Any]:
    """By type and name. A name that two different items have is left out."""
    found: dict[tuple[type, str], Any] = {}
    unclear = set()
    for value in _held_by_code(scene, packages):
        for kind in filter(kinds.__contains__, type(value).__mro__):
            if isinstance(name := getattr(value, "name", None), str):
                first = found.setdefault((kind, name), value)
                if first is not value and first != value:
                    unclear.add((kind, name))
    return {key: item for key, item in found.items() if key not in unclear}


def _held_by_code(scene: Scene, packages: Collection[str]) -> Iterator[Any]:
    """All that the game's modules and the scene's systems hold, short of any world."""
    own = {name: m for name, m in sys.modules.copy().items() if is_of_game(name, m, packages)}
    processors = [entry.processor for entry in scene.core.schedule.entries.values()]
    functions = [getattr(processor, "function", processor) for processor in processors]
    waiting: list[Any] = [*map(vars, own.values()), *functions, *scene.core.handlers.values()]
    seen = {id(vars(sys.modules["builtins"])), id(sys.modules)}
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        yield value
        kind = type(value)
        if kind is FunctionType:
            waiting += value.__closure__, value.__defaults__, value.__kwdefaults__
        elif issubclass(kind, type):
            waiting += vars(value).values() if value.__module__ in own else ()
        elif issubclass(kind, _HOLDERS) or (kind.__module__ in own and not issubclass(kind, Scene)):
            waiting += gc.get_referents(value)
