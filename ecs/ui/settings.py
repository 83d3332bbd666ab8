"""What the player has chosen, stored in their folder and applied to the whole app."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from ecs._util.messages import gettext
from ecs._util.text import did_you_mean
from ecs.app import App
from ecs.i18n import Language
from ecs.input import Keymap
from ecs.sound.audio import MASTER
from ecs.ui.languages import LANGUAGE, LanguageChoice
from ecs.ui.rebind import CANCELS
from ecs.ui.setting import Setting
from ecs.ui.settings_file import Document, SettingsFile
from ecs.ui.widget import Widget, check_callback
from ecs.ui.words import Words, title_of, translated

logger = logging.getLogger(__name__)

_OF_THE_APP = ("fullscreen", "shake", "flashes")
_FULL_SCREEN_KEY = "key:f11"
_FOLDER_NAME = re.compile(r'[^<>:"/\\|?*\x00-\x1f]*[^<>:"/\\|?*\x00-\x1f. ]')


class _Outline(msgspec.Struct):
    settings: dict[str, Any] = {}
    bindings: dict[str, Any] = {}


class Settings:
    """Loads the player's settings and bindings, applies them to the app, and stores each change.

    They are in the user's folder for the game of this `name`, or in `file`. With neither, and with
    a name under a `Harness`, they start from the defaults and nothing is stored. `volumes` are the
    sound groups that get a slider. `actions` gives a title to each action that may be rebound,
    which by default is all of them. The `fixed` controls cannot be rebound.

    To share a file with other data, pass a `SettingsFile` whose outline has the dicts `settings`
    and `bindings`.

    Example:
        ```python
        from ecs import App
        from ecs.ui import Settings

        settings = Settings(App(), file="settings.json")  # or Settings(app, "My Game")
        settings.add("subtitles", True)
        assert settings["subtitles"] and settings["music_volume"] == 1
        ```
    """

    def __init__(
        self,
        app: App,
        name: str | None = None,
        *,
        file: str | PathLike[str] | SettingsFile | None = None,
        volumes: Sequence[str] = (MASTER, "music", "effects"),
        actions: Mapping[str, str] | None = None,
        fixed: Sequence[str] = (),
    ) -> None:
        if _settings_in(app):
            raise ValueError("this app has its settings already: get them with Settings.of(app)")
        self._app, self._titles = app, actions
        self._fixed = (*CANCELS, _FULL_SCREEN_KEY, *fixed)
        self._warn = file.warn if isinstance(file, SettingsFile) else logger.warning
        self.notices: list[str] = []
        """What went wrong with the file, in words for the player. Each is logged too."""
        self._is_in_user_folder = file is None and name is not None
        if name is not None and file is None:
            file = _user_folder(name) / "settings.json"
        if not isinstance(file, SettingsFile | None):
            file = SettingsFile(Path(file), _Outline, self._notify)
        self._file = file
        self._followers: list[tuple[str, Callable[[Any], object]]] = []
        self._declared: dict[str, Setting] = {}
        self._added_actions: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        self._changed: dict[str, Any] = {}
        self._volumes: dict[str, float] = {}
        self._keymap = Keymap({}, chosen=self._stored_bindings())
        self._saved_bindings = dict(self._keymap.chosen)
        self._bound: dict[str, tuple[str, ...]] = {}
        for group in volumes:
            self.add(f"{group}_volume", 1.0, apply=partial(self._volumes.__setitem__, group))
        for each in _OF_THE_APP:
            self.add(each, bool(getattr(app, each)), apply=partial(setattr, app, each))
        self._languages = LanguageChoice(file and file.document["settings"].get(LANGUAGE))
        self._adopt_bindings()
        app.after_frame.append(self._after_frame)

    @classmethod
    def of(cls, app: App) -> Settings:
        """The app's settings. If it has none, it gets some that are not stored."""
        return _settings_in(app) or cls(app)

    def add(
        self,
        name: str,
        default: bool | float | str,
        *,
        label: str = "",
        hint: str = "",
        options: Sequence[Any] | Mapping[Any, str] | None = None,
        low: float = 0,
        high: float = 1,
        step: float | None = None,
        stops: Sequence[float] = (),
        format: str | Callable[[float], str] | None = None,
        apply: Callable[[Any], object] | None = None,
    ) -> None:
        """Declare a setting, which gets a row in `Options`.

        That is a choice if it has `options`, and otherwise follows the default's type: a toggle, a
        slider from `low` to `high`, or a text field. `apply(value)` is called now and on a change.
        `step`, `stops` and `format` are the `Slider`'s.
        """
        if name in (*self._declared, LANGUAGE):
            raise ValueError(f"there is a setting {name!r} already")
        check_callback("apply", apply)
        setting = Setting(
            name, default, label, hint, options, low, high, step, stops, format, apply
        )
        self._declared[name], value = setting, default
        if self._file:
            try:
                value = setting.checked(self._file.document["settings"].get(name, default))
            except ValueError as error:
                self._notify(f"The setting {error}. The default is used.")
        self._put(setting, value)

    def remove(self, name: str) -> None:
        """Take a setting away, with its row. What the player chose stays in the file."""
        del self._declared[self._setting(name).name], self._values[name]

    def add_action(self, action: str, *controls: str, title: str) -> None:
        """Bind an action and offer to rebind it, whichever `actions` were given at the start."""
        self._app.input.bind(action, *controls)
        self._added_actions[action] = title
        self._bound.pop(action, None)
        self._adopt_bindings()

    def remove_action(self, action: str) -> None:
        """Undo `add_action`. What the player chose stays in the file."""
        keymap = self.keymap
        del self._added_actions[action]
        keymap.defaults = {name: each for name, each in keymap.defaults.items() if name != action}
        keymap.titles = {name: each for name, each in keymap.titles.items() if name != action}
        self._app.input.bind(action)
        self._bound = dict(self._app.input.bindings)

    def add_languages(self, languages: Iterable[Language], source: Language | None = None) -> None:
        """Offer these beside the `source`, which the game is written in: English by default.

        The setting `"language"` has the code of the one in use. Until the player chooses, that is
        the system's, if it is among them. Of two with the same code, the later one's texts win.
        """
        self._languages.source = source or self._languages.source
        self._languages.add(languages)
        self._app.language = self._languages.current()

    def remove_languages(self, languages: Iterable[Language]) -> None:
        """Undo `add_languages`. What the player chose stays in the file."""
        self._languages.remove(languages)
        self._app.language = self._languages.current()

    def follow(self, name: str, apply: Callable[[Any], object]) -> None:
        """Call `apply(value)` now and on each change, for a setting that is declared already."""
        apply(self._values[self._setting(name).name])
        self._followers.append((name, apply))

    def __getitem__(self, name: str) -> Any:
        if self._app.canvas.in_simulation:
            raise RuntimeError(
                f"a fixed step that read the setting {name!r} would not replay on another machine: "
                "copy it into a resource when the scene is made"
            )
        if name == LANGUAGE:
            return self._app.language.code
        return self._values[self._setting(name).name]

    def __setitem__(self, name: str, value: object) -> None:
        if name == LANGUAGE:
            self._choose_language(value)
            return
        setting = self._setting(name)
        if (value := setting.checked(value)) != self._values[name]:
            self._changed[name] = value
            self._put(setting, value)

    @property
    def keymap(self) -> Keymap:
        """The game's bindings and the player's. A change is applied and stored after the frame."""
        self._adopt_bindings()
        return self._keymap

    def rows(self, words: Words | None = None) -> list[Widget]:
        """A widget for each setting, as it is now, for an options screen of your own."""
        words = translated(words or Words())
        rows: dict[str, Widget] = {}
        for name, setting in self._declared.items():
            label = gettext(setting.label) or words.settings.get(name) or gettext(title_of(name))
            row = setting.row(label, self._values[name], partial(self.__setitem__, name))
            rows[name], row.hint = row, row.hint or words.setting_hints.get(name, "")
        if len(self._languages.codes) > 1:
            label = words.settings.get(LANGUAGE) or gettext(title_of(LANGUAGE))
            code = self._app.language.code
            rows[LANGUAGE] = self._languages.row(label, code, self._choose_language)
        for name, each in rows.items():
            each.local_name = name
        return list(rows.values())

    def leave_user_folder(self) -> None:
        # A test must neither depend on its author's own settings nor change them.
        self._languages.follows_system = False
        if self._is_in_user_folder and LANGUAGE not in self._changed:
            self._languages.chosen = None
        if len(self._languages.codes) > 1:
            self._app.language = self._languages.current()
        if self._is_in_user_folder:
            self._is_in_user_folder, self._file = False, None
            self.notices.clear()
            self._keymap.chosen.clear()
            self._apply_bindings()
            for name, setting in self._declared.items():
                if name not in self._changed and self._values[name] != setting.default:
                    self._put(setting, setting.default)

    def _choose_language(self, code: object) -> None:
        if code not in (codes := self._languages.codes):
            raise ValueError(f"{LANGUAGE} cannot be {code!r:.40}: it is one of {codes}")
        self._changed[LANGUAGE] = self._languages.chosen = code
        self._app.language = self._languages.current()

    def _setting(self, name: str) -> Setting:
        if name not in self._declared:
            raise KeyError(f"there is no setting {name!r}{did_you_mean(name, self._declared)}")
        return self._declared[name]

    def _put(self, setting: Setting, value: object) -> None:
        self._values[setting.name] = value
        if setting.apply:
            setting.apply(value)
        for name, apply in self._followers:
            if name == setting.name:
                apply(value)

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self._warn(notice)

    def _stored_bindings(self) -> dict[str, tuple[str, ...]]:
        chosen = {}
        for action, controls in self._file.document["bindings"].items() if self._file else ():
            try:
                chosen[action] = msgspec.convert(controls, tuple[str, ...])
            except msgspec.ValidationError as error:
                self._notify(f"The controls of {action!r}: {error}. The defaults are used.")
        return chosen

    def _adopt_bindings(self) -> None:
        """Take whatever the game has bound since the last look as those actions' defaults."""
        keymap, bindings = self._keymap, self._app.input.bindings
        if bindings == self._bound:
            return
        new = {action: now for action, now in bindings.items() if now != self._bound.get(action)}
        keymap.defaults = defaults = {**keymap.defaults, **new}
        # What cancels a rebinding stays where the game put it, so its pause menu always opens.
        keymap.fixed = {
            control: next((action for action in defaults if control in defaults[action]), "")
            for control in self._fixed
        }
        titles = (
            {each: title_of(each) for each in defaults} if self._titles is None else self._titles
        )
        titles = {**titles, **self._added_actions}
        keymap.titles = {action: title for action, title in titles.items() if action in defaults}
        for action, control in keymap.unusable():
            self._notify(f"{control!r:.40} cannot be bound to {action!r}, and is left out.")
        for action in new.keys() & keymap.chosen.keys():
            # An empty list is a choice. One with nothing usable in it is a slip.
            if keymap.chosen[action] and not keymap.controls_of(action):
                del keymap.chosen[action]
                self._saved_bindings.pop(action, None)
        self._bound = dict(bindings)
        self._apply_bindings()

    def _apply_bindings(self) -> None:
        self.keymap.apply(self._app.input)
        self._bound = dict(self._app.input.bindings)

    def _after_frame(self) -> None:
        app, chosen = self._app, self.keymap.chosen
        app.playlist.volumes = self._volumes
        for name in _OF_THE_APP:  # such as full screen, by F11
            if (value := bool(getattr(app, name))) != self._values[name]:
                self[name] = value
        if self._file:
            self._file.repair()
        if self._changed or chosen != self._saved_bindings:
            self._apply_bindings()
            if self._file:
                self._file.change(partial(_store, self._changed, self._saved_bindings, {**chosen}))
            self._changed, self._saved_bindings = {}, dict(chosen)


def _store(changed: Document, before: Document, after: Document, document: Document) -> None:
    """Only what this game changed is written, so that what another changed survives."""
    document["settings"] |= changed
    for action in before.keys() - after.keys():
        document["bindings"].pop(action, None)
    document["bindings"] |= {name: now for name, now in after.items() if now != before.get(name)}


def _settings_in(app: App) -> Settings | None:
    owners = (getattr(call, "__self__", None) for call in app.after_frame)
    return next((each for each in owners if isinstance(each, Settings)), None)


def use_test_settings(app: App) -> None:
    if settings := _settings_in(app):
        settings.leave_user_folder()


def _user_folder(name: str) -> Path:
    if not isinstance(name, str) or not _FOLDER_NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a folder on every system; for a path, use file=")
    return platformdirs.user_data_path(name, appauthor=False)
