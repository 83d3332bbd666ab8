"""Loaded mods, ready to be put into scenes."""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from ecs.checks import did_you_mean
from ecs.copying import own_copy
from ecs.migrations import Renames
from ecs.mods.explain import Explained, explain
from ecs.mods.files import nfc
from ecs.mods.loader import Loading
from ecs.mods.manifest import ModInfo, python_name
from ecs.mods.problems import Problem
from ecs.mods.registry import Member
from ecs.mods.schema import definitions_schema
from ecs.scene import Scene


def load(
    paths: Iterable[str | PathLike[str]] = (), *, base: str | PathLike[str] | None = None
) -> "Content":
    """Load mod folders and zips, after the `base` that all of them require.

    A mistake in a mod never raises: the mod is skipped, and `problems` says why.
    """
    if isinstance(paths, str | PathLike):
        raise TypeError(f"load takes a list of paths; write load([{str(paths)!r}])")
    return Content(Loading(list(map(Path, paths)), None if base is None else Path(base)))


class Content:
    """What `load` returns: `mods` in load order, those `skipped`, and every one of `problems`."""

    def __init__(self, loading: Loading) -> None:
        loaded = [member.package for member in loading.members.values()]
        self.mods: list[ModInfo] = [package.info for package in loaded]
        self.skipped: list[ModInfo] = [p.info for p in loading.packages.values() if p not in loaded]
        self.problems: list[Problem] = list(dict.fromkeys(loading.problems))
        self._loading = loading
        self._assembly = loading.assembly

    @property
    def errors(self) -> list[Problem]:
        """The problems that are more than warnings."""
        return [problem for problem in self.problems if problem.severity == "error"]

    def install(self, scene: Scene) -> None:
        """Give a scene the catalogs, settings and systems, then call each `on_scene`."""
        self.supply(scene)
        for entry, options in self._assembly.systems:
            scene.add_system(entry.processor, **options)
        for member in self._loading.members.values():
            if member.offer.on_scene:
                scene._installed.set_up(scene, member.id, partial(_call_on_scene, member))

    def supply(self, scene: Scene) -> None:
        """Give a scene the catalogs and settings alone, as a menu needs them."""
        for kind in self._assembly.registry.catalogued:
            catalog = scene.world.catalog(kind)
            for name, item in self._assembly.catalogs[kind].items():
                if name in catalog:  # an earlier reading, which the game may still hold
                    catalog._allow_namesake(catalog[name])
                catalog._put(item)
                catalog._replaced.discard(name)
                scene._installed.items[kind, name] = item
                scene._installed.authors[kind, name] = self._assembly.registry.authors[kind][name]
        for settings in self._assembly.settings:
            scene.world.add_resource(own_copy(settings))
            scene._installed.settings[type(settings)] = settings
        for name in map(python_name, self._loading.members):
            scene._installed.packages[name] = f"{self._loading.root}.{name}"
        scene._installed.migrations.update(self._migrations)

    def explain(self, name: str) -> list[Explained]:
        """Each final value of a prefab, definition or settings table, and who set it."""
        definitions, name = self._assembly.definitions, nfc(name)
        node = definitions[name].node if name in definitions else None
        if node is None:
            raise KeyError(f"nothing is named {name!r}{did_you_mean(name, definitions)}")
        return list(explain(self._assembly.registry, name, node))

    def schema(self) -> dict[str, Any]:
        """JSON Schema for a file of definitions. `manifest_schema()` is that of `mod.toml`."""
        return definitions_schema(self._assembly.registry)

    @property
    def _migrations(self) -> dict[str, list[Renames]]:
        return {each.id: each.offer.migrations for each in self._loading.members.values()}


def _call_on_scene(member: Member, scene: Scene) -> None:
    for function in member.offer.on_scene:
        try:
            function(scene)
        except Exception as error:
            error.add_note(f"in on_scene of mod {member.id!r}")
            raise
