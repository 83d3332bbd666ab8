import math

import numpy as np
import pytest

from ecs import Clock, Timer, TimeScale, Tween, countdown
from tests.ecs.rig import STEP, Rig


def firing_steps(fired):
    return [step for step, times in enumerate(fired, 1) if times]


@pytest.mark.parametrize(("repeat", "steps"), [(False, [240]), (True, [240, 480])])
def test_a_4_second_timer_fires_on_step_240(repeat, steps):
    rig = Rig()
    fired = rig.watch(Timer(4, clock=Clock.SIM, repeat=repeat).advance)
    rig.run(80, 0.1)
    assert firing_steps(fired) == steps


@pytest.mark.parametrize("minutes", [10, 30, 60])
def test_a_long_timer_is_not_a_step_late(minutes):
    rig, timer = Rig(), Timer(60 * minutes, clock=Clock.SIM)
    for _ in range(3600 * minutes - 2):
        timer.elapsed += STEP
    fired = rig.watch(timer.advance)
    rig.run(3)
    assert fired == [0, 1, 0]


def test_a_repeating_timer_carries_its_overshoot_and_counts_its_firings():
    rig = Rig()
    fired = rig.watch(Timer(0.04, clock=Clock.RAW, repeat=True).advance, Clock.RAW)
    rig.run(4, 0.1)
    assert fired == [2, 3, 2, 3]


def test_restart_carries_the_overshoot_only_after_firing():
    rig, timer = Rig(), Timer(0.07, clock=Clock.RAW)
    rig.add(timer.advance, Clock.RAW)
    rig.run(2, 0.1)
    timer.restart()
    assert (timer.done, timer.elapsed) == (False, pytest.approx(0.03))
    timer.restart()
    assert timer.elapsed == 0


def test_a_timer_follows_its_own_clock_and_not_its_systems():
    rig = Rig()
    sim, raw, own = (Timer(1, clock=clock) for clock in (Clock.SIM, Clock.RAW, Clock.SIM))
    entity = rig.world.spawn(TimeScale(0.5))
    rig.time.scale = 0.5
    rig.add(lambda t: (sim.advance(t), raw.advance(t), own.advance(t, entity)), Clock.RAW)
    rig.run(1, 0.1)
    assert (sim.elapsed, raw.elapsed, own.elapsed) == (0.05, 0.1, 0.025)


def test_a_raw_timer_is_refused_in_a_step():
    rig = Rig()
    rig.add(Timer(1, clock=Clock.RAW).advance)
    with pytest.raises(ValueError, match="RAW"):
        rig.run()


@pytest.mark.parametrize(
    "make",
    [
        lambda: Timer(-1, clock=Clock.SIM),
        lambda: Timer(0, clock=Clock.SIM, repeat=True),
        lambda: Tween(0, 1, math.nan, clock=Clock.RAW),
    ],
)
def test_a_bad_duration_is_refused(make):
    with pytest.raises(ValueError, match="duration"):
        make()


def test_a_tween_eases_and_lands_exactly():
    rig = Rig()
    tween = Tween(1, 0.1, 0.3, clock=Clock.RAW, ease=lambda t: t * t)
    values = rig.watch(tween.advance, Clock.RAW)
    rig.time.freeze_for(9)
    rig.run(4, 0.1)
    assert values == [pytest.approx(0.9), pytest.approx(0.6), 0.1, 0.1]
    assert tween.done
    assert Tween(0, 5, 0, clock=Clock.SIM).value == 5


def test_a_countdown_fires_once_on_its_step_and_holds_the_overshoot():
    left = np.array([4, 1.5 * STEP, 0])
    fired = np.array([countdown(left, STEP) for _ in range(300)])
    assert [firing_steps(row) for row in fired.T] == [[240], [2], []]
    assert left == pytest.approx([0, -STEP / 2, 0])


def test_a_periodic_countdown_keeps_its_rate_and_runs_up_no_debt():
    left, period = np.array([2.5 * STEP, 0]), np.array([2.5 * STEP, STEP / 10])
    fired = np.array([countdown(left, STEP, period) for _ in range(10)])
    assert [firing_steps(row) for row in fired.T] == [[3, 5, 8, 10], list(range(1, 11))]
    assert left[1] == 0


@pytest.mark.parametrize("dt", [0, 0.0, np.zeros(2)])
@pytest.mark.parametrize("period", [None, 1.0])
def test_no_time_fires_nothing(dt, period):
    left = np.array([0.0, 1.0])
    assert countdown(left, dt, period).tolist() == [False, False]
    assert left.tolist() == [0, 1]


@pytest.mark.parametrize("bad", [-1.0, math.nan, np.array([1, -1.0]), np.broadcast_to(-1.0, 2)])
def test_a_countdown_refuses_bad_seconds_and_changes_nothing(bad):
    left = np.ones(2)
    with pytest.raises(ValueError, match="dt"):
        countdown(left, bad)
    with pytest.raises(ValueError, match="period"):
        countdown(left, STEP, bad)
    assert left.tolist() == [1, 1]


def test_a_countdown_refuses_32_bit_columns():
    with pytest.raises(TypeError, match="float32"):
        countdown(np.ones(1, np.float32), STEP)


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1])
def test_a_bad_duration_assigned_later_changes_nothing(bad):
    for timer in Timer(2, clock=Clock.SIM), Tween(0, 1, 2, clock=Clock.SIM):
        with pytest.raises(ValueError, match="duration"):
            timer.duration = bad
        assert timer.duration == 2


def test_a_timer_cannot_be_edited_into_repeating_in_no_time():
    with pytest.raises(ValueError, match="duration"):
        Timer(1, clock=Clock.SIM, repeat=True).duration = 0
    with pytest.raises(ValueError, match="duration"):
        Timer(0, clock=Clock.SIM).repeat = True
