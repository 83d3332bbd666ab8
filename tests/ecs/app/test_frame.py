"""Key presses and fixed steps, through a real app."""

import pytest

from ecs import Clock, Phase, Scene
from tests.ecs.rig import STEP, Rig, add, watch


def pressed(tick):
    return tick.input.pressed("fire")


@pytest.fixture
def rig():
    rig = Rig()
    rig.presses = rig.watch(pressed)
    return rig


@pytest.mark.parametrize("steps", [0, 1, 5])
def test_a_press_reaches_exactly_one_step(rig, steps):
    by_frame = rig.watch(pressed, Clock.RAW)
    rig.app.input.press("fire")
    rig.run(1, steps * STEP)
    rig.run(2)
    assert rig.presses == [True] + [False] * (steps + 1)
    assert by_frame == [True, False, False]


def test_presses_in_a_hit_stop_each_reach_a_step_after_it(rig):
    rig.time.freeze_for(3.5 * STEP)
    for _ in range(2):
        rig.app.input.tap("fire")
        rig.run()
    rig.run(4)
    assert rig.presses == [True, True, False]


def pause_menu(rig):
    return rig.time.pause().release


def reward_screen(rig):
    return rig.time.freeze(owner=rig.world.spawn()).release


def reward_screen_in_a_hit_stop(rig):
    rig.time.freeze_for(1.5 * STEP)
    return reward_screen(rig)


def covering_menu(rig):
    rig.app.push(Scene())
    return rig.app.pop


MENUS = [pause_menu, reward_screen, reward_screen_in_a_hit_stop, covering_menu]


@pytest.mark.parametrize("open_menu", MENUS)
def test_a_press_on_a_menu_reaches_no_step_even_if_it_closes_the_menu(rig, open_menu):
    close = open_menu(rig)
    menu = rig.app.scenes[-1]
    add(menu, lambda tick: pressed(tick) and close(), phase=Phase.INPUT, run_while_paused=True)
    rig.app.input.press("fire")
    rig.run(4)
    assert set(rig.presses) == {False}


@pytest.mark.parametrize("open_menu", MENUS)
def test_a_press_from_before_a_menu_still_arrives(rig, open_menu):
    rig.app.input.tap("fire")
    rig.run(1, 0)
    close = open_menu(rig)
    rig.run(3)
    close()
    rig.run(2)
    assert rig.presses == [True, False]


def test_a_press_in_a_time_stop_reaches_the_excluded_players_step(rig):
    player = rig.world.spawn()
    rig.time.freeze(owner=player, exclude=[player])
    rig.app.input.tap("fire")
    rig.run(2)
    assert rig.presses == [True, False]


def test_an_overlay_can_consume_a_press(rig):
    overlay = Scene()
    add(overlay, lambda tick: tick.input.consume("fire"), phase=Phase.INPUT)
    below = rig.watch(pressed, phase=Phase.INPUT)
    rig.app.push(overlay, pause_below=False)
    rig.app.input.tap("fire")
    rig.run()
    assert (below, rig.presses) == ([False], [False])


def test_drawing_sees_the_pointer_when_paused_or_halted_but_not_when_covered(rig):
    pointers = watch(rig.scene, lambda tick: tick.input.pointer, phase=Phase.RENDER)
    rig.app.input.move_pointer(3, 4)
    rig.time.pause()
    rig.run()
    rig.app.halted = True
    rig.run()
    rig.app.push(Scene())
    rig.run()
    assert pointers == [(3, 4), (3, 4), (0, 0)]


def test_a_scale_that_is_set_and_put_back_within_a_step_leaves_the_pace_alone():
    rig = Rig()

    def glance(tick):
        tick.time.scale = 0.25
        assert tick.time.scale_for(rig.world.spawn()) == 0.25
        tick.time.scale = 1

    rig.add(glance)
    assert rig.run(3, dt=2 * STEP) == [2, 2, 2]
