"""The items of catalogs in a save.

An item's node has its `name` and its `source`, which says where a load looks for it. It has a
`copy` unless a mod or a sprite sheet defines it, and the `mod` that it came with, if any.
"""

import math
from collections import Counter
from contextlib import suppress
from enum import StrEnum
from functools import cached_property
from typing import Any

from ecs._util.revisions import has_revision, without_revision
from ecs.app import Scene
from ecs.app.setup import ItemKey
from ecs.draw import Font, Image
from ecs.saves.constants import find_constants
from ecs.saves.names import Names
from ecs.snapshots import CaptureError
from ecs.snapshots.packing import ASSETS, Packer
from ecs.sound import RATE, Sound
from ecs.stock.animation import Clip, SpriteSheet

# The game should provide some items again, and their copies are only in case it does not.
_SPARE_BYTES = 16 * 2**20


class Source(StrEnum):
    SETUP = "setup"  # the scene had it from the start, as it has a mod's
    CONSTANT = "constant"  # the game's code holds this very object
    PLAY = "play"  # it was made in play, so only the copy will do
    REPLACED = "replaced"  # the same, and it took the place of a namesake
    UNKNOWN = "unknown"  # format 1 did not say


class Constants:
    """Looks through the game's code on first use, since that is slow."""

    def __init__(self, scene: Scene, names: Names, kinds: set[type]) -> None:
        mods = {each.partition(".")[0] for each in scene.core.setup.packages.values()}
        self._arguments = scene, names.own | mods, kinds

    @cached_property
    def by_key(self) -> dict[ItemKey, Any]:
        return find_constants(*self._arguments)


def pack_items(scene: Scene, names: Names, packer: Packer) -> list[int]:
    """Complete the nodes of the items in use, and add any others that have joined a catalog.

    Returns those that are in catalogs.
    """
    setup, catalogs = scene.core.setup, scene.world.core.storage.catalogs
    catalogued: dict[int, bool] = {}  # whether the state refers to it
    for kind, catalog in catalogs.items():
        for item in catalog:
            is_art = kind in ASSETS or has_revision(item.name)
            is_new = item is not setup.items.get((kind, item.name)) and not is_art
            is_used = packer.index_of(item) in packer.items
            if is_used or ((is_new or item.name in catalog.replaced) and names.has(kind)):
                catalogued[packer.pack_item(kind, item)] = is_used
    kinds = {*catalogs, *ASSETS, Clip, SpriteSheet}
    writer = _ItemWriter(scene, Constants(scene, names, kinds), packer)
    done = 0
    while waiting := list(packer.items)[done:]:  # a copy may refer to more items
        done += len(waiting)
        for index in sorted(waiting, key=lambda index: _asset_bytes(packer.values[index])):
            try:
                writer.complete(index)
            except CaptureError:
                if catalogued.pop(index, True):
                    raise
    return list(catalogued)


class _ItemWriter:
    def __init__(self, scene: Scene, constants: Constants, packer: Packer) -> None:
        self._setup = scene.core.setup
        self._catalogs = scene.world.core.storage.catalogs
        self._constants = constants
        self._packer = packer
        self._spare = _SPARE_BYTES

    def complete(self, index: int) -> None:
        packer, setup = self._packer, self._setup
        item, parts = packer.values[index], dict[str, Any](packer.nodes[index].parts)
        key = packer.items[index], item.name
        source = self._source(key, item)
        parts["source"] = source.value
        packer.nodes[index].parts = parts
        if mod := setup.author_of(key):
            parts["mod"] = mod
        if source in (Source.PLAY, Source.REPLACED):
            parts["copy"] = self._needed_copy(item)
        elif key not in setup.authors and not self._is_known_by_any_revision(key):
            self._add_spare_copy(parts, item)

    def _source(self, key: ItemKey, item: Any) -> Source:
        setup, catalog = self._setup, self._catalogs.get(key[0])
        if catalog is not None and item.name in catalog.replaced:
            return Source.REPLACED
        if key in setup.authors and catalog is not None and catalog.holds(item):
            return Source.SETUP
        checked, is_constant = setup.constants.get(key, (None, False))
        if checked is not item:
            constant = self._constants.by_key.get(key)
            is_constant = constant is item or bool(item.__hash__ and constant == item)
            setup.constants[key] = item, is_constant
        if is_constant:
            return Source.CONSTANT
        # Until its first frame, a scene is still being set up.
        is_early = setup.starting is None and catalog is not None and catalog.holds(item)
        return Source.SETUP if is_early or item is setup.items.get(key) else Source.PLAY

    def _is_known_by_any_revision(self, key: ItemKey) -> bool:
        """Two pictures of one file name may both be repainted, and then cannot be told apart."""
        kind, name = key
        return has_revision(name) and (
            kind is not Image or self._image_names[without_revision(name)] < 2
        )

    @cached_property
    def _image_names(self) -> Counter[str]:
        keys = {*self._constants.by_key, *self._setup.items}
        keys.update((Image, each.name) for each in self._catalogs.get(Image, ()))
        return Counter(without_revision(name) for kind, name in keys if kind is Image)

    def _needed_copy(self, item: Any) -> list[int]:
        try:
            return [self._packer.pack_copy(_copyable(item))]
        except CaptureError as error:
            raise CaptureError(
                f"{error}; {item.name!r} was made in play, so the save must hold it. "
                "Make it a constant, or add it to its catalog when the scene is set up"
            ) from None

    def _add_spare_copy(self, parts: dict[str, Any], item: Any) -> None:
        before = self._packer.nbytes
        with suppress(CaptureError):
            if _asset_bytes(item) < self._spare:
                parts["copy"] = [self._packer.pack_copy(_copyable(item), self._spare)]
        self._spare -= self._packer.nbytes - before


def _copyable(item: Any) -> Any:
    """A sound may be a function or a stream until its samples are asked for."""
    return Sound(item.name, item.samples) if type(item) is Sound else item


def _asset_bytes(item: object) -> float:
    if isinstance(item, Font):
        return math.inf  # never a spare: it is big, and its licence may forbid passing it on
    if isinstance(item, Sound):
        return item.seconds * RATE * 8  # two channels of float32
    return item.pixels.nbytes if isinstance(item, Image) else 0
