"""The settings page. A setting is a field of `Settings` and one line here."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from components.menus import Menu, Page, SettingChoices
from components.settings import Keymap, Settings, SettingsChanged
from components.tutorial import Learnt
from ecs import Tick
from systems.menus.rows import ON_OFF, Listing, Row, back_row, dial, link, slider


def settings_page(tick: Tick) -> Listing:
    settings = tick.world.resource(Settings)

    def put(field: str, value: object) -> None:
        setattr(settings, field, value)
        tick.send(SettingsChanged())

    def row(field: str, label: str, note: str, names: Mapping[Any, str] = ON_OFF) -> Row:
        return dial(label, names, getattr(settings, field), partial(put, field), note)

    def volume(field: str, label: str, note: str) -> Row:
        now = getattr(settings, field)
        levels = sorted({now, *tick.world.resource(SettingChoices).volume})
        names = {level: f"{level:.0%}" if level else "Off" for level in levels}
        return slider(label, names, now, partial(put, field), note)

    waits = sorted({0.0, settings.auto_pick, *tick.world.resource(SettingChoices).auto_pick})
    countdowns = {wait: f"{wait:g} s" if wait else "Off" for wait in waits}
    rows = [
        volume("music_volume", "Music", "How loud the music is."),
        volume("effects_volume", "Sound effects", "How loud everything else is."),
        row("shake", "Screen shake", "Hits and blasts shake the picture."),
        row("flashes", "Flashes", "The whole screen flashes, as when the shield breaks."),
        row("glow", "Glow", "Glow, the vignette and the rippling lattice. Off is faster."),
        row("damage_numbers", "Damage numbers", "Each hit shows how much it took."),
        row("auto_pick", "Auto-pick", "A card is picked for you after this long.", countdowns),
        row("telemetry", "Telemetry", "Log each run to a file beside your profile. None is sent."),
        row("tutorial", "Tutorial", "A prompt explains each new thing, once."),
    ]
    if learnt := tick.world.try_resource(Learnt):
        note = "See every prompt again."
        rows.append(Row("Repeat the tutorial", lambda: _forget(tick, learnt), note))
    if tick.world.try_resource(Keymap):
        rows.append(link(tick, "Controls", Page.CONTROLS, "Rebind keys and buttons."))
    return Listing("Settings", [*rows, back_row(tick)])


def _forget(tick: Tick, learnt: Learnt) -> None:
    learnt.lessons.clear()
    tick.world.resource(Settings).tutorial = True
    tick.world.resource(Menu).top.remark = "Every prompt will be shown again."
    tick.send(SettingsChanged())
