import pytest

from components.run import Run
from components.sectors import Sector
from ecs import Clock, system
from hitstop.game import load_content
from hitstop.profile import Profile
from hitstop.saved_run import SavedRun
from tests.ecs.mods.toy import manifest, write_files
from tests.hitstop.test_saved_run import tokens
from tests.systems.menus.player import CONFIRM, DEVICES, Player

FUSE = """
from ecs import Clock, system

@system(clock=Clock.SIM)
def burn(tick):
    assert tick.time.steps < 20, "the fuse is out"

def setup(mod):
    mod.system(burn)
"""


class Survivor(Player):
    """Runs each frame as the window's loop does."""

    def __init__(self, *arguments, **options):
        self.errors = []
        super().__init__(*arguments, **options)

    def run(self, frames=1, dt=1 / 60):
        for _ in range(frames):
            with self.host.catching_crashes(self.errors.append):
                self.app.frame(dt)

    def crash(self):
        self.run(13, dt=0.1)
        return " ".join(self.words())


@pytest.fixture(scope="module")
def fused(tmp_path_factory):
    files = {"mod.toml": manifest("fuse"), "mod.py": FUSE}
    return load_content([write_files(tmp_path_factory.mktemp("fuse"), files)])


@pytest.mark.parametrize("device", DEVICES)
def test_the_screen_names_the_mod_and_offers_the_autosave(fused, tmp_path, device):
    player = Survivor(fused, tmp_path, device)
    said = player.crash()
    for part in "AssertionError: the fuse is out", "Mod fuse, mod.py, line 6", "hitstop replay":
        assert part in said
    player.choose("Continue from the last autosave")
    assert (player.scene.time.steps, len(player.errors), player.profile.history) == (1, 1, [])
    player.choose("Resume")
    player.crash()
    player.choose("Continue without fuse", "Resume")
    player.run(4, dt=0.1)
    assert (player.scene.time.steps > 20, len(player.errors), len(tokens(tmp_path))) == (True, 2, 1)


def test_a_press_that_was_meant_for_the_run_does_not_dismiss_it(fused, tmp_path):
    player = Survivor(fused, tmp_path)
    player.run(5, dt=0.1)
    player.tap(CONFIRM["key"])
    player.run()
    assert "A MOD HAS FAILED" in player.words()


def test_a_crash_behind_the_title_stops_only_the_background(fused, tmp_path):
    player = Survivor(fused, tmp_path, title=True)
    player.choose("Ship")
    assert "the fuse is out. Mod fuse, mod.py, line 6" in player.crash()
    assert (len(player.app.scenes), len(player.errors)) == (1, 1)
    player.choose("Planet", "Ship")
    player.tap("key:up", "key:enter")
    assert (player[Run].ship, player[Run].planet) == ("ship.bastion", "planet.cinder")


def test_half_a_step_is_not_saved_even_if_it_asked_to_quit(stillfire, tmp_path):
    @system(clock=Clock.SIM)
    def slam_the_door(tick):
        tick.app.quit()
        raise ValueError

    player = Survivor(stillfire, tmp_path)
    player.scene.add_system(slam_the_door)
    assert "THE GAME HAS FAILED" in player.crash()
    player.choose("Quit game")
    player.host.close()
    scene, _ = SavedRun.read(tmp_path / "run.save").resume(stillfire)
    assert (scene.time.steps, Profile(tmp_path).history) == (1, [])


def test_a_crash_in_the_fireworks_does_not_cost_the_win(fused, tmp_path):
    player = Survivor(fused, tmp_path)
    player.run(3, dt=0.1)
    player[Sector].last = player[Sector].cleared = True
    player.scene.remove_system("run_sector")
    assert "autosave" not in player.crash()
    assert (Profile(tmp_path).challenge_unlocked, tokens(tmp_path)) == (True, [])


def test_a_crash_of_the_crash_screen_ends_the_game(fused, tmp_path):
    player = Survivor(fused, tmp_path)
    player.crash()
    with pytest.raises(ValueError, match="again"), player.host.catching_crashes(print):
        raise ValueError("again")
