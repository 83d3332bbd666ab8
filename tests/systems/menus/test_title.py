import pytest

from components.results import Results
from components.run import Run
from components.run_definition import RunDefinition
from hitstop.profile import Profile
from tests.systems.menus.hands import DEVICES


def win(folder, seed=0, **where):
    scores = {"seconds": 754, "sector": 5, "level": 30, "kills": 4321, "score": 80}
    Profile(folder).add_run(seed, Results(outcome="won", medal="Gold", **scores, **where))


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_alone_chooses_a_run_and_plays_it(sit, tmp_path, device):
    win(tmp_path)
    hands = sit(device, title=True)
    hands.choose("Ship", "Planet", "Challenge", "Run history", "Back", "Settings", "Back", "Play")
    chosen = {"ship": "ship.wasp", "planet": "planet.cinder", "challenge": True}
    assert hands[RunDefinition] == RunDefinition(seed=5, runs_played=1, **chosen)
    assert len(hands.app.scenes) == 1


@pytest.mark.parametrize("device", DEVICES)
def test_quitting_from_the_title_records_no_run(sit, device):
    hands = sit(device, title=True)
    hands.choose("Quit")
    assert (hands.app.scenes, hands.profile.runs_played) == ((), 0)


def test_the_challenge_is_locked_before_a_win(sit):
    hands = sit(title=True)
    hands.choose("Challenge")
    assert "Locked" in hands.words()
    hands.choose("Play")
    assert not hands[RunDefinition].challenge


def test_the_chosen_ship_flies_behind_the_title_with_no_readouts_and_no_pause(sit):
    hands = sit(title=True)
    hands.choose("Ship")
    hands.tap("key:escape")
    hands.run(5)
    behind = hands.app.scenes[0]
    assert (behind.world.resource(Run).ship, behind.time.steps) == ("ship.wasp", 7)
    assert "KILLS" not in hands.words()


def test_the_history_pages_from_the_latest_run_even_of_a_mod_that_is_off(sit, tmp_path):
    for seed in range(900, 911):
        win(tmp_path, seed, ship="ship.comet", planet="planet.rime")
    hands = sit(title=True)
    assert {"Kestrel", "Rime"} <= set(hands.words())
    hands.choose("Run history")
    assert {"910", "901", "comet", "Rime", "Won", "12:34", "4,321"} <= set(hands.words())
    assert "900" not in hands.words()
    hands.choose("Page")
    assert {"900", "901"} & set(hands.words()) == {"900"}


def test_a_damaged_profile_is_reported_on_the_title(sit, tmp_path):
    (tmp_path / "profile.json").write_text("{")
    assert any("profile.damaged-1.json" in words for words in sit(title=True).words())
