"""The classes and functions that a save may name. A save never makes anything be imported."""

import sys
from collections import Counter, deque
from collections.abc import Iterable
from enum import Enum
from typing import Any

from ecs.scene import Scene
from ecs.snapshots.records import declared_fields
from ecs.snapshots.unpacking import Missing
from ecs.world.table import type_name

_BUILT_IN = (bool, int, float, str, bytes, list, tuple, dict, set, frozenset, deque, Counter)


class Names(dict[str, Any]):
    """Data classes are found in any loaded module, and the rest only in the game's own code.

    That is the engine, the scene's mods, the packages that its systems come from, and `listed`.
    `lost` gathers the names that are gone from a loaded package, and so not with a mod that is off.
    """

    def __init__(self, scene: Scene, listed: Iterable[Any]) -> None:
        known = (*_BUILT_IN, *listed)
        super().__init__(zip(map(type_name, known), known, strict=True))
        self.lost: set[str] = set()
        self._mods = scene._installed.packages
        processors = (entry.processor for entry in scene._schedule.entries.values())
        sources = (getattr(processor, "function", processor) for processor in processors)
        self._own = {"ecs", "mods", *(each.__module__.partition(".")[0] for each in sources)}

    def __missing__(self, name: str) -> Any:
        found, package = self._look_up(name.split(".")), name.partition(".")[0]
        # Comparing names refuses what a module has merely imported.
        is_there = hasattr(found, "__qualname__") and type_name(found) == name
        if is_there and (_is_data_class(found) or package in self._own):
            return self.setdefault(name, found)
        if package != "mods" and package in sys.modules:
            self.lost.add(name)
        raise Missing(name)

    def find(self, name: str) -> Any:
        """None if this scene has nothing of that name."""
        try:
            return self[name]
        except Missing:
            return None

    def _look_up(self, parts: list[str]) -> Any:
        if parts[0] == "mods" and parts[1:] and parts[1] in self._mods:
            parts = [self._mods[parts[1]], *parts[2:]]
        for split in reversed(range(1, len(parts))):
            found: Any = sys.modules.get(".".join(parts[:split]))
            if found is not None:
                for part in parts[split:]:
                    found = getattr(found, "__dict__", {}).get(part)
                return found
        return None


def _is_data_class(found: Any) -> bool:
    kind: type = found
    return isinstance(found, type) and (declared_fields(kind) is not None or issubclass(kind, Enum))
