"""`load`, and the `Content` that it returns, which installs mods into scenes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from ecs._util.sharing import shared
from ecs._util.text import did_you_mean
from ecs.app import App, Scene
from ecs.i18n import Template
from ecs.mods.choices import Choices
from ecs.mods.data.explain import Explained, explain
from ecs.mods.data.json_schema import definitions_schema
from ecs.mods.data.registry import LoadedMod
from ecs.mods.disk.files import nfc
from ecs.mods.disk.manifest import ModInfo, python_name
from ecs.mods.loader import ModLoader
from ecs.mods.options import OptionsPlugin, offer_to
from ecs.mods.problems import Problem
from ecs.mods.texts import add_texts
from ecs.ui import Settings


def load(
    paths: Iterable[str | PathLike[str]] = (),
    *,
    base: str | PathLike[str] | None = None,
    choices: str | PathLike[str] | None = None,
    forced: Iterable[str | PathLike[str]] = (),
) -> "Content":
    """Load mod folders and zips, after the `base` that all of them require.

    An error in a mod never raises: the mod is skipped, and `problems` says why. `choices` is the
    file in which a `ModsScreen` stores which mods are off, and their order. Mods at the `forced`
    paths load even if they are off there.

    Example:
        ```python
        from pathlib import Path
        from ecs import Scene
        from ecs.mods import load

        Path("rocks").mkdir()
        Path("rocks/mod.toml").write_text('id = "rocks"\\nversion = "1.0"')
        content = load(["rocks"])
        assert not content.errors
        content.install(Scene())
        ```
    """
    if isinstance(paths, str | PathLike):
        raise TypeError(f"load takes a list of paths; write load([{str(paths)!r}])")
    game, file = (None if each is None else Path(each) for each in (base, choices))
    named = list(map(Path, forced))
    return Content(ModLoader([*named, *map(Path, paths)], game, Choices.read(file, named)))


@shared
class Content:
    """What `load` returns: `mods` in load order, those `skipped`, and every one of `problems`."""

    def __init__(self, loader: ModLoader) -> None:
        loaded = [mod.package for mod in loader.mods.values()]
        self.mods: list[ModInfo] = [package.info for package in loaded]
        """The manifests of the mods that loaded, in load order."""
        others = [package for package in loader.packages.values() if package not in loaded]
        self.skipped: list[ModInfo] = [package.info for package in others if not package.is_off]
        """The manifests of those that could not."""
        self.off: list[ModInfo] = [package.info for package in others if package.is_off]
        """The manifests of those that are switched off."""
        notices = (Problem("warning", "", "", "", each) for each in loader.choices.notices)
        in_texts = (error for each in loader.packages.values() for error in each.language_errors)
        self.problems: list[Problem] = list(dict.fromkeys([*notices, *loader.problems, *in_texts]))
        """Every error and warning."""
        self.core = loader

    @property
    def errors(self) -> list[Problem]:
        """The problems that are more than warnings."""
        return [problem for problem in self.problems if problem.severity == "error"]

    def add_options(self, app: App) -> None:
        """Put the mods' options, actions and languages in `Settings`, in place of earlier mods'."""
        offer_to(app, self.core.merged.offer)

    def chosen_options(self, app: App) -> dict[str, Any]:
        """The player's values of the options that affect play, as plain data for `install`."""
        self.add_options(app)
        return {name: Settings.of(app)[name] for name in self.core.merged.offer.affecting_play}

    def checked_options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The same options in their own types. A bad name or value raises `ValueError`."""
        known = self.core.merged.offer.affecting_play
        for name in options.keys() - known.keys():
            raise ValueError(f"no mod has an option {name!r}{did_you_mean(name, known)}")
        return {name: known[name].checked(value) for name, value in options.items()}

    def install(self, scene: Scene, options: Mapping[str, Any] | None = None) -> None:
        """Give a scene the catalogs, settings and systems, then call each `on_scene`.

        Its `ModOptions` have the values in `options`, and otherwise their defaults.
        """
        self.supply(scene)
        if (offer := self.core.merged.offer).settings or offer.actions or offer.languages:
            scene.add_plugin(OptionsPlugin(offer, dict(options or {})))
        scene.core.setup.has_systems = True
        for entry in self.core.merged.systems:
            scene.core.add_system(entry)
        for mod in self.core.mods.values():
            if mod.registered.on_scene:
                scene.core.setup.set_up(scene, mod.id, partial(_call_on_scene, mod))

    def supply(self, scene: Scene) -> None:
        """Give a scene the catalogs and settings alone, as a menu needs them."""
        merged, setup = self.core.merged, scene.core.setup
        for kind in merged.registry.catalogued:
            catalog = scene.world.core.storage.catalogs[kind]
            for name, item in merged.catalogs[kind].items():
                if name in catalog:  # from before a hot reload; the game may still hold it
                    catalog.allow_namesake(catalog[name])
                catalog.put(item)
                setup.items[kind, name] = item
                setup.authors[kind, name] = merged.registry.authors[kind][name]
        for settings in merged.settings:
            scene.world.add_resource(scene.world.core.copy_of(settings))
            setup.settings[type(settings)] = settings
        for name in map(python_name, self.core.mods):
            setup.packages[name] = f"{self.core.root}.{name}"
        setup.migrations.update(self.core.migrations)
        setup.removed = {name: by.mod for name, by in merged.registry.removed.items()}

    def explain(self, name: str) -> list[Explained]:
        """Each final value of a prefab, definition or settings table, and who set it."""
        definitions, name = self.core.merged.definitions, nfc(name)
        if remover := self.core.merged.registry.removed.get(name):
            raise KeyError(f"{name!r} is removed by mod {remover.mod!r} ({remover.file})")
        node = definitions[name].node if name in definitions else None
        if node is None:
            raise KeyError(f"nothing is named {name!r}{did_you_mean(name, definitions)}")
        return list(explain(self.core.merged.registry, name, node))

    def add_texts(self, template: Template, mod_id: str) -> None:
        """Add to a template what one mod has for players, in its Python, data and manifest."""
        if mod_id not in (mods := self.core.mods):
            raise KeyError(f"no mod {mod_id!r} is loaded{did_you_mean(mod_id, mods)}")
        add_texts(template, self.core.merged, mods[mod_id])

    def schema(self) -> dict[str, Any]:
        """JSON Schema for a file of definitions. `manifest_schema()` is that of `mod.toml`."""
        return definitions_schema(self.core.merged.registry)


def _call_on_scene(mod: LoadedMod, scene: Scene) -> None:
    schedule = scene.core.schedule
    earlier = set(schedule.entries)
    for function in mod.registered.on_scene:
        try:
            function(scene)
        except Exception as error:
            error.add_note(f"in on_scene of mod {mod.id!r}")
            raise
    schedule.set_entries(
        entry if name in earlier or entry.mod else replace(entry, mod=mod.id)
        for name, entry in schedule.entries.items()
    )
