"""Puts the images and sounds of all mods in catalogs, where a later one replaces its namesake."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from ecs.draw import Image
from ecs.mods.data.builder import Catalogs
from ecs.mods.data.registry import LoadedMod, Registry
from ecs.mods.data.tree import BAD, Origin
from ecs.mods.disk.files import ENTRY, nfc
from ecs.mods.disk.package import Asset
from ecs.sound import Sound

_NEAR_MISS = 0.8

# A merge is repeated, and a renderer caches by the image, so each is resized once.
_resized = WeakKeyDictionary[Image, dict[object, Image]]()


def add_assets(registry: Registry, catalogs: Catalogs) -> None:
    suppliers: dict[tuple[type, str], Origin] = {}
    for mod in registry.mods.values():
        _warn_of_near_misses(registry, mod)
        images = [Asset(Image, nfc(each.name), ENTRY, each) for each in mod.registered.images]
        sounds = [Asset(Sound, nfc(each.name), ENTRY, each) for each in mod.registered.sounds]
        for asset in (*images, *sounds, *mod.package.assets.values()):
            at = registry.origin(mod.id, asset.file)
            if other := suppliers.get((asset.kind, asset.name)):
                _report_namesake(registry, asset, at, other)
            suppliers[asset.kind, asset.name] = at
            registry.authors[asset.kind].setdefault(asset.name, mod.id)
            item, old = asset.item, catalogs[asset.kind].get(asset.name)
            # Code gives an image its density. A file cannot.
            if isinstance(item, Image) and isinstance(old, Image) and asset.file != ENTRY:
                item = _as_large_as(old, item)
            catalogs[asset.kind][asset.name] = item or BAD


def _report_namesake(registry: Registry, asset: Asset, at: Origin, other: Origin) -> None:
    noun = asset.kind.__name__.lower()
    if other.mod == at.mod:
        registry.report(at, asset.name, f"{other.file} already has this {noun}'s name")
    elif other.mod not in registry.mods[at.mod].builds_on:
        cause = (
            f"mods {other.mod!r} ({other.file}) and {at.mod!r} both have this {noun}; "
            f"{at.mod!r} loads later and wins"
        )
        registry.report(at, asset.name, cause, "warning")


def _as_large_as(old: Image, new: Image) -> Image:
    density, made = max(new.pixels.shape[:2]) / old.side, _resized.setdefault(new, {})
    if (density, old.sharp) not in made:
        made[density, old.sharp] = replace(new, density=density, sharp=old.sharp)
    return made[density, old.sharp]


def _warn_of_near_misses(registry: Registry, mod: LoadedMod) -> None:
    """A file that its mod never names, and that is nearly an earlier one's namesake."""
    earlier: dict[type, dict[str, str]] = {
        kind: {name.casefold(): name for name in registry.authors[kind]} for kind in (Image, Sound)
    }
    for asset in mod.package.assets.values():
        if asset.name in registry.authors[asset.kind]:
            continue
        known, name = earlier[asset.kind], asset.name.casefold()
        stem = name.partition(".")[0]  # of ship.png.png
        near = stem if stem in known else registry.spell_checker.closest(name, known, _NEAR_MISS)
        if near and not _is_named(asset.name, mod):
            noun = asset.kind.__name__.lower()
            cause = (
                f"is a new {noun} that nothing uses; to replace {known[near]!r}, give it that name"
            )
            registry.report(registry.origin(mod.id, asset.file), "", cause, "warning")


def _is_named(name: str, mod: LoadedMod) -> bool:
    spellings = f'"{name}"'.encode(), f"'{name}'".encode()
    texts = (data for file, data in mod.package.files.items() if file not in mod.package.assets)
    return any(each in text for text in texts for each in spellings)
