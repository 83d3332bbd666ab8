"""The frame: pace, steps, the dt of each kind of system, and alpha."""

import pytest

from ecs import Clock, Phase, Scene, TimeScale
from tests.ecs.rig import STEP, Rig, add


@pytest.fixture
def rig():
    return Rig()


def test_the_raw_dt_is_capped_once_before_scaling(rig):
    rig.app.speed = 64
    raw, sim = rig.watch(clock=Clock.RAW), rig.watch(phase=Phase.UPDATE)
    assert rig.run(1, 5.0) + rig.run(1, 0.0) == [384, 0]
    assert (raw, sim) == ([0.1, 0], [6.4, 0])


@pytest.mark.parametrize(("fps", "speed"), [(30, 0.7), (75, 1), (144, 0.1), (165, 7.5), (240, 1)])
def test_rounding_never_adds_or_loses_a_step(rig, fps, speed):
    rig.app.speed = speed
    assert [sum(rig.run(fps, 1 / fps)) for _ in range(5)] == [round(60 * speed)] * 5


@pytest.mark.parametrize("speed", [0.1, 0.7, 1 / 3, 7.51, 1000])
def test_with_nothing_excluded_every_step_is_exactly_step_long(rig, speed):
    rig.app.speed, rig.time.scale = speed, 0.9
    rig.time.scale_by(1.1)
    dts = rig.watch()
    rig.run(2, 0.1)
    assert set(dts) == {STEP}


@pytest.mark.parametrize("speed", [0.7, 1, 7.51])
def test_the_speed_never_rounds_into_the_length_of_a_step(rig, speed):
    player = rig.world.spawn()
    rig.app.speed = speed
    rig.time.scale_by(0.1, exclude=[player])
    dts = rig.watch(lambda tick: (tick.dt, tick.dt_for(player)))
    rig.run(2)
    assert set(dts) == {(STEP * 0.1, STEP)}


def test_the_pace_is_the_scenes_when_the_excluded_are_slower(rig):
    player = rig.world.spawn()
    rig.time.scale_by(4, exclude=[player])
    dts = rig.watch(lambda tick: (tick.dt, tick.dt_for(player)))
    rig.run()
    assert dts == [(STEP, STEP / 4)] * 4


def test_an_entitys_own_effects_do_not_set_the_pace(rig):
    rig.time.scale_entity_by(rig.world.spawn(), 4)
    assert rig.run() == [1]


@pytest.mark.parametrize(
    "halve",
    [
        lambda tick: tick.time.scale_by(0.5),
        lambda tick: setattr(tick.time, "scale", 0.5),
        lambda tick: setattr(tick.app, "speed", 0.5),
    ],
)
def test_a_change_in_a_step_rescales_the_time_still_waiting(rig, halve):
    rig.on_step(1, halve)
    assert rig.run(1, 0.1) == [3]
    assert rig.time.alpha == pytest.approx(0.5)


def test_an_effect_ended_in_a_step_rescales_it_too(rig):
    slow = rig.time.scale_by(0.5)
    rig.on_step(1, lambda tick: slow.release())
    assert rig.run(1, 0.1) == [5]


def test_an_effect_made_in_a_step_holds_from_the_next(rig):
    entity = rig.world.spawn()
    rig.on_step(1, lambda tick: tick.time.scale_entity_by(entity, 0.5))
    dts = rig.watch(lambda tick: tick.dt_for(entity))
    rig.run(1, 2 * STEP)
    assert dts == [STEP, STEP / 2]


def test_a_denormal_pace_runs_no_step_and_does_no_harm(rig):
    rig.on_step(1, lambda tick: tick.time.scale_by(5e-324, 0.15))
    assert rig.run(3, 0.1) == [1, 0, 6]


def test_a_step_reached_at_a_tiny_pace_leaves_no_debt(rig):
    rig.run(1, STEP * (1 - 1.5e-7))
    crawl = rig.time.scale_by(1e-8)
    rig.on_step(1, lambda tick: crawl.release())
    assert rig.run(2, 0.1) == [1, 6]


@pytest.mark.parametrize(
    "ask",
    [
        lambda tick: tick.time.pause(),
        lambda tick: tick.app.push(Scene()),
        lambda tick: tick.app.replace(Scene()),
        lambda tick: tick.app.pop(),
        lambda tick: setattr(tick.app, "halted", True),
    ],
)
def test_a_pause_a_halt_or_a_scene_change_ends_the_frames_steps(rig, ask):
    rig.on_step(2, ask)
    later, updates = rig.watch(), rig.watch(clock=Clock.RAW)
    rig.run(1, 0.1)
    assert (len(later), updates) == (2, [0.1])


def test_steps_cut_off_by_a_pause_are_no_backlog(rig):
    rig.on_step(1, lambda tick: tick.time.pause())
    rig.run(1, 0.1)
    rig.time.resume()
    assert rig.run() == [1]


def test_alpha_is_1_from_a_freeze_until_the_next_step(rig):
    rig.on_step(1, lambda tick: tick.time.freeze_for(STEP / 2))
    alphas = rig.watch(lambda tick: tick.canvas.alpha, phase=Phase.RENDER)
    rig.run(10, STEP / 4)
    assert alphas == pytest.approx([0.25, 0.5, 0.75, 1, 1, 1, 1, 1, 0, 0.25])


def test_outside_fixed_sim_keeps_the_scale_of_the_frames_start_and_raw_has_none(rig):
    entity = rig.world.spawn(TimeScale(0.5))
    rig.time.scale = 0.5
    rig.on_step(1, lambda tick: tick.time.freeze_for(1))
    sim = rig.watch(lambda tick: (tick.dt, tick.dt_for(entity)), phase=Phase.UPDATE)
    raw = rig.watch(lambda tick: (tick.dt, tick.dt_for(entity)), Clock.RAW)
    rig.run(2, 0.1)
    assert (sim, raw) == ([(0.05, 0.025), (0, 0)], [(0.1, 0.1)] * 2)


def test_an_overlay_cannot_change_the_time_of_a_frame_that_has_begun(rig):
    overlay = Scene()
    add(overlay, lambda tick: (rig.time.freeze_for(0.5), rig.time.pause()), phase=Phase.INPUT)
    rig.app.push(overlay, pause_below=False)
    dts = rig.watch(phase=Phase.UPDATE)
    rig.run(1, 0.1)
    assert (dts, rig.time.explain()[-1].time_left) == ([0.1], 0.5)


def test_a_frame_whose_steps_were_cut_off_shows_its_last_step(rig):
    rig.on_step(1, lambda tick: tick.time.pause())
    alphas = rig.watch(lambda tick: tick.time.alpha, phase=Phase.UPDATE)
    assert rig.run(1, 3.5 * STEP) == [1]
    assert alphas == [1]


def test_a_limit_set_after_a_restore_does_not_get_into_the_snapshot(rig):
    rig.time.scale_by(4, key="haste")
    snapshot = rig.scene.snapshot()
    rig.scene.restore(snapshot)
    rig.time.limit_channel("haste", 1, 2)
    rig.scene.restore(snapshot)
    assert rig.time.effective_scale == 4
