"""Move 100,000 entities whose fields are 32-bit floats."""

from functools import partial

import pytest

from bench import movers, targets
from bench.movers import DT, Place, Speed
from ecs import App, Clock, Scene, Tick, World, system

COUNT = 100_000
CHECKED_STEPS = 3


def with_esper(start):
    ids = movers.spawn_plain(start.tolist())
    return movers.move_plain, partial(movers.read_plain, ids)


def with_numpy(start):
    columns = x, y, speed_x, speed_y = [row.copy() for row in start]

    def step(x=x, y=y):
        x += speed_x * DT
        y += speed_y * DT

    return step, lambda: columns


def with_batches(start):
    world = World()
    ids = movers.spawn_ours(world, start)
    return partial(movers.move_ours, world), partial(movers.read_ours, world, ids)


@system(clock=Clock.SIM)
def move(tick: Tick) -> None:
    for batch in tick.batches(Place, Speed):
        place, speed = batch[Place], batch[Speed]
        place.x += speed.x * batch.dt
        place.y += speed.y * batch.dt


def with_a_whole_frame(start):
    app, scene = App(step=DT), Scene()
    scene.add_system(move)
    ids = movers.spawn_ours(scene.world, start)
    app.push(scene)
    return partial(app.frame, DT), partial(movers.read_ours, scene.world, ids)


CONTENDERS = {
    "esper": with_esper,
    "numpy": with_numpy,
    "ours": with_batches,
    "ours, whole frame": with_a_whole_frame,
}


@pytest.mark.benchmark(group=targets.MOVE)
@pytest.mark.parametrize("contender", CONTENDERS)
def test_move(benchmark, contender):
    expected = movers.random_movers(COUNT)
    step, read = CONTENDERS[contender](expected)
    for _ in range(CHECKED_STEPS):
        step()
    expected[:2] += expected[2:] * DT * CHECKED_STEPS
    movers.assert_close(read(), expected)
    benchmark(step)
