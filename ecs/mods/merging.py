"""Merges the assets, definitions and systems of a list of mods, with no side effects."""

from collections import defaultdict
from collections.abc import Sequence

from ecs.draw import Image
from ecs.mods.data.builder import Builder, Catalogs
from ecs.mods.data.definitions import resolve_definitions
from ecs.mods.data.registry import LoadedMod, Registry
from ecs.mods.data.tree import BAD, Origin
from ecs.mods.disk.files import nfc
from ecs.mods.disk.package import Asset
from ecs.mods.systems import list_systems
from ecs.sound import Sound


class MergedMods:
    """The result of one merge. Use its catalogs and settings only if it has no `errors`."""

    def __init__(self, mods: Sequence[LoadedMod]) -> None:
        self.registry = registry = Registry(mods)
        self.catalogs: Catalogs = defaultdict(dict)
        self._suppliers: dict[tuple[type, str], Origin] = {}
        for mod in mods:
            for problem in mod.package.problems:
                registry.add(problem)
            images = [
                Asset(Image, nfc(each.name), "mod.py", each) for each in mod.registered.images
            ]
            sounds = [
                Asset(Sound, nfc(each.name), "mod.py", each) for each in mod.registered.sounds
            ]
            for asset in (*images, *sounds, *mod.package.assets.values()):
                self._add_asset(mod, asset)
        self.definitions = resolve_definitions(registry)
        builder = Builder(registry, self.catalogs)
        builder.build(self.definitions)
        self.settings = builder.settings
        self.systems = list_systems(registry)
        self.errors = [problem for problem in registry.problems if problem.severity == "error"]

    def _add_asset(self, mod: LoadedMod, asset: Asset) -> None:
        registry, noun = self.registry, asset.kind.__name__.lower()
        at = registry.origin(mod.id, asset.file)
        other = self._suppliers.get((asset.kind, asset.name))
        if other and other.mod == mod.id:
            registry.report(at, asset.name, f"{other.file} already has this {noun}'s name")
        elif other and other.mod not in mod.builds_on:
            cause = (
                f"mods {other.mod!r} ({other.file}) and {mod.id!r} both have this {noun}; "
                f"{mod.id!r} loads later and wins"
            )
            registry.report(at, asset.name, cause, "warning")
        self._suppliers[asset.kind, asset.name] = at
        registry.authors[asset.kind].setdefault(asset.name, mod.id)
        self.catalogs[asset.kind][asset.name] = asset.item or BAD
