"""Mods that translate Stillfire, and the command that writes their template."""

import shutil
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from ecs import ui
from hitstop.game import load_content
from hitstop.texts import game_template
from tests.systems.menus.player import Player

MODS = Path(__file__).parents[2] / "examples" / "mods"
SETUP = """
from ecs.i18n import tr

def setup(mod):
    mod.option("mood", "calm", options={"calm": "Calm"}, hint="How they fly.")
    mod.bind("honk", "key:h")

def greet():
    return tr("Hello")
"""


@pytest.fixture(scope="module")
def french():
    content = load_content([MODS / "french"])
    assert content.problems == []
    return content


def texts_in(file):
    with file.open("rb") as stream:
        return {each.id for each in read_po(stream) if each.id}


def test_the_sample_has_only_texts_that_the_game_has(french):
    french.add_texts(template := game_template(french), "french")
    texts = (each if isinstance(each, str) else each[0] for each in texts_in(MODS / "french/fr.po"))
    assert [each for each in texts if each not in template] == []


def test_a_change_of_language_shows_in_mid_run_and_changes_no_state(french, tmp_path):
    digests = []
    for folder, row in ("en", "Glow"), ("fr", "Language"):
        game = Player(french, tmp_path / folder)
        game.run(30)
        game.pause()
        game.choose("Settings", row)
        game.tap("key:escape", "key:escape")
        game.run(30)
        digests.append(game.scene.world.digest())
    assert {"COQUE", "Canon à impulsions", "AUTO"} <= set(game.words())
    assert digests[0] == digests[1]
    game.pause()
    game.choose("Sauver et aller au titre")
    assert "Continuer" in game.words()
    assert "Jouer" in Player(french, tmp_path / "fr", title=True).words()


def test_a_run_whose_menus_were_clicked_in_french_replays(french, hitstop, tmp_path):
    game = Player(french, tmp_path, "mouse", replay=(file := tmp_path / "run.replay"))
    ui.Settings.of(game.app)["language"] = "fr"
    game.pause()
    game.choose("Modes de tir", "Canon à impulsions", "Retour", "Reprendre")
    game.run(20)
    assert "MANUAL" in game.words()
    game.host.close()
    assert hitstop("replay", file, "--verify").exit_code == 0


def test_a_fault_fails_the_check_and_shows_in_mods_but_the_rest_plays(
    hitstop, tmp_path, monkeypatch
):
    mod = shutil.copytree(MODS / "french", tmp_path / "french")
    (mod / "de.po").write_text('\n\nmsgid "LEVEL {level}"\nmsgstr "STUFE {stufe}"')
    fault = (
        "de.po: line 3: the translation of 'LEVEL {level}' has the placeholder {stufe}; "
        "its placeholders are {level}"
    )
    monkeypatch.setattr("hitstop.cli.mods._try_out", lambda content: None)  # it takes long
    result = hitstop("check", mod)
    assert (result.exit_code, result.output.splitlines()) == (
        1,
        [f"error: french: {fault}", "loaded: stillfire, french", "1 error, 0 warnings"],
    )
    game = Player(load_content([mod]), tmp_path, title=True)
    game.choose("Mods")
    assert {"Errors in its translations:", fault} <= set(game.words())
    ui.Settings.of(game.app)["language"] = "fr"
    game.tap("key:escape")
    assert "Jouer" in game.words()


def test_a_mods_template_has_its_own_texts_alone(hitstop, tmp_path):
    (mod := tmp_path / "geese").mkdir()
    (mod / "mod.toml").write_text('id = "geese"\nversion = "1"\nname = "Geese"')
    (mod / "mod.py").write_text(SETUP)
    (mod / "data.toml").write_text(
        '[weapon.beak]\nextend = "weapon.pulse"\ntitle = "Beak"\n'
        '[patch.weapon.pulse]\nset.text = "It honks."'
    )
    assert hitstop("extract", file := tmp_path / "geese.pot", mod).exit_code == 0
    assert texts_in(file) == {
        *("Geese", "Mood", "Calm", "How they fly.", "Honk", "Hello", "Beak", "It honks.")
    }


def test_another_games_template_has_the_engines_texts_and_not_stillfires(hitstop, tmp_path):
    (tmp_path / "play.py").write_text(SETUP)
    assert hitstop("extract", file := tmp_path / "game.pot", tmp_path).exit_code == 0
    assert {"Hello", "Options", "Pulse Cannon"} & texts_in(file) == {"Hello", "Options"}


def test_extract_never_writes_over_a_translation(hitstop, tmp_path):
    assert hitstop("extract", tmp_path / "fr.po").exit_code == 2
