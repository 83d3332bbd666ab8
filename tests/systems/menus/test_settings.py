import json

import numpy as np
import pytest

from components.look import DAMAGE_NUMBER, DamageNumbers
from components.settings import Settings
from ecs import Invert, Shake
from tests.systems.menus.hands import DEVICES


def in_settings(hands):
    hands.pause()
    hands.choose("Settings")
    return hands


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_alone_changes_every_setting_and_they_are_saved(sit, device):
    labels = "Screen shake", "Flashes", "Glow", "Damage numbers", "Auto-pick", "Telemetry"
    in_settings(sit(device)).choose(*labels)
    off = {"shake": False, "flashes": False, "glow": False, "damage_numbers": False}
    assert sit()[Settings] == Settings(**off, auto_pick=3, telemetry=True)


def test_a_dial_turns_back_by_the_left_key_or_its_left_arrow(sit):
    hands = in_settings(sit())
    hands.choose("Auto-pick")
    hands.tap("key:left", "key:left")
    value = hands.text("20 s")
    hands.app.input.move_pointer(value.x - 78, value.y)
    hands.tap("mouse:left")
    assert hands[Settings].auto_pick == 10


@pytest.mark.parametrize("on", [True, False])
def test_shake_flashes_and_numbers_can_be_turned_off(sit, on):
    hands = sit()
    hands[Settings].shake = hands[Settings].flashes = hands[Settings].damage_numbers = on
    hands.scene.send(Shake(10))
    hands.scene.send(Invert(1))
    hands[DamageNumbers].rows = np.array([(0, 0, 0, 0, 777, 0)], DAMAGE_NUMBER)
    hands.run()
    shaken = hands.app.canvas.camera.x != 0
    assert (shaken, hands.app.canvas.inverted, "777" in hands.words()) == (on, on, on)


def test_telemetry_follows_its_setting_within_a_run(sit, tmp_path):
    hands = in_settings(sit())
    hands.choose("Telemetry", "Telemetry")
    hands.sitting.close()
    (file,) = (tmp_path / "telemetry").iterdir()
    assert [json.loads(line)["event"] for line in file.read_text().splitlines()] == ["start"]


@pytest.mark.parametrize(
    ("device", "control", "bound"),
    [
        ("key", "key:f", {"key:f", "mouse:right", "pad:trigger_right"}),
        ("mouse", "mouse:back", {"key:space", "mouse:back", "pad:trigger_right"}),
        ("pad", "pad:shoulder_right", {"key:space", "mouse:right", "pad:shoulder_right"}),
    ],
)
def test_one_device_alone_rebinds_cancels_and_resets(sit, device, control, bound):
    hands = in_settings(sit(device))
    defaults = dict(hands.app.input.bindings)
    hands.choose("Controls", "Fire")
    hands.pause()
    assert (hands.app.input.bindings, "CONTROLS" in hands.words()) == (defaults, True)
    hands.choose("Fire")
    hands.tap(control)
    assert set(hands.app.input.bindings["fire"]) == set(sit().app.input.bindings["fire"]) == bound
    hands.choose("Reset to defaults")
    assert hands.app.input.bindings == sit().app.input.bindings == defaults


def test_an_edited_profile_cannot_take_the_menus_away(sit, tmp_path):
    bindings = {"confirm": [], "up": ["key:enter", "key:nope"], "grapple": ["key:g"]}
    (tmp_path / "profile.json").write_text(json.dumps({"bindings": bindings}))
    hands = sit()
    assert ["bindings.up" in notice for notice in hands.profile.notices] == [True, True]
    in_settings(hands).choose("Controls", "Reset to defaults")
    assert sit().profile.bindings == {"grapple": ("key:g",)}
