from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from ecs import App
from ecs.input import CONTROLS
from hitstop.controls import BINDINGS, FIXED, TITLES, bind_controls
from systems.menus.hints import hint
from systems.menus.keymap import controls_of, rebind


def test_a_control_that_is_in_use_is_swapped():
    keymap = bind_controls(App())
    assert rebind(keymap, "reroll", "key:w") == ["up"]
    assert controls_of(keymap, "reroll") == ("key:w", "pad:x")
    assert controls_of(keymap, "up") == ("key:r", "key:up", "pad:lefty-", "pad:dpad_up")


def test_actions_that_share_a_control_by_default_may_share_it_again():
    keymap = bind_controls(App())
    rebind(keymap, "fire", "key:f")
    assert rebind(keymap, "fire", "key:space") == []
    assert "key:space" in controls_of(keymap, "confirm")


@given(st.lists(st.tuples(st.sampled_from(list(TITLES)), st.sampled_from(sorted(CONTROLS)))))
def test_a_fixed_control_always_does_its_own_action_and_no_other(rebindings):
    keymap = bind_controls(App())
    for action, control in rebindings:
        rebind(keymap, action, control)
    bound = {(each, action) for action in BINDINGS for each in controls_of(keymap, action)}
    assert {pair for pair in bound if pair[0] in FIXED} == {
        pair for pair in FIXED.items() if pair[1] in BINDINGS
    }


def test_a_hint_follows_the_binding_and_the_device_in_use():
    tick = SimpleNamespace(app=App())
    bind_controls(tick.app, {"banish": ("pad:y", "key:delete")})
    assert (hint(tick, "banish"), hint(tick, "unbound")) == ("Delete", "")
    tick.app.input.set_control("pad:a", 1)
    assert (hint(tick, "banish"), hint(tick, "pick_1")) == ("Y", "1")
