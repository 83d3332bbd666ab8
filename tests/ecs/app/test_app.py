import math
import weakref
from dataclasses import dataclass

import esper
import pytest

from ecs import App, Clock, Handle, Phase, Position, Scene, Velocity, move
from ecs.collector import Collector
from tests.ecs.rig import STEP, Rig, watch


@pytest.fixture
def rig():
    return Rig()


@pytest.mark.parametrize("bad", [0, -1, math.nan, math.inf])
@pytest.mark.parametrize("name", ["step", "max_frame"])
def test_bad_settings_are_named(name, bad):
    with pytest.raises(ValueError, match=name):
        App(**{name: bad})


def test_misuse_of_the_stack_is_refused_and_changes_nothing(rig):
    top = Scene()
    rig.app.push(top)
    for change in rig.app.push, rig.app.replace:
        with pytest.raises(ValueError, match="already on the stack"):
            change(rig.scene)
        with pytest.raises(TypeError, match="Scene"):
            change(Scene)
    assert rig.app.scenes == (rig.scene, top)
    rig.app.quit()
    with pytest.raises(IndexError, match="no scene"):
        rig.app.pop()


def test_a_scene_cannot_be_pushed_twice_in_one_frame(rig):
    menu = Scene()
    rig.on_step(1, lambda tick: (tick.app.push(menu), tick.app.push(menu)))
    with pytest.raises(ValueError, match="already on the stack"):
        rig.run()
    assert rig.app.scenes == (rig.scene, menu)


def test_scene_changes_wait_for_the_frames_end_and_keep_their_order(rig):
    a, b, c = Scene(), Scene(), Scene()
    rig.on_step(1, lambda t: (t.app.push(a), t.app.pop(), t.app.replace(b), t.app.push(c)))
    stacks = rig.watch(lambda tick: tick.app.scenes, phase=Phase.RENDER)
    rig.run()
    assert (stacks, rig.app.scenes) == ([(rig.scene,)], (b, c))


def test_a_push_from_input_lets_no_step_run_and_leaves_no_backlog(rig):
    menu = Scene()
    menu_dts, updates = watch(menu), rig.watch(clock=Clock.RAW)
    opener = rig.add(lambda tick: tick.app.push(menu), phase=Phase.INPUT)
    assert rig.run(1, 0.1) + rig.run() == [0, 0]
    assert (menu_dts, updates) == ([STEP], [0.1])
    rig.scene.remove_system(opener)
    rig.app.pop()
    assert rig.run() == [1]


def test_replacing_an_overlay_leaves_an_overlay(rig):
    rig.app.push(Scene(), pause_below=False)
    rig.app.replace(Scene())
    assert rig.run() == [1]


def test_speed_survives_a_change_of_scene(rig):
    rig.app.speed = 4
    rig.app.replace(Scene())
    assert rig.app.scenes[0].time.effective_scale == 4


def clocks(time):
    return time.steps, time.elapsed, time.fixed_elapsed, time.raw_elapsed


def test_reset_puts_the_speed_to_1_and_every_clock_to_0(rig):
    rig.app.speed = 2.5
    rig.run()
    rig.app.push(Scene())
    rig.app.reset()
    assert (rig.app.speed, clocks(rig.time)) == (1, (0, 0, 0, 0))
    rig.app.pop()
    assert rig.run(2, STEP / 2) == [0, 1]


@pytest.mark.parametrize("phase", Phase)
def test_reset_during_a_frame_clears_the_clocks_at_its_end(rig, phase):
    rig.app.speed = 4
    once = rig.add(lambda tick: (tick.app.reset(), tick.scene.remove_system(once)), phase=phase)
    rig.run(1, 0.1)
    assert (rig.app.speed, clocks(rig.time)) == (1, (0, 0, 0, 0))
    assert rig.run() == [1]


def test_a_speed_set_after_a_reset_in_one_frame_holds(rig):
    rig.on_step(1, lambda tick: (tick.app.reset(), setattr(tick.app, "speed", 4)))
    rig.run()
    assert rig.app.speed == 4


def test_a_frame_cannot_run_inside_another(rig):
    rig.on_step(1, lambda tick: tick.app.frame(STEP))
    with pytest.raises(RuntimeError, match="inside another"):
        rig.run()
    assert rig.run() == [1]


@dataclass
class Menu:
    freeze: Handle
    pause: Handle


def test_a_popped_scene_is_freed_with_its_context_though_the_collector_froze_it():
    rig = Rig(move)
    ship = rig.world.spawn(Position(), Velocity(1, 0))
    rig.add(lambda tick: tick.send(tick.read(list)[:0]))
    rig.run(2)
    rig.world.spawn(Menu(rig.time.freeze(owner=ship), rig.time.pause()))
    kept = rig.time.scale_by(2)
    rig.add(lambda tick: tick.app.pop(), Clock.RAW, run_while_paused=True)
    app, parts = rig.app, [weakref.ref(rig.scene), weakref.ref(rig.world)]
    context = rig.world.core.context.name
    del rig
    with Collector():
        assert context in esper.list_worlds()
        app.frame(STEP)
        assert [part() for part in parts] == [None, None]
        assert context not in esper.list_worlds()
    kept.release()
    assert not kept.active
