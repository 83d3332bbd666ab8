import pytest

from components.cards import CardMenu
from components.combat import Health
from components.effects import ArtifactDef, GainArtifact
from components.experience import GainXp
from components.rewards import Rewards
from components.run import Run
from components.screens import RunPhase
from components.ship import Ship
from components.weapons import WeaponDef
from systems.screens import phase_of
from systems.weapons.offers import mounted
from tests.systems.menus.player import CONFIRM, DEVICES


def health(player):
    return next(health for _, (_, health) in player.scene.world.each(Ship, Health))


@pytest.mark.parametrize(
    "control",
    ["key:escape", "key:enter", "key:p", "key:backspace", "mouse:middle", "pad:start", "pad:b"],
)
def test_resuming_releases_only_the_menus_own_pause(start_game, control):
    player = start_game()
    player.pause()
    player.app.input.move_pointer(640, 360)
    with player.scene.time.pause():
        player.tap(control)
        assert player.scene.time.paused
    assert not player.scene.time.paused
    assert "PAUSED" not in player.words()


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_alone_works_the_pause_menu(start_game, device):
    player = start_game(device)
    health(player).hull = 10
    player.pause()
    weapon = mounted(player.scene.world)[0].kind.title
    player.choose("Weapon modes", weapon)
    assert (mounted(player.scene.world)[0].manual, player.scene.time.paused) == (True, True)
    player.choose("Back", "Recover from stuck")
    assert (health(player).hull, player.scene.time.paused) == (health(player).maximum, False)

    player.pause()
    player.choose("End run", "Yes, end run")
    assert (player[Run].outcome, player.scene.time.paused) == ("abandoned", False)
    player.pause()
    assert (phase_of(player.scene.world), player.scene.time.paused) == (RunPhase.RESULTS, False)


@pytest.mark.parametrize("device", DEVICES)
def test_restarting_abandons_a_run_and_quitting_does_not(start_game, device):
    player = start_game(device)
    for labels in ("Restart", "Yes, restart"), ("Save and quit",):
        player.pause()
        player.choose(*labels)
    player.host.close()
    runs = [(run.seed, run.results.outcome) for run in player.profile.history]
    assert (player.app.scenes, runs) == ((), [(5, "abandoned")])


@pytest.mark.parametrize("device", DEVICES)
def test_the_press_that_resumes_over_a_reward_picks_no_card(start_game, device):
    player = start_game(device)
    player.scene.send(GainXp(50))
    player.run(50, dt=0.1)
    player.pause()
    player.tap("key:2")
    player.choose("Recover from stuck")
    assert "This works only in flight." in player.words()
    player.choose("Resume")
    assert (player.scene.time.paused, player.scene.command_log) == (False, [])
    player.tap("key:3")
    assert [command.slot for _, command in player.scene.command_log] == [2]


def test_the_reveal_holds_in_a_pause(start_game):
    player = start_game()
    player.scene.send(GainXp(50))
    player.run(10)
    player.pause()
    age = player[CardMenu].age
    player.run(10)
    assert player[CardMenu].age == age > 0


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("label", ["Restart", "End run"])
def test_pressing_again_and_again_gives_no_run_up(start_game, device, label):
    player = start_game(device)
    run = player.scene
    player.pause()
    player.choose(label)
    assert f"{label.upper()}?" in player.words()
    player.tap(*[CONFIRM[device]] * 4)
    player.run(2)
    assert (player.scene, player[Run].outcome, player.profile.history) == (run, "playing", [])


@pytest.mark.parametrize("device", DEVICES)
def test_going_to_the_title_saves_the_run_and_continue_resumes_it(start_game, device):
    player = start_game(device)
    player.run(20)
    player.pause()
    left = player.scene.time.steps, player.scene.world.digest()
    player.choose("Save and go to title", "Continue")
    assert (player.scene.time.steps, player.scene.world.digest()) == left
    assert (player.profile.history, player.focus) == ([], "Resume")


def test_losing_the_focus_pauses_and_never_resumes(start_game):
    player, watched = start_game(), start_game(autopilot=True, counted=False)
    for each in player, player, watched:
        each.app.input.lose_focus()
        each.run()
    assert (player.scene.time.paused, watched.scene.time.paused) == (True, False)


def test_the_pause_shows_the_build(start_game):
    player = start_game()
    world = player.scene.world
    artifact = next(iter(world.catalog(ArtifactDef)))
    player.scene.send(GainArtifact(artifact))
    player.run(2)
    player[Rewards].upgrades.update({"upgrade.damage": 3, "upgrade.of_a_mod_that_is_off": 1})
    health(player).hull = 41.2
    player.pause()
    words = player.words()

    def after(label):
        return words[words.index(label, words.index("STATS")) + 1]

    assert (after("Hull"), after("Damage")) == ("42 / 100", "100%")
    assert {"Hot Rounds", "Taken: 3", artifact.title, "Level 1/5"} <= set(words)
    merges = [each.title for each in world.catalog(WeaponDef) if each.merged_from]
    assert set(merges) <= set(words)
    assert after("Tempest") == "Pulse Cannon 1/5 + Needler 0/5"
    assert min(merges, key=words.index) == "Tempest"
