"""Tells a game's own modules and classes from those of Python, the engine and libraries."""

import sys
from collections.abc import Collection
from types import ModuleType

from ecs.app import Scene


def packages_of(scene: Scene) -> set[str]:
    """Those that its systems and processors come from, which may be installed as libraries are."""
    systems = (entry.processor for entry in scene.core.schedule.entries.values())
    sources = (getattr(system, "function", system) for system in systems)
    code = *sources, *scene.world.core.context.processors
    return {getattr(each, "__module__", "ecs").partition(".")[0] for each in code}


def is_of_game(name: str, module: object, packages: Collection[str]) -> bool:
    """Whether it is in one of `packages`, or is no part of Python or of an installed library."""
    package = name.partition(".")[0]
    if not isinstance(module, ModuleType) or package == "ecs":
        return False
    is_library = package in sys.stdlib_module_names or "-packages" in str(
        vars(module).get("__file__")
    )
    return package in packages or package == "__main__" or not is_library


def is_class_of_game(kind: type, packages: Collection[str]) -> bool:
    name = str(kind.__module__)  # Cython's function type has a descriptor there
    return is_of_game(name, sys.modules.get(name), packages)


def is_esper_game(scene: Scene) -> bool:
    context = scene.world.core.context
    return context.is_adopted or bool(context.processors)
