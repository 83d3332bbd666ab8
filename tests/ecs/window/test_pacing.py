import math
import random
from itertools import pairwise
from statistics import pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.window.pacing import PERIOD, Pacer


class Machine:
    """A clock, and a display that blocks at `blocks_at` Hz, or never."""

    def __init__(self, claims=0, blocks_at=0, jitter=0.0):
        self.now = 0.0
        self.blocks_at = blocks_at
        self.jitter = jitter
        self.random = random.Random(0)
        self.starts = []
        self.pacer = Pacer(claims, clock=lambda: self.now, sleep=self.sleep)

    def sleep(self, seconds):
        self.now += seconds + self.random.uniform(0, self.jitter)

    def frames(self, count, work=0.002):
        dts = []
        for _ in range(count):
            self.now += work
            if self.blocks_at:
                self.sleep(math.ceil(self.now * self.blocks_at) / self.blocks_at - self.now)
            dts.append(self.pacer.wait())
            self.starts.append(self.now)
        return dts


def test_sixty_frames_take_a_second_however_sleep_overshoots():
    machine = Machine(jitter=0.002)
    assert machine.frames(3600) == [PERIOD] * 3600
    assert machine.now == pytest.approx(60, abs=0.002)


def test_one_slightly_late_frame_costs_no_drift():
    machine = Machine()
    assert machine.frames(1, work=0.02) + machine.frames(59) == [PERIOD] * 60
    assert machine.now == pytest.approx(1)


def test_a_stall_is_one_long_dt_with_no_burst_after_it():
    machine = Machine()
    assert machine.frames(1, work=5) == [pytest.approx(5)]
    machine.frames(10)
    assert [b - a for a, b in pairwise(machine.starts)] == pytest.approx([PERIOD] * 10)


def test_a_slow_machine_gets_its_true_steady_dt():
    assert Machine().frames(20, work=0.02)[2:] == pytest.approx([0.02] * 18)


@pytest.mark.parametrize(("claims", "rate"), [(60, 60), (59, 59.94), (144, 144), (144, 60)])
def test_real_vsync_sets_the_rate_and_its_jitter_is_smoothed(claims, rate):
    machine = Machine(claims, blocks_at=rate, jitter=0.002)
    dts = machine.frames(2000)
    assert machine.pacer.on_vsync
    assert machine.now == pytest.approx(2000 / rate, abs=0.002)
    assert sum(dts) == pytest.approx(machine.now, abs=0.5 / rate)
    assert pstdev(dts) < pstdev(b - a for a, b in pairwise(machine.starts)) / 2


def test_a_driver_may_queue_frames_before_it_blocks():
    machine = Machine(claims=144)
    machine.frames(3, work=0.0001)
    machine.blocks_at = 144
    machine.frames(100)
    assert machine.pacer.on_vsync


@pytest.mark.parametrize("claims", [60, 144])
def test_vsync_that_does_not_block_gives_way_to_sixty_frames_a_second(claims):
    machine = Machine(claims)
    machine.frames(8)
    assert machine.frames(60) == [PERIOD] * 60
    assert machine.starts[-1] - machine.starts[-61] == pytest.approx(1)


def test_vsync_is_taken_up_again_when_a_hidden_window_returns():
    machine = Machine(claims=144)
    machine.frames(30)
    machine.blocks_at = 144
    machine.pacer.try_vsync()
    assert machine.frames(60)[-1] == pytest.approx(1 / 144, rel=0.01)


@given(st.sampled_from([0, 60]), st.sampled_from([0, 60]), st.lists(st.floats(0, 0.05)))
def test_dts_are_never_negative_and_sum_to_wall_time(claims, blocks_at, works):
    machine = Machine(claims, blocks_at, jitter=0.001)
    dts = [machine.frames(1, work)[0] for work in works]
    assert all(dt >= 0 for dt in dts)
    assert sum(dts) == pytest.approx(machine.now, abs=max([PERIOD, *dts]))


@pytest.mark.parametrize("rate", [0, 60, 144])
def test_background_work_that_takes_all_it_is_offered_delays_no_frame(rate):
    machine, period = Machine(claims=rate), 1 / (rate or 60)
    for _ in range(100):
        machine.now += 0.003
        machine.pacer.end_work()
        if rate:
            machine.now = math.ceil(machine.now * rate) / rate
        began = machine.now
        machine.pacer.wait(machine.sleep)
        assert machine.now - began > 0.002
    assert machine.now == pytest.approx(100 * period, abs=period)


def test_a_game_with_no_time_to_spare_still_gives_background_work_a_little():
    machine, offers = Machine(), []
    machine.now += 0.03
    machine.pacer.end_work()
    machine.pacer.wait(offers.append)
    assert 0.002 < offers[0] < 0.006
