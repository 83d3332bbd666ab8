"""The classes and functions that a save may name. A save never makes anything be imported."""

import sys
from collections import Counter, deque
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

from ecs._util.stored_names import DECLARED, MODS_PACKAGE, stored_name
from ecs.app import Scene
from ecs.snapshots.game_code import is_class_of_game, is_esper_game, packages_of
from ecs.snapshots.records import declared_fields

MAIN = "__main__"
_SPRITES = "pygame.sprite"

_BUILT_IN = (bool, int, float, str, bytes, list, tuple, dict, set, frozenset, deque, Counter)


class MissingError(LookupError):
    """A class or a definition that this scene does not have. The argument is its name."""


class Names(dict[str, Any]):
    """Data classes are found in any loaded module, and the rest only in the game's own code.

    That is the engine, the scene's mods, the packages that its systems come from, and `listed`.
    For a function, or in an esper game, it is every module that is no library's, since a script's
    functions and an esper game's classes may be far from any system.
    `saved_main` is the module that ran as `__main__` when the save was written.
    """

    def __init__(self, scene: Scene, listed: Iterable[Any], saved_main: str = "") -> None:
        known = (*_BUILT_IN, SimpleNamespace, *listed)
        super().__init__(zip(map(stored_name, known), known, strict=True))
        self.own = {"ecs", "mods", *packages_of(scene)}
        self._listed = set(known)
        self._is_esper_game = is_esper_game(scene)
        self._mods = scene.core.setup.packages
        self._saved_main = saved_main
        self._in_use = {*scene.world.core.storage.kinds, *scene.world.core.resources}

    def __missing__(self, name: str) -> Any:
        found = [each for each in map(self._named, self._spellings(name)) if each is not None]
        if not found:
            raise MissingError(name)
        # A script that is also imported has each of its classes twice.
        return self.setdefault(name, max(found, key=self._is_in_use))

    def find(self, name: str) -> Any:
        """None if this scene has nothing of that name."""
        try:
            return self[name]
        except MissingError:
            return None

    def has(self, named: Any) -> bool:
        name = stored_name(named)
        return self.get(name) is named or self._named(name) is named

    def is_of_game(self, kind: type) -> bool:
        module = kind.__module__
        is_own = is_class_of_game(kind, self.own)
        return (
            is_own or module == _SPRITES or kind in self._listed or module.startswith(MODS_PACKAGE)
        )

    def _may_name(self, found: Any, path: str) -> bool:
        if _is_data_class(found) or path.partition(".")[0] in self.own:
            return True
        if isinstance(found, type) and found.__module__ == _SPRITES:
            return True
        return (self._is_esper_game or type(found) is FunctionType) and self.is_of_game(found)

    def _spellings(self, name: str) -> list[str]:
        """A module is `__main__` when it is run, and has its own name when it is imported."""
        main = main_module()
        if self._saved_main and self._saved_main != main and name.startswith(f"{MAIN}."):
            return [self._saved_main + name.removeprefix(MAIN), name]
        if main and main != self._saved_main and name.startswith(f"{main}."):
            return [MAIN + name.removeprefix(main), name]
        return [name]

    def _is_in_use(self, found: Any) -> bool:
        return found in self._in_use or found.__module__.partition(".")[0] in self.own

    def _named(self, name: str) -> Any:
        if name in self:
            return self[name]
        for path in *reversed(DECLARED.get(name, {})), name:
            found = self._look_up(path.split("."))
            # Comparing names refuses what a module has merely imported.
            is_there = hasattr(found, "__qualname__") and stored_name(found) == name
            if is_there and self._may_name(found, path):
                return found
        return None

    def _look_up(self, parts: list[str]) -> Any:
        if parts[0] == "mods" and parts[1:] and parts[1] in self._mods:
            parts = [self._mods[parts[1]], *parts[2:]]
        for split in reversed(range(1, min(len(parts), 32))):
            found: Any = sys.modules.get(".".join(parts[:split]))
            if found is not None:
                for part in parts[split:]:
                    found = getattr(found, "__dict__", {}).get(part)
                return found
        return None


def main_module() -> str:
    """The name by which the running script could be imported."""
    main = vars(sys.modules[MAIN])
    return str(
        main["__spec__"].name if main.get("__spec__") else Path(main.get("__file__", "")).stem
    )


def _is_data_class(found: Any) -> bool:
    kind: type = found
    return isinstance(found, type) and (declared_fields(kind) is not None or issubclass(kind, Enum))
