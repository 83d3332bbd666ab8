"""A replay does not depend on what its player, or its viewer, has installed for looks."""

import shutil
from pathlib import Path

import pytest

from components.menus import PauseMenu
from components.run import Recover
from components.settings import Settings
from ecs import ui
from hitstop.game import load_content
from hitstop.replays import load_replay, playback
from tests.ecs.draw.test_font import SANS
from tests.systems.menus.player import Player

FRENCH = Path(__file__).parents[2] / "examples" / "mods" / "french"
SKINS = """
from ecs.ui import Label, UIPlugin

def setup(mod):
    mod.option("pilot", "Ada", cosmetic=True)
    for name in "trail", "sparks", "halo":
        mod.option(name, True, cosmetic=True)
    mod.bind("wave", "key:v")
    mod.on_scene(lambda scene: scene.add_plugin(UIPlugin(Label("Skins", at="topleft"), keys=False)))
"""


@pytest.fixture(scope="module")
def dressed(tmp_path_factory):
    """With a language and its font, rows of settings and of controls, and a HUD."""
    mod = shutil.copytree(FRENCH, tmp_path_factory.mktemp("mods") / "skins")
    (mod / "mod.toml").write_text('id = "skins"\nversion = "1"')
    (mod / "mod.py").write_text(SKINS)
    shutil.copy(SANS, mod / "fr.ttf")
    content = load_content([mod])
    assert content.problems == []
    return content


def outcome(scene):
    world = scene.world
    return scene.command_log, world.resource(Settings), world.resource(PauseMenu).is_open


def assert_replays(player, content, language="en"):
    """Each test ends with a Recover, which shows that the menus were left as they had been."""
    player.run(3)
    recorded, file = outcome(player.scene), player.profile.folder / "run.replay"
    player.host.close()
    app = playback(load_replay(file), content)
    ui.Settings.of(app)["language"] = language
    (scene,) = app.scenes
    assert app.verify() is None
    assert outcome(scene)[:2] == recorded[:2]
    assert Recover() in [command for _, command in scene.command_log]


def paused(content, folder, device="key"):
    player = Player(content, folder, device, replay=folder / "run.replay")
    player.pause()
    return player


def recover(player):
    player.tap("key:escape", "key:home", *["key:down"] * 3, "key:enter")


def test_the_row_of_languages_may_be_missing(dressed, stillfire, tmp_path):
    player = paused(dressed, tmp_path)
    player.choose("Settings")
    player.tap("key:end", "key:up", "key:right", "key:left", "key:enter")
    assert player.app.language.code == "fr"
    recover(player)
    assert_replays(player, stillfire)


def test_a_mods_text_field_and_its_keyboard_may_be_missing(dressed, stillfire, tmp_path):
    player = paused(dressed, tmp_path)
    player.choose("Settings")
    player.tap("key:end", *["key:up"] * 5, "key:backspace", "pad:a", "pad:a", "pad:b")
    assert ui.Settings.of(player.app)["skins.pilot"] not in ("Ada", "Ad")
    recover(player)
    assert_replays(player, stillfire)


def test_a_mods_action_may_be_missing_while_it_is_rebound(dressed, stillfire, tmp_path):
    player = paused(dressed, tmp_path)
    player.choose("Settings")
    player.tap("key:end", "key:left", "key:left", "key:enter", "key:end", "key:up")
    assert player.focus == "Wave"
    player.tap("key:enter", "key:escape", "key:enter", "key:backspace", "key:escape")
    recover(player)
    assert_replays(player, stillfire)


@pytest.mark.parametrize("device", ["key", "mouse"])
def test_the_viewer_may_have_rows_that_the_player_lacked(dressed, stillfire, tmp_path, device):
    player = paused(stillfire, tmp_path, device)
    player.choose("Settings", "Telemetry", "Auto-pick")
    player.tap("key:right", "key:end", "key:up", "key:up", "key:enter")
    assert (player[Settings].auto_pick, player[Settings].tutorial) == (3, False)
    recover(player)
    assert_replays(player, dressed, "fr")


def test_a_run_that_was_saved_and_continued_needs_no_translation(stillfire, tmp_path):
    french = load_content([FRENCH])
    first = Player(french, tmp_path)
    first.pause()
    first.choose("Save and quit")
    player = Player(french, tmp_path, title=True, replay=tmp_path / "run.replay")
    player.choose("Continue")
    player.run(2)
    if not player[PauseMenu].is_open:
        player.pause()
    player.choose("Settings")
    recover(player)
    assert_replays(player, stillfire)
