"""Merges the assets, definitions and systems of a list of mods, with no side effects."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from ecs.mods.assets import add_assets
from ecs.mods.data.builder import Builder, Catalogs
from ecs.mods.data.definitions import resolve_definitions
from ecs.mods.data.registry import LoadedMod, Registry
from ecs.mods.migrations import spelt_in_full
from ecs.mods.options import Offer
from ecs.mods.systems import list_systems


class MergedMods:
    """The result of one merge. Use its catalogs and settings only if it has no `errors`."""

    def __init__(self, mods: Sequence[LoadedMod]) -> None:
        self.registry = registry = Registry(mods)
        self.catalogs: Catalogs = defaultdict(dict)
        for mod in mods:
            for problem in mod.package.problems:
                registry.add(problem)
        add_assets(registry, self.catalogs)
        self.definitions = resolve_definitions(registry)
        builder = Builder(registry, self.catalogs)
        builder.build(self.definitions)
        self.settings = builder.settings
        self.systems = list_systems(registry)
        self.migrations = {mod.id: spelt_in_full(registry, mod, self.systems) for mod in mods}
        offers = (mod.registered.offer | Offer(languages=mod.package.languages) for mod in mods)
        self.offer = reduce(or_, offers, Offer())
        self.errors = [problem for problem in registry.problems if problem.severity == "error"]
