from concurrent.futures import Future
from functools import partial

import pytest

from components.combat import Health
from components.run import Run
from components.run_definition import Knobs, RunDefinition
from components.screens import RunPhase
from components.sectors import Sector
from components.ship import Ship
from ecs.mods.systems import leave_out
from ecs.saves import SaveError, SaveFormat
from ecs.testing import Harness
from hitstop.profile import Profile
from hitstop.replays import load_replay, playback
from hitstop.saved_run import SavedRun
from hitstop.simulate import simulate
from systems.screens import phase_of
from tests.hitstop.test_saved_run import close_window, tokens
from tests.systems.menus.player import Player


@pytest.fixture
def start_game(stillfire, tmp_path):
    return partial(Player, stillfire, tmp_path)


@pytest.fixture
def saves(monkeypatch):
    """The step and sector of each save, which is on the disk by the next frame."""
    made, write = [], SaveFormat.write_in_background

    def note(self, scene, *arguments):
        sector = scene.world.resource(Sector)
        made.append((scene.time.steps, sector.number, sector.cleared))
        (future := write(self, scene, *arguments)).exception()
        return future

    monkeypatch.setattr(SaveFormat, "write_in_background", note)
    return made


def test_a_run_is_saved_at_its_start_and_every_half_minute_unless_paused(
    start_game, saves, monkeypatch
):
    player = start_game(speed=0.01)
    leave_out(player.scene, "look", "sound", "draw", "sprites")  # which makes its many frames quick
    for frames, count in (298, 1), (3, 2):
        player.run(frames, dt=0.1)
        assert len(saves) == count
    player.pause()
    player.run(2)
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    player.run(5)
    assert len(saves) <= 3


def test_it_is_saved_as_each_sector_ends_and_begins(start_game, saves):
    player = start_game(first=RunDefinition(knobs=Knobs(duration=0.001)), autopilot=True)
    Harness(player.app, fps=10).until(lambda: player[Sector].number == 2, 25)
    assert [place for _, *place in saves] == [[1, False], [1, True], [2, False]]


def test_autosaves_change_no_replay_and_one_goes_on_as_the_run_did(
    start_game, saves, stillfire, tmp_path, monkeypatch
):
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.45)
    player = start_game(
        first=RunDefinition(chests=()), autopilot=True, replay=tmp_path / "a.replay"
    )
    player.run(13, dt=0.1)
    autosave, steps = SavedRun.read(tmp_path / "run.save"), player.scene.time.steps
    saved_at, digest = saves[-1][0], close_window(player)
    assert 1 < saved_at < steps
    assert simulate(stillfire, autosave, steps - saved_at).digest == digest
    assert playback(load_replay(tmp_path / "a.replay"), stillfire).verify() is None


def test_an_autosave_waits_for_a_rewind_to_arrive(start_game, saves, monkeypatch):
    player = start_game()
    player.scene.remove_system("record_past")
    player.scene.rewind.record(3)
    player.run(3, dt=0.1)
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    player.scene.rewind.back(3, duration=0.35)
    player.run(3, dt=0.1)
    assert (len(saves), player.scene.rewind.progress) == (1, pytest.approx(0.3 / 0.35))
    player.run(dt=0.1)
    assert len(saves) == 2


def test_play_goes_on_while_the_disk_is_slow_and_shows_when_it_fails(start_game, monkeypatch):
    writes = []
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    monkeypatch.setattr(
        SaveFormat, "write_in_background", lambda *_: writes.append(Future()) or writes[-1]
    )
    player = start_game()
    player.run(3)
    (slow,) = writes
    slow.set_exception(SaveError("the disk is full"))
    player.run(2)
    assert "Not saved" in player.words()
    assert player.profile.notices == ["The run is not saved: the disk is full."]
    writes[1].set_result(None)
    player.run(2)
    assert "Not saved" not in player.words()


def test_a_last_save_that_fails_leaves_the_autosave_and_no_history(start_game, tmp_path):
    player = start_game()
    player.scene.world.spawn(iter([]))
    player.app.quit()
    player.host.close()
    assert (len(tokens(tmp_path)), Profile(tmp_path).history) == (1, [])


def test_a_death_takes_the_save_away_for_good_and_counts_once(start_game, tmp_path, monkeypatch):
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    player = start_game()
    player[Run].revives_left = 0
    for _, (_, health) in player.scene.world.each(Ship, Health):
        health.hull = 0
    Harness(player.app, fps=10).until(lambda: phase_of(player.scene.world) is RunPhase.RESULTS, 20)
    player.run(2)
    close_window(player)
    outcomes = [run.results.outcome for run in Profile(tmp_path).history]
    assert (tokens(tmp_path), outcomes) == ([], ["lost"])
