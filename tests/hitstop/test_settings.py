from hypothesis import given
from hypothesis import strategies as st

from ecs import App
from ecs.input import CONTROLS
from ecs.ui import Settings
from hitstop.controls import BINDINGS, FIXED, TITLES
from hitstop.settings import add_settings


def new_keymap():
    add_settings(app := App())
    return Settings.of(app).keymap


def test_a_control_that_is_in_use_is_swapped():
    keymap = new_keymap()
    assert keymap.rebind("reroll", "key:w") == ["up"]
    assert keymap.controls_of("reroll") == ("key:w", "pad:x")
    assert keymap.controls_of("up") == ("key:r", "key:up", "pad:lefty-", "pad:dpad_up")


def test_actions_that_share_a_control_by_default_may_share_it_again():
    keymap = new_keymap()
    keymap.rebind("fire", "key:f")
    assert keymap.rebind("fire", "key:space") == []
    assert "key:space" in keymap.controls_of("confirm")


@given(st.lists(st.tuples(st.sampled_from(list(TITLES)), st.sampled_from(sorted(CONTROLS)))))
def test_a_fixed_control_always_does_its_own_action_and_no_other(rebindings):
    def fixed_pairs(controls_of):
        return {(each, name) for name in BINDINGS for each in controls_of(name) if each in FIXED}

    keymap = new_keymap()
    for action, control in rebindings:
        keymap.rebind(action, control)
    assert fixed_pairs(keymap.controls_of) == fixed_pairs(BINDINGS.get)
