import json

import numpy as np
import pytest

from components.look import DAMAGE_NUMBER, DamageNumbers
from components.settings import Settings
from ecs import Invert, Shake, ui
from ecs.testing import Harness
from tests.systems.menus.player import DEVICES


def in_settings(player):
    player.pause()
    player.choose("Settings")
    return player


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_alone_changes_every_setting_and_they_are_saved(start_game, device):
    labels = "Screen shake", "Flashes", "Glow", "Damage numbers", "Tutorial", "Telemetry"
    in_settings(start_game(device)).choose(*labels, "Full screen")
    off = {"shake": False, "flashes": False, "glow": False, "damage_numbers": False}
    again = start_game()
    assert again[Settings] == Settings(**off, tutorial=False, telemetry=True)
    assert again.app.fullscreen


def test_a_wait_typed_into_the_profile_is_kept_until_its_slider_moves(start_game, tmp_path):
    (tmp_path / "profile.json").write_text('{"settings": {"auto_pick": 7}}')
    player = in_settings(start_game())
    player.choose("Auto-pick")
    assert (player[Settings].auto_pick, "7 s" in player.words()) == (7, True)
    player.tap("key:right")
    assert start_game()[Settings].auto_pick == 10


def test_a_setting_that_is_added_later_gets_a_row_and_is_stored(start_game, tmp_path):
    player = start_game()
    ui.Settings.of(player.app).add("leech.drain", False, label="Drain")
    Harness(in_settings(player).app).choose("Drain")
    assert json.loads((tmp_path / "profile.json").read_bytes())["settings"] == {"leech.drain": True}


@pytest.mark.parametrize("control", ["key:up", "key:enter", "pad:a", "pad:dpad_left", "key:f11"])
def test_a_control_that_the_screens_need_cannot_be_rebound(start_game, control):
    player = in_settings(start_game())
    defaults = dict(player.app.input.bindings)
    player.choose("Controls", "Fire")
    player.tap(control)
    assert any(each.endswith("cannot be rebound.") for each in player.words())
    assert player.app.input.bindings == defaults


@pytest.mark.parametrize("on", [True, False])
def test_shake_flashes_and_numbers_can_be_turned_off(start_game, on):
    player = start_game()
    player[Settings].shake = player[Settings].flashes = player[Settings].damage_numbers = on
    player.scene.send(Shake(10))
    player.scene.send(Invert(1))
    player[DamageNumbers].rows = np.array([(0, 0, 0, 0, 777, 0)], DAMAGE_NUMBER)
    player.run()
    shaken = player.app.canvas.camera.x != 0
    assert (shaken, player.app.canvas.inverted, "777" in player.words()) == (on, on, on)


def test_telemetry_follows_its_setting_within_a_run(start_game, tmp_path):
    player = in_settings(start_game())
    player.choose("Telemetry", "Telemetry")
    player.host.close()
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
def test_one_device_alone_rebinds_cancels_and_resets(start_game, device, control, bound):
    player = in_settings(start_game(device))
    defaults = dict(player.app.input.bindings)
    player.choose("Controls", "Fire")
    player.pause()
    assert (player.app.input.bindings, "CONTROLS" in player.words()) == (defaults, True)
    player.choose("Fire")
    player.tap(control)
    assert (
        set(player.app.input.bindings["fire"])
        == set(start_game().app.input.bindings["fire"])
        == bound
    )
    player.choose("Reset to defaults")
    assert player.app.input.bindings == start_game().app.input.bindings == defaults


def test_an_edited_profile_cannot_take_the_menus_away(start_game, tmp_path):
    bindings = {"confirm": [], "up": ["key:enter", "key:nope"], "grapple": ["key:g"]}
    (tmp_path / "profile.json").write_text(json.dumps({"bindings": bindings}))
    player = start_game()
    assert ["cannot be bound to 'up'" in notice for notice in player.profile.notices] == [
        True,
        True,
    ]
    in_settings(player).choose("Controls", "Reset to defaults")
    assert start_game().profile.file.document["bindings"] == {"grapple": ["key:g"]}
