"""One try at putting a list of mods together. It changes nothing outside itself."""

from collections import defaultdict
from collections.abc import Sequence

from ecs.draw import Image
from ecs.mods.builder import Builder, Catalogs
from ecs.mods.definitions import resolve_definitions
from ecs.mods.files import nfc
from ecs.mods.package import Asset
from ecs.mods.registry import Member, Registry
from ecs.mods.systems import list_systems
from ecs.mods.tree import BAD, Origin
from ecs.sound import Sound


class Assembly:
    """Its objects are only fit to use if it has no `errors`."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.registry = registry = Registry(members)
        self.catalogs: Catalogs = defaultdict(dict)
        self._suppliers: dict[tuple[type, str], Origin] = {}
        for member in members:
            for problem in member.package.problems:
                registry.add(problem)
            drawn = [Asset(Image, nfc(each.name), "mod.py", each) for each in member.offer.images]
            made = [Asset(Sound, nfc(each.name), "mod.py", each) for each in member.offer.sounds]
            for asset in (*drawn, *made, *member.package.assets.values()):
                self._add_asset(member, asset)
        self.definitions = resolve_definitions(registry)
        builder = Builder(registry, self.catalogs)
        builder.build(self.definitions)
        self.settings = builder.settings
        self.systems = list_systems(registry)
        self.errors = [problem for problem in registry.problems if problem.severity == "error"]

    def _add_asset(self, member: Member, asset: Asset) -> None:
        registry, noun = self.registry, asset.kind.__name__.lower()
        at = registry.origin(member.id, asset.file)
        other = self._suppliers.get((asset.kind, asset.name))
        if other and other.mod == member.id:
            registry.report(at, asset.name, f"{other.file} already has this {noun}'s name")
        elif other and other.mod not in member.builds_on:
            cause = (
                f"mods {other.mod!r} ({other.file}) and {member.id!r} both have this {noun}; "
                f"{member.id!r} loads later and wins"
            )
            registry.report(at, asset.name, cause, "warning")
        self._suppliers[asset.kind, asset.name] = at
        registry.authors[asset.kind].setdefault(asset.name, member.id)
        self.catalogs[asset.kind][asset.name] = asset.item or BAD
