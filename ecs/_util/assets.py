"""Objects that simulation state refers to and never copies, and the names that saves give them."""

import functools
import weakref
from collections.abc import Iterator
from typing import Any, TypeVar

T = TypeVar("T")

PYGAME_VALUES = ("Vector2", "Vector3", "Rect", "FRect", "Color")

_CONTAINERS = list, tuple, dict
_BY_NAME: dict[str, object] = {}
_SUPERSEDED: list[object] = []  # those that allow no weak reference, so that no `id` is used again

ASSET_NAMES: dict[int, str] = {}
"""By `id`."""


def name_asset(name: str, asset: T) -> T:
    """Let saves refer to a pygame `Surface`, or any other object, by a name. Returns the asset.

    Name it again in each process, before a load, which takes the newest of a name. Naming a list,
    tuple or dict also names the pygame objects in it. Snapshots and saves never look inside an
    asset, except that an esper game's own objects, such as its `Game`, are refilled in place.

    Example:
        ```python
        import pygame

        from ecs import name_asset

        SHIP = name_asset("ship", pygame.Surface((16, 16)))
        ```
    """
    if not isinstance(name, str) or not name:
        raise TypeError(f'name_asset takes a name first, as in ("ship", surface), not {name!r}')
    if asset is None or isinstance(asset, int | float | str | bytes):
        raise TypeError(f"{asset!r} is plain data, and needs no name")
    for each_name, each in [(name, asset), *_pygame_assets_in(name, asset)]:
        if (former := _BY_NAME.get(each_name, each)) is not each:
            _supersede(former, each_name)
        _BY_NAME[each_name], ASSET_NAMES[id(each)] = each, each_name
    return asset


def asset_named(name: str) -> object:
    if name not in _BY_NAME:
        raise ValueError(f"no asset is named {name!r}; call name_asset({name!r}, ...) first")
    return _BY_NAME[name]


def is_asset(value: Any) -> bool:
    return id(value) in ASSET_NAMES or _is_pygame_asset(type(value))


def pygame_base(kind: type, *names: str) -> type | None:
    """The class of pygame's, with one of these names, that `kind` is or extends."""
    bases = pygame_bases(kind)
    return next((base for base in bases if base.__name__ in names), None) if bases else None


@functools.cache
def pygame_bases(kind: type) -> tuple[type, ...]:
    return tuple(base for base in kind.__mro__ if f"{base.__module__}.".startswith("pygame."))


def _is_pygame_asset(kind: type) -> bool:
    """A surface, mask, font, sound, clock, sprite group and so on."""
    return bool(pygame_bases(kind)) and not pygame_base(kind, "Sprite", *PYGAME_VALUES)


def _pygame_assets_in(name: str, value: Any) -> Iterator[tuple[str, object]]:
    if isinstance(value, _CONTAINERS):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if _is_pygame_asset(type(item)):
                yield f"{name}[{key!r}]", item
            elif isinstance(item, _CONTAINERS):
                yield from _pygame_assets_in(f"{name}[{key!r}]", item)


def _supersede(former: object, name: str) -> None:
    """It keeps its name while it lives, as when each enemy loads the same file."""
    if ASSET_NAMES.get(id(former)) != name:
        return
    if type(former).__weakrefoffset__:
        weakref.finalize(former, ASSET_NAMES.pop, id(former), None).atexit = False
    elif isinstance(former, _CONTAINERS):  # which is plain data without its name
        del ASSET_NAMES[id(former)]
    else:
        _SUPERSEDED.append(former)
