"""The names under which classes and functions go into saves, replays and digests."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# Mods are imported under a package whose name goes on with a hash of where they are installed.
MODS_PACKAGE = "_ecs_mods_"

DECLARED = defaultdict[str, dict[str, None]](dict)
"""For each stable name, the paths that have declared it: one, or one for each version of a mod."""


def stored_as(name: str) -> Callable[[T], T]:
    """Give a class or a function a stable name in saves, replays and digests.

    It can then be moved or renamed with no migration. In a mod, `mods.ID.` goes before the name.

    Example:
        ```python
        from ecs import Component, stored_as


        @stored_as("dodger.Health")
        class Health(Component):
            points: int = 3
        ```
    """
    if not isinstance(name, str) or not name:
        raise TypeError(f'stored_as takes a name, as in @stored_as("game.Health"), not {name!r}')

    def decorate(named: Any) -> Any:
        path = code_path(named)
        mod = "mods." + path.split(".")[1] + "." if path.startswith("mods.") else ""
        full = name if name.startswith(mod) else mod + name
        named.__stored_as__ = full
        DECLARED[full][path] = None
        return named

    return decorate


def stored_name(named: Any) -> str:
    """The same on every machine, as the order of tables and digests must be."""
    declared: str | None = getattr(named, "__dict__", {}).get("__stored_as__")  # never inherited
    return declared or code_path(named)


def code_path(named: Any) -> str:
    path = f"{named.__module__}.{named.__qualname__}"
    return f"mods.{path.partition('.')[2]}" if path.startswith(MODS_PACKAGE) else path
