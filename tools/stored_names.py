"""Every name that a save or a replay of Stillfire can hold."""

import importlib
import inspect
import pkgutil
from enum import Enum
from typing import Any

import components
import ecs
from ecs._util.stored_names import stored_name
from ecs.easing import linear
from ecs.mods import Content
from ecs.mods.hot_reload.prefab_reload import SpawnedFrom
from ecs.mods.hot_reload.reloading import names_in
from ecs.schedule.randomness import RandomStreams
from ecs.snapshots.records import declared_fields, kept_fields
from ecs.time.effect_index import EffectCarrier

# Stored, though they are not data classes that `ecs` exports.
_OTHERS = (EffectCarrier, RandomStreams, SpawnedFrom, ecs.Image, ecs.Sound, linear)


def storable() -> set[Any]:
    """The data classes of `components`, and those of the engine that a game can hold."""
    found = [getattr(ecs, name) for name in ecs.__all__]
    for module in pkgutil.walk_packages(components.__path__, "components."):
        members = vars(importlib.import_module(module.name)).values()
        found += [each for each in members if getattr(each, "__module__", "") == module.name]
    data = [each for each in filter(inspect.isclass, found) if _is_data(each)]
    return {*data, *_OTHERS} - {ecs.Frame}  # which only plugins are handed


def stored_classes() -> dict[str, Any]:
    return dict(sorted({stored_name(each): each for each in storable()}.items()))


def fields_of(kind: Any) -> list[str]:
    """Or the members, of an enum."""
    if not inspect.isclass(kind):
        return []
    return list(kind.__members__ if issubclass(kind, Enum) else kept_fields(kind))


def stored_names(content: Content) -> dict[str, Any]:
    classes = {name: " ".join(fields_of(kind)) for name, kind in stored_classes().items()}
    return {"classes": classes, "definitions": sorted(names_in(content))}


def _is_data(kind: type) -> bool:
    return issubclass(kind, Enum) or declared_fields(kind) is not None
