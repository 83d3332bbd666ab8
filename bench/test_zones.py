"""A whole frame that moves 100,000 entities, with 8 zones and 1,000 timed entity effects.

Ours uses the stock `Position` and `move`, in 64-bit floats. esper only moves them.
"""

from functools import partial

import esper
import numpy as np
import pytest

from bench import movers, targets
from bench.contenders import DT, with_esper
from bench.contenders.objects import Place
from bench.motion import spawn_stock_movers
from ecs import App, Clock, Position, Scene, TimeZone, move

COUNT, ZONES, EFFECTS = 100_000, 8, 1_000
RADIUS, IN_ZONE, SLOWED = 30, 0.5, 0.25
CHECKED_STEPS = 3
CENTRES = 50 * np.exp(2j * np.pi * np.arange(ZONES) / ZONES)
TARGETS = slice(None, None, COUNT // EFFECTS)


def with_plain_esper(start):
    world = with_esper.Movers()
    ids = world.spawn(start.tolist())
    places = [esper.component_for_entity(entity, Place) for entity in ids]
    return world.move, lambda: np.transpose([(place.x, place.y) for place in places])


def with_ours(start):
    app, scene = App(step=DT), Scene()
    world = scene.world
    scene.add_system(move)
    ids = spawn_stock_movers(world, start)
    for centre in CENTRES:
        world.spawn(Position(centre.real, centre.imag), TimeZone(IN_ZONE, RADIUS))
    for entity in ids[TARGETS]:
        scene.time.scale_entity_by(entity, SLOWED, duration=3600, clock=Clock.SIM)
    app.push(scene)
    return partial(app.frame, DT), lambda: [getattr(world.read(ids, Position), c) for c in "xy"]


def bent_dt(x, y):
    zones_over = (abs(x + 1j * y - CENTRES[:, None]) <= RADIUS).sum(axis=0)
    dt = DT * IN_ZONE**zones_over
    dt[TARGETS] *= SLOWED
    return dt


@pytest.mark.benchmark(group=targets.BENT_MOVE)
@pytest.mark.parametrize("contender", ["esper, plain", targets.NUMBA, targets.NUMPY])
def test_zones(benchmark, contender):
    is_ours = contender.startswith("ours")
    expected = movers.random_movers(COUNT).astype(float)
    step, read = (with_ours if is_ours else with_plain_esper)(expected)
    for _ in range(CHECKED_STEPS):
        step()
        expected[:2] += expected[2:] * (bent_dt(*expected[:2]) if is_ours else DT)
    np.testing.assert_allclose(read(), expected[:2], rtol=0, atol=1e-3)
    benchmark(step)
