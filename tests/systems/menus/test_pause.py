import pytest

from components.cards import CardMenu
from components.run import Restart
from systems.cards.choosing import choose_card
from systems.cards.reveal import advance_reveal
from systems.menus.pause import draw_pause_menu, run_pause_menu
from tests.systems.look.rig import Rig


def paused():
    rig = Rig(run_pause_menu, draw_pause_menu)
    rig.tap("key:escape")
    assert rig.scene.time.paused
    return rig


@pytest.mark.parametrize("control", ["key:escape", "key:enter", "pad:start", "pad:a"])
def test_resuming_releases_only_the_menus_own_pause(control):
    rig = paused()
    with rig.scene.time.pause():
        rig.tap(control)
        assert rig.scene.time.paused
    assert not rig.scene.time.paused
    assert rig.words() == []


@pytest.mark.parametrize(
    ("menu", "controls", "restarts"),
    [
        (paused, ["key:down", "key:enter"], 1),
        (paused, ["key:up", "key:enter"], 0),
    ],
)
def test_keys_alone_restart_or_quit(menu, controls, restarts):
    rig = menu()
    heard = rig.listen(Restart)
    rig.tap(*controls)
    assert len(heard) == len(rig.app.scenes) == restarts


@pytest.mark.parametrize("menu", [paused])
@pytest.mark.parametrize(("label", "restarts"), [("Restart", 1), ("Quit", 0)])
def test_a_mouse_alone_restarts_or_quits(menu, label, restarts):
    rig = menu()
    heard = rig.listen(Restart)
    rig.hover(label)
    rig.tap("mouse:left")
    assert len(heard) == len(rig.app.scenes) == restarts


@pytest.mark.parametrize("control", ["key:enter", "mouse:left"])
def test_the_press_that_resumes_over_a_reward_picks_no_card(control):
    rig = Rig(run_pause_menu, advance_reveal, choose_card, draw_pause_menu)
    rig.reward()
    rig.run(1.5)
    rig.tap("key:p", "key:2")
    rig.hover("Resume")
    rig.tap(control)
    rig.run(0.1)
    assert (rig.scene.time.paused, rig.picks) == (False, [])
    rig.tap("key:3")
    assert rig.picks == [2]


def test_the_reveal_holds_in_a_pause():
    rig = Rig(run_pause_menu, advance_reveal, choose_card)
    rig.reward()
    rig.tap("key:escape")
    age = rig[CardMenu].age
    rig.run(1)
    assert rig[CardMenu].age == age
