import pytest

from components.rewards import PickCard
from components.ship import Controls
from components.weapons import SetWeaponMode
from tests.systems.rewards.rig import Rig


def in_the_show():
    rig = Rig(picture=True).open()
    rig.app.input.move_pointer(0, 0)
    rig.tap("key:1", "key:1")
    assert rig.time.active_labels == ["upgrade show"]
    return rig


def controls_in_play(rig):
    seen = []
    for _ in range(3):
        rig.step()
        controls = rig.world.get(rig.ship, Controls)
        seen.append(bool(controls.fire or controls.x))
    return seen


def test_tapping_a_number_on_past_the_show_switches_no_weapon_until_the_taps_stop():
    rig = in_the_show()
    for _ in range(4):
        rig.tap("key:1")
        rig.run(0.2)
    assert rig.commands == [PickCard(0)]
    rig.run(0.4)
    rig.tap("key:1")
    rig.run()
    assert rig.commands == [PickCard(0), SetWeaponMode(0, True)]


@pytest.mark.parametrize("control", ["key:space", "mouse:left"])
@pytest.mark.parametrize("is_held", [False, True])
def test_what_skips_a_show_neither_fires_nor_steers_until_it_is_pressed_again(control, is_held):
    rig = in_the_show()
    rig.app.input.set_control(control, 1.0)
    rig.app.input.set_control(control, float(is_held))
    assert controls_in_play(rig) == [False] * 3
    rig.app.input.set_control(control, 0.0)
    rig.app.input.set_control(control, 1.0)
    assert controls_in_play(rig) == [True] * 3


def test_a_direction_held_through_a_show_steers_at_once():
    rig = in_the_show()
    rig.app.input.set_control("key:d", 1.0)
    rig.tap("key:enter")
    assert controls_in_play(rig) == [True] * 3
