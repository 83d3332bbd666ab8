import time
from contextlib import closing

import numpy as np
import pytest
from typer.testing import CliRunner

from components.weapons import Fired, WeaponDef
from ecs import Sound
from ecs.sound import RATE, record, save_wav
from ecs.sound.speaker import Speaker
from hitstop import Mission
from hitstop.cli import app
from hitstop.game import load_content


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod.toml").write_text('id = "twang"\nversion = "1"')
    (tmp_path / "bow.toml").write_text('[weapon.bow]\nextend = "weapon.pulse"\nsound = "twang"')
    save_wav(0.5 * np.sin(np.arange(RATE // 4) * 0.2), tmp_path / "twang.wav")
    return tmp_path


def test_sound_never_changes_the_digest():
    content, digests = load_content(), []  # afresh, so that no sound has been made yet
    for aloud in False, True:
        with Mission({"seed": 3}, content=content, autopilot=True) as mission:
            for stage in "draw", "sprites":
                mission.scene.remove_system(stage)
            if aloud:
                assert record(mission.app, 4).std() > 0.01
            else:
                mission.scene.remove_system("sound")
                for _ in range(240):
                    mission.frame()
            assert mission.result().kills
            digests.append(mission.scene.world.digest())
    assert digests[0] == digests[1]


def test_loading_and_playing_make_no_sound_but_ask_for_all_to_be_prepared(monkeypatch):
    monkeypatch.setattr(Sound, "_checked", lambda *_: pytest.fail("a sound was made"))
    with Mission(content=load_content(), autopilot=True) as mission:
        assert mission.app.playlist.prepared == list(mission.scene.world.catalog(Sound))
        assert mission.app.playlist.plays
        for _ in range(5):
            mission.frame()


def test_with_no_device_the_game_plays_on_and_says_so_once(stillfire, monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    with Mission(content=stillfire) as mission, closing(Speaker()) as speaker:
        speaker.take(mission.app.playlist)
        for _ in range(3000):
            if not caplog.messages:
                time.sleep(0.01)
        for _ in range(10):
            mission.frame()
            speaker.take(mission.app.playlist)
        assert mission.scene.time.steps == 10
    (message,) = caplog.messages
    assert message.startswith("no audio device, so the game is silent")


def test_a_mod_brings_a_file_for_its_weapon(mod):
    with Mission(content=load_content([mod])) as mission:
        mission.scene.send(Fired(mission.scene.world.catalog(WeaponDef)["weapon.bow"], 0, 0, 0))
        mission.frame()
        (play,) = mission.app.playlist.plays
    assert (play.sound.name, play.sound.seconds) == ("twang", 0.25)


def test_check_names_a_broken_file(mod):
    (mod / "twang.wav").write_bytes((mod / "twang.wav").read_bytes()[:44])
    result = CliRunner().invoke(app, ["check", str(mod)])
    assert result.exit_code == 1
    assert "error: twang: twang.wav: cannot read sound 'twang': it has no samples" in result.output
    assert "1 error," in result.output


def test_check_names_an_events_misspelt_cue(mod):
    (mod / "pulse.toml").write_text('[patch.happening.pulse]\nset.cue = "cue.evnt_blast"')
    (problem,) = load_content([mod]).problems
    assert "did you mean 'cue.event_blast'" in str(problem)
