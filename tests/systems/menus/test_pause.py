import pytest

from components.cards import CardMenu
from components.combat import Health
from components.experience import GainXp
from components.run import Run
from components.screens import RunPhase
from components.ship import Ship
from systems.screens import phase_of
from systems.weapons.offers import mounted
from tests.systems.menus.hands import CONFIRM, DEVICES


def health(hands):
    return next(health for _, (_, health) in hands.scene.world.each(Ship, Health))


@pytest.mark.parametrize("control", ["key:escape", "key:enter", "pad:start", "pad:a", "pad:b"])
def test_resuming_releases_only_the_menus_own_pause(sit, control):
    hands = sit()
    hands.pause()
    with hands.scene.time.pause():
        hands.tap(control)
        assert hands.scene.time.paused
    assert not hands.scene.time.paused
    assert "PAUSED" not in hands.words()


@pytest.mark.parametrize("device", DEVICES)
def test_one_device_alone_works_the_pause_menu(sit, device):
    hands = sit(device)
    health(hands).hull = 10
    hands.pause()
    weapon = mounted(hands.scene.world)[0].kind.title
    hands.choose("Weapon modes", weapon)
    assert (mounted(hands.scene.world)[0].manual, hands.scene.time.paused) == (True, True)
    hands.choose("Back", "Recover from stuck")
    assert (health(hands).hull, hands.scene.time.paused) == (health(hands).maximum, False)

    hands.pause()
    hands.choose("End run", "Yes, end run")
    assert (hands[Run].outcome, hands.scene.time.paused) == ("abandoned", False)
    hands.pause()
    assert (phase_of(hands.scene.world), hands.scene.time.paused) == (RunPhase.RESULTS, False)


@pytest.mark.parametrize("device", DEVICES)
def test_restarting_abandons_a_run_and_quitting_does_not(sit, device):
    hands = sit(device)
    for labels in ("Restart", "Yes, restart"), ("Save and quit",):
        hands.pause()
        hands.choose(*labels)
    hands.sitting.close()
    runs = [(run.seed, run.results.outcome) for run in hands.profile.history]
    assert (hands.app.scenes, runs) == ((), [(5, "abandoned")])


@pytest.mark.parametrize("device", DEVICES)
def test_the_press_that_resumes_over_a_reward_picks_no_card(sit, device):
    hands = sit(device)
    hands.scene.send(GainXp(50))
    hands.run(50, dt=0.1)
    hands.pause()
    hands.tap("key:2")
    hands.choose("Recover from stuck")
    assert "This works only in flight." in hands.words()
    hands.choose("Resume")
    assert (hands.scene.time.paused, hands.scene.command_log) == (False, [])
    hands.tap("key:3")
    assert [command.slot for _, command in hands.scene.command_log] == [2]


def test_the_reveal_holds_in_a_pause(sit):
    hands = sit()
    hands.scene.send(GainXp(50))
    hands.run(10)
    hands.pause()
    age = hands[CardMenu].age
    hands.run(10)
    assert hands[CardMenu].age == age > 0


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("label", ["Restart", "End run"])
def test_pressing_again_and_again_gives_no_run_up(sit, device, label):
    hands = sit(device)
    run = hands.scene
    hands.pause()
    hands.choose(label)
    assert f"{label.upper()}?" in hands.words()
    hands.tap(*[CONFIRM[device]] * 4)
    hands.run(2)
    assert (hands.scene, hands[Run].outcome, hands.profile.history) == (run, "playing", [])
