"""The items of catalogs in a save.

An item's node has its `name`. A mod's item has the `mod` too, and any other may have a `copy`, for
a scene that lacks it. The copy of one that was `replaced` in play is used whatever the scene has.
"""

from contextlib import suppress
from functools import cached_property
from typing import Any

from ecs.app import Scene
from ecs.draw import Image
from ecs.saves.constants import find_constants
from ecs.saves.names import Names
from ecs.snapshots import CaptureError
from ecs.snapshots.packing import ASSETS, Packer

# Copies of items that a new scene should have anyway are kept up to this size, in case it has not.
_SPARE_BYTES = 2**20


class GameItems:
    """The items that the game's own code provides: those of a scene's setup, and its constants."""

    def __init__(self, scene: Scene, names: Names, kinds: set[type]) -> None:
        self._scene = scene
        self._known = scene.core.setup.items
        self._kinds = kinds
        self._packages = names.own | {
            each.partition(".")[0] for each in scene.core.setup.packages.values()
        }

    def find(self, kind: type, name: str) -> Any:
        key = kind, name
        if key not in self._known and key in self._constants:
            self._known[key] = self._constants[key]
        return self._known.get(key)

    @cached_property
    def _constants(self) -> dict[tuple[type, str], Any]:
        return find_constants(self._scene, self._packages, self._kinds)


def pack_items(scene: Scene, names: Names, packer: Packer) -> list[int]:
    """Complete the nodes of the items in use, and add any others that have joined a catalog.

    Returns those that are in catalogs.
    """
    setup, catalogs = scene.core.setup, scene.world.core.storage.catalogs
    catalogued, unused = [], set[int]()
    for kind, catalog in catalogs.items():
        for item in catalog:
            is_news = item is not setup.items.get((kind, item.name)) and kind not in ASSETS
            is_used = packer.index_of(item) in packer.items
            if is_used or ((is_news or item.name in catalog.replaced) and names.has(kind)):
                catalogued.append(packer.pack_item(kind, item))
                unused.update(() if is_used else catalogued[-1:])
    copier = _Copier(scene, GameItems(scene, names, {*catalogs, *ASSETS}), packer)
    done = 0
    while waiting := list(packer.items.items())[done:]:  # a copy may refer to more items
        done += len(waiting)
        for index, kind in sorted(waiting, key=lambda each: _pixels(packer.values[each[0]])):
            try:
                copier.complete(index, kind)
            except CaptureError:
                if index not in unused:
                    raise
                catalogued.remove(index)
    return catalogued


class _Copier:
    def __init__(self, scene: Scene, game: GameItems, packer: Packer) -> None:
        self._setup = scene.core.setup
        self._catalogs = scene.world.core.storage.catalogs
        self._game = game
        self._packer = packer
        self._spare = _SPARE_BYTES

    def complete(self, index: int, kind: type) -> None:
        packer, item = self._packer, self._packer.values[index]
        parts: Any = packer.nodes[index].parts
        catalog = self._catalogs.get(kind)
        is_held = catalog is not None and catalog.holds(item)
        if catalog is not None and item.name in catalog.replaced:
            with suppress(CaptureError):
                parts |= {"copy": [packer.pack_copy(item)], "replaced": True}
                return
        if mod := self._setup.authors.get((kind, item.name)):
            parts["mod"] = mod
            return
        before = packer.nbytes
        with suppress(CaptureError):
            parts["copy"] = [packer.pack_copy(item, self._spare)]
        self._spare -= packer.nbytes - before
        may_be_set_up = is_held and self._setup.starting is None
        if "copy" not in parts and not may_be_set_up and self._game.find(kind, item.name) is None:
            try:
                parts["copy"] = [packer.pack_copy(item)]
            except CaptureError as error:
                raise CaptureError(
                    f"{error}; add {item.name!r} to its catalog when the scene is set up"
                ) from None


def _pixels(item: object) -> int:
    return item.pixels.size if isinstance(item, Image) else 0
