"""The worked cases that define time, one test each."""

import numpy as np
import pytest

from ecs import Clock, Lifetime, Phase, Position, TimeEffect, Velocity, expire, move
from tests.ecs.rig import STEP, Rig


def test_600_frames_at_60_fps_run_one_step_each():
    assert Rig().run(600) == [1] * 600


def test_1440_frames_at_144_fps_run_600_steps():
    assert sum(Rig().run(1440, 1 / 144)) == 600


def test_a_5_second_stall_runs_6_steps_and_leaves_no_backlog():
    rig = Rig()
    assert rig.run(1, 5.0) + rig.run(1, 0.0) + rig.run(2) == [6, 0, 1, 1]


def test_a_5_second_stall_at_speed_2_runs_12_steps():
    rig = Rig()
    rig.app.speed = 2
    assert rig.run(1, 5.0) == [12]
    assert rig.time.elapsed == 0.2


def test_two_channels_multiply():
    time = Rig().time
    time.scale_by(0.5, key="a")
    time.scale_by(0.5, key="b")
    assert time.effective_scale == 0.25


def test_the_newer_of_one_channel_wins_until_it_is_released():
    time = Rig().time
    time.scale_by(0.2, key="a")
    newer = time.scale_by(0.6, key="a")
    assert time.effective_scale == 0.6
    newer.release()
    assert time.effective_scale == 0.2


def test_a_freeze_of_a_frame_and_a_half_stops_one_frame():
    rig = Rig()
    dts = rig.watch(phase=Phase.UPDATE)
    rig.time.freeze_for(0.15)
    rig.run(2, 0.1)
    assert dts == [0, 0.1]


def test_a_hit_stop_that_ends_thaws_no_held_freeze_and_loses_no_speed():
    rig = Rig()
    rig.app.speed = 4
    screen = rig.world.spawn(TimeEffect(factor=0))
    rig.time.freeze_for(0.05)
    assert sum(rig.run(60)) == 0
    assert rig.time.is_frozen
    rig.world.despawn(screen)
    assert rig.time.effective_scale == 4


def test_a_freeze_in_the_first_of_six_steps_ends_the_frames_steps():
    rig = Rig()
    rig.on_step(1, lambda tick: tick.time.freeze_for(0.05))
    assert rig.run(1, 0.1) == [1]


def test_an_excluded_player_keeps_full_speed_and_60_steps_a_second():
    rig = Rig(move)
    player, enemy = (rig.world.spawn(Position(), Velocity(100, 0)) for _ in range(2))
    rig.time.scale_by(0.1, exclude=[player])
    assert sum(rig.run(60)) == 60
    assert rig.world.get(player, Position).x == pytest.approx(100)
    assert rig.world.get(enemy, Position).x == pytest.approx(10)


def test_a_pause_keeps_the_scale_and_all_of_a_hit_stop():
    rig = Rig()
    rig.time.scale = 0.5
    rig.time.pause()
    rig.run(100, 0.1)
    assert rig.time.effective_scale == 0
    rig.time.resume()
    assert rig.time.effective_scale == 0.5

    rig.time.freeze_for(0.08)
    with rig.time.pause():
        rig.run(100, 0.1)
    assert rig.time.explain()[-1].time_left == 0.08


@pytest.mark.parametrize(("factor", "scale"), [(0.01, 0.1), (3, 1)])
def test_a_limited_channel_clamps_its_winner(factor, scale):
    time = Rig().time
    time.limit_channel("juice", 0.1, 1)
    time.scale_by(factor, key="juice")
    assert time.effective_scale == scale


def fight(tick):
    rolls = tick.random("fight")
    if tick.time.steps % 7 == 0:
        velocity = Velocity.columns(x=rolls.normal(size=3), y=np.sin(tick.time.fixed_elapsed))
        ids = tick.world.spawn_batch(3, Position(), velocity, Lifetime(rolls.uniform(0.5, 3)))
        tick.time.freeze_entity_for(ids[0], 0.2, clock=Clock.SIM)
    if rolls.random() < 0.03:
        tick.time.freeze_for(0.05)
    if tick.time.steps % 100 == 0:
        tick.time.scale_by(0.7, 0.1, clock=Clock.SIM)


def state_at_step_600(fps, speed, seed=1):
    rig = Rig(move, expire, seed=seed)
    rig.app.speed = speed
    rig.add(fight)
    rig.add(lambda tick: tick.random("fight").random(), Clock.RAW)
    digests = []
    rig.on_step(600, lambda tick: digests.append(tick.world.digest()))
    while not digests:
        rig.app.frame(1 / fps)
    return digests[0]


@pytest.fixture(scope="module")
def expected():
    return state_at_step_600(1 / STEP, 1)


@pytest.mark.parametrize("speed", [0.25, 0.7, 1, 7.51])
@pytest.mark.parametrize("fps", [30, 60, 144])
def test_one_seed_gives_one_state_at_any_frame_rate_and_speed(fps, speed, expected):
    assert state_at_step_600(fps, speed) == expected


def test_another_seed_gives_another_state(expected):
    assert state_at_step_600(30, 4, seed=2) != expected
