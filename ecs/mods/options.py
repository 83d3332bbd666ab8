"""The settings, rebindable actions and languages that mods offer the player."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any
from weakref import WeakKeyDictionary

from ecs._util.messages import N_
from ecs._util.stored_names import stored_as
from ecs._util.text import did_you_mean
from ecs.app import App, Plugin, Scene
from ecs.app.plugin import Frame
from ecs.i18n import Language
from ecs.ui import Settings
from ecs.ui.setting import Setting

NEXT_GAME_HINT = N_("A change applies from the next new game.")


@stored_as("ecs.mods.ModOptions")
@dataclass(slots=True)
class ModOptions:
    """A resource: the mods' options that affect play, as they were when this game began.

    Example:
        ```python
        from ecs.mods import ModOptions


        def drain(tick):
            rate = tick.world.resource(ModOptions)["leech.rate"]
        ```
    """

    values: dict[str, Any] = field(default_factory=dict)
    """By name, such as `"leech.rate"`."""

    def __getitem__(self, name: str) -> Any:
        if name not in self.values:
            hint = did_you_mean(name, self.values) or "; read a cosmetic one from Settings.of(app)"
            raise KeyError(f"no option that affects play is named {name!r}{hint}")
        return self.values[name]


@dataclass(slots=True)
class Offer:
    """What one mod, or all, declare. `actions` has the title and the controls of each."""

    settings: dict[str, Setting] = field(default_factory=dict)
    cosmetic: set[str] = field(default_factory=set)
    actions: dict[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)
    languages: tuple[Language, ...] = ()

    def __or__(self, other: "Offer") -> "Offer":
        return Offer(
            self.settings | other.settings,
            self.cosmetic | other.cosmetic,
            self.actions | other.actions,
            self.languages + other.languages,
        )

    @property
    def affecting_play(self) -> dict[str, Setting]:
        return {name: each for name, each in self.settings.items() if name not in self.cosmetic}


_offered = WeakKeyDictionary[App, Offer]()


def offer_to(app: App, offer: Offer) -> None:
    """Put it in the app's settings, in place of an earlier one. An empty one makes no settings."""
    if offer == (earlier := _offered.get(app, Offer())):
        return
    settings, _offered[app] = Settings.of(app), offer
    for name in earlier.settings:
        settings.remove(name)
    for action in earlier.actions:
        settings.remove_action(action)
    for name, setting in offer.settings.items():
        arguments = {each.name: getattr(setting, each.name) for each in fields(setting)}
        if name not in offer.cosmetic:
            arguments["hint"] = f"{setting.hint}\n{NEXT_GAME_HINT}".strip()
        settings.add(**arguments)
    for action, (title, controls) in offer.actions.items():
        settings.add_action(action, *controls, title=title)
    if offer.languages != earlier.languages:
        settings.remove_languages(earlier.languages)
        settings.add_languages(offer.languages)


class OptionsPlugin(Plugin):
    """Gives a scene its `ModOptions`, and its app the offer if the game has not."""

    def __init__(self, offer: Offer, chosen: Mapping[str, Any]) -> None:
        self._offer, self._chosen = offer, chosen

    def build(self, scene: Scene) -> None:
        self.on_restore(scene)

    def before_frame(self, scene: Scene, frame: Frame) -> None:
        # Not on entering, since a game may make its `Settings` after it has pushed a scene.
        if (app := scene.core.app and scene.core.app()) and app not in _offered:
            offer_to(app, self._offer)

    def on_restore(self, scene: Scene) -> None:
        """A save keeps its values, even past a new range. It lacks options added since."""
        for name, setting in self._offer.affecting_play.items():
            options = scene.world.try_resource(ModOptions) or scene.world.add_resource(ModOptions())
            found = options.values.get(name), self._chosen.get(name), setting.default
            options.values[name] = next(each for each in found if _fits(each, setting))


def _fits(value: object, setting: Setting) -> bool:
    if setting.options is not None:
        return value in setting.options
    kind = type(setting.default)
    return type(value) is kind or (kind, type(value)) == (float, int)
