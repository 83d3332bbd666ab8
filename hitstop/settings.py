"""Declares Stillfire's settings."""

from functools import partial
from typing import Any

from components.settings import Settings
from ecs import App, ui
from ecs.i18n import N_, tr
from hitstop.controls import FIXED, TITLES, bind_controls

_WAITS = (0.0, 3.0, 5.0, 10.0, 20.0)  # seconds


def add_settings(app: App, file: ui.SettingsFile | None = None) -> Settings:
    """Bind the controls and declare the settings, which are stored if there is a `file`.

    Returns the resource for the app's scenes, which follows each change.
    """
    bind_controls(app)
    settings = ui.Settings(app, file=file, volumes=(), actions=TITLES, fixed=FIXED)
    resource = Settings()

    def add(name: str, label: str, hint: str, **options: Any) -> None:
        settings.add(name, getattr(resource, name), label=label, hint=hint, **options)

    add("glow", N_("Glow"), N_("Glow, the vignette and the rippling lattice. Off is faster."))
    add("damage_numbers", N_("Damage numbers"), N_("Each hit shows how much it took."))
    add("music_volume", N_("Music"), N_("How loud the music is."), step=0.1)
    add("effects_volume", N_("Sound effects"), N_("How loud everything else is."), step=0.1)
    hint = N_("A card is picked for you after this long.")
    add("auto_pick", N_("Auto-pick"), hint, high=1e9, stops=_WAITS, format=_wait)
    add("tutorial", N_("Tutorial"), N_("A prompt explains each new thing, once."))
    add(
        "telemetry",
        N_("Telemetry"),
        N_("Log each run to a file beside your profile. None is sent."),
    )
    for name in Settings.__struct_fields__:
        settings.follow(name, partial(setattr, resource, name))
    return resource


def _wait(seconds: float) -> str:
    return tr("{seconds:g} s", seconds=seconds) if seconds else tr("Off")
