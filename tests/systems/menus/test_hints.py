from types import SimpleNamespace

from ecs import App
from hitstop.controls import bind_controls
from systems.menus.hints import hint


def test_a_hint_follows_the_binding_and_the_device_in_use():
    tick = SimpleNamespace(app=App())
    bind_controls(tick.app)
    tick.app.input.bind("banish", "pad:y", "key:delete")
    assert (hint(tick, "banish"), hint(tick, "unbound")) == ("Delete", "")
    tick.app.input.set_control("pad:a", 1)
    assert (hint(tick, "banish"), hint(tick, "pick_1")) == ("Y", "1")
