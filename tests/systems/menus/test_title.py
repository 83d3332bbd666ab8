import pytest

from components.results import Results
from components.run import Run
from components.run_definition import RunDefinition
from components.ship import ShipDef
from hitstop.profile import Profile
from tests.systems.menus.player import DEVICES


def win(folder, seed=0, **where):
    scores = {"seconds": 754, "sector": 5, "level": 30, "kills": 4321, "score": 80}
    Profile(folder).add_run(seed, Results(outcome="won", medal="Gold", **scores, **where))


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_alone_chooses_a_run_and_plays_it(start_game, tmp_path, device):
    win(tmp_path)
    player = start_game(device, title=True)
    player.choose("Ship", "Planet", "Challenge", "Run history", "Back", "Settings", "Back", "Play")
    chosen = {"ship": "ship.wasp", "planet": "planet.cinder", "challenge": True}
    assert player[RunDefinition] == RunDefinition(seed=5, runs_played=1, **chosen)
    assert len(player.app.scenes) == 1


@pytest.mark.parametrize("device", DEVICES)
def test_quitting_from_the_title_records_no_run(start_game, device):
    player = start_game(device, title=True)
    player.choose("Quit")
    assert (player.app.scenes, player.profile.runs_played) == ((), 0)


def test_the_challenge_is_locked_before_a_win(start_game):
    player = start_game(title=True)
    player.choose("Challenge")
    assert "Locked" in player.words()
    player.choose("Play")
    assert not player[RunDefinition].challenge


def test_the_chosen_ship_flies_behind_the_title_with_no_readouts_and_no_pause(start_game):
    player = start_game(title=True)
    player.choose("Ship")
    player.tap("key:escape")
    player.run(5)
    behind = player.app.scenes[0]
    assert (behind.world.resource(Run).ship, behind.time.steps) == ("ship.wasp", 7)
    assert "KILLS" not in player.words()


def test_the_history_scrolls_from_the_latest_run_even_of_a_mod_that_is_off(start_game, tmp_path):
    for seed in range(900, 913):
        win(tmp_path, seed, ship="ship.comet", planet="planet.rime")
    player = start_game(title=True)
    assert {"Kestrel", "Rime"} <= set(player.words())
    player.choose("Run history")
    assert {"912", "901", "comet", "Rime", "Won", "12:34", "4,321"} <= set(player.words())
    assert "900" not in player.words()
    player.tap("key:down")
    assert {"900", "912"} & set(player.words()) == {"900"}


def test_a_damaged_profile_is_reported_on_the_title(start_game, tmp_path):
    (tmp_path / "profile.json").write_text("{")
    assert any("profile.damaged-1.json" in words for words in start_game(title=True).words())


def test_the_chosen_ship_and_planet_are_remembered_without_a_run(start_game, tmp_path):
    win(tmp_path, ship="ship.kestrel", planet="planet.meridian")
    start_game(title=True).choose("Ship", "Planet", "Quit")
    assert {"Wasp", "Cinder"} <= set(start_game(title=True).words())
    asked = start_game(title=True, first=RunDefinition(ship="ship.kestrel"))
    assert {"Kestrel", "Cinder"} <= set(asked.words())


def test_the_hangar_shows_the_rarity_of_the_chosen_ship(start_game):
    player = start_game(title=True)
    player.choose("Ship")
    rarity = player.scene.world.catalog(ShipDef)["ship.wasp"].rarity
    assert player.text(rarity.title).color == rarity.color
