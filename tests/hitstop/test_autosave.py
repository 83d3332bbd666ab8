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
from tests.systems.menus.hands import Hands


@pytest.fixture
def sit(stillfire, tmp_path):
    return partial(Hands, stillfire, tmp_path)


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


def test_a_run_is_saved_at_its_start_and_every_half_minute_unless_paused(sit, saves, monkeypatch):
    hands = sit(speed=0.01)
    leave_out(hands.scene, "look", "sound", "draw", "sprites")  # which makes its many frames quick
    for frames, count in (298, 1), (3, 2):
        hands.run(frames, dt=0.1)
        assert len(saves) == count
    hands.pause()
    hands.run(2)
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    hands.run(5)
    assert len(saves) <= 3


def test_it_is_saved_as_each_sector_ends_and_begins(sit, saves):
    hands = sit(first=RunDefinition(knobs=Knobs(duration=0.001)), autopilot=True)
    Harness(hands.app, fps=10).until(lambda: hands[Sector].number == 2, 25)
    assert [place for _, *place in saves] == [[1, False], [1, True], [2, False]]


def test_autosaves_change_no_replay_and_one_goes_on_as_the_run_did(
    sit, saves, stillfire, tmp_path, monkeypatch
):
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.45)
    hands = sit(autopilot=True, replay=tmp_path / "a.replay")
    hands.run(13, dt=0.1)
    autosave, steps = SavedRun.read(tmp_path / "run.save"), hands.scene.time.steps
    saved_at, digest = saves[-1][0], close_window(hands)
    assert 1 < saved_at < steps
    assert simulate(stillfire, autosave, steps - saved_at).digest == digest
    assert playback(load_replay(tmp_path / "a.replay"), stillfire).verify() is None


def test_an_autosave_waits_for_a_rewind_to_arrive(sit, saves, monkeypatch):
    hands = sit()
    hands.scene.remove_system("record_past")
    hands.scene.rewind.record(3)
    hands.run(3, dt=0.1)
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    hands.scene.rewind.back(3, duration=0.35)
    hands.run(3, dt=0.1)
    assert (len(saves), hands.scene.rewind.progress) == (1, pytest.approx(0.3 / 0.35))
    hands.run(dt=0.1)
    assert len(saves) == 2


def test_play_goes_on_while_the_disk_is_slow_and_shows_when_it_fails(sit, monkeypatch):
    writes = []
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    monkeypatch.setattr(
        SaveFormat, "write_in_background", lambda *_: writes.append(Future()) or writes[-1]
    )
    hands = sit()
    hands.run(3)
    (slow,) = writes
    slow.set_exception(SaveError("the disk is full"))
    hands.run(2)
    assert "Not saved" in hands.words()
    assert hands.profile.notices == ["The run is not saved: the disk is full."]
    writes[1].set_result(None)
    hands.run(2)
    assert "Not saved" not in hands.words()


def test_a_last_save_that_fails_leaves_the_autosave_and_no_history(sit, tmp_path):
    hands = sit()
    hands.scene.world.spawn(iter([]))
    hands.app.quit()
    hands.sitting.close()
    assert (len(tokens(tmp_path)), Profile(tmp_path).history) == (1, [])


def test_a_death_takes_the_save_away_for_good_and_counts_once(sit, tmp_path, monkeypatch):
    monkeypatch.setattr("hitstop.autosave.INTERVAL", 0.0)
    hands = sit()
    hands[Run].revives_left = 0
    for _, (_, health) in hands.scene.world.each(Ship, Health):
        health.hull = 0
    Harness(hands.app, fps=10).until(lambda: phase_of(hands.scene.world) is RunPhase.RESULTS, 20)
    hands.run(2)
    close_window(hands)
    outcomes = [run.results.outcome for run in Profile(tmp_path).history]
    assert (tokens(tmp_path), outcomes) == ([], ["lost"])
