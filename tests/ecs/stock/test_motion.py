import sys
from types import ModuleType

import numpy as np
import pytest

from ecs import F32, Component, NonNegative, Position, TimeScale, Velocity, World, advance, move
from tests.ecs.rig import STEP, Rig


class Light(Component):
    x: F32 = 0.0
    y: F32 = 0.0


class LightRate(Light):
    pass


@pytest.fixture(params=["numba", "numpy"])
def kernels(request, monkeypatch):
    if request.param == "numba":
        pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", str(int(request.param == "numba")))


def test_each_entity_moves_on_its_own_time():
    rig = Rig(move)
    ids = rig.world.spawn_batch(4, Position(), Velocity(60, -30))
    rig.time.scale_entity_by(ids[1], 0.5)
    rig.time.freeze_entity_for(ids[2], 9)
    rig.world.add(ids[3], TimeScale(2))
    rig.run(10, 0.1)
    positions = rig.world.read(ids, Position)
    assert positions.x == pytest.approx([60, 30, 0, 120])
    assert positions.y == pytest.approx([-30, -15, 0, -60])


@pytest.mark.parametrize("is_bent", [False, True])
def test_a_crowd_moves_alike_to_the_bit_with_numba_and_without(monkeypatch, is_bent):
    pytest.importorskip("numba")
    x, y, vx, vy, factor = np.random.default_rng(1).uniform(0, 9, (5, 6001))
    for use_numba in "01":
        monkeypatch.setenv("HITSTOP_NUMBA", use_numba)
        rig, scale = Rig(move), [TimeScale.columns(factor=factor)] * is_bent
        bodies = Position.columns(x=x, y=y), Velocity.columns(x=vx, y=vy)
        ids = rig.world.spawn_batch(len(x), *bodies, *scale)
        rig.run(1)
        at, dt = rig.world.read(ids, Position), STEP * (factor if is_bent else 1)
        assert (at.x.tolist(), at.y.tolist()) == ((x + vx * dt).tolist(), (y + vy * dt).tolist())


def test_a_write_to_the_time_scale_column_shows_in_the_next_step():
    rig = Rig(move)
    entity = rig.world.spawn(Position(), Velocity(60, 0), TimeScale(1))
    rig.run(1)
    rig.world.get(entity, TimeScale).factor = 3
    rig.run(1)
    assert rig.world.get(entity, Position).x == pytest.approx(4)


@pytest.mark.usefixtures("kernels")
@pytest.mark.parametrize("count", [3, 6001])
@pytest.mark.parametrize("dt_type", [float, np.float32, np.float64])
@pytest.mark.parametrize("kinds", [(Position, Velocity), (Light, LightRate), (Light, Velocity)])
def test_advance_is_numpys_arithmetic_at_any_precision(kinds, dt_type, count):
    world, (*values, dts) = World(), np.random.default_rng(2).uniform(0, 9, (5, count))
    x, y, rate_x, rate_y = values
    world.spawn_batch(count, kinds[0].columns(x=x, y=y), kinds[1].columns(x=rate_x, y=rate_y))
    [batch], dt = world.batches(*kinds), 0.1 if dt_type is float else dts.astype(dt_type)
    point, rate = batch[kinds[0]], batch[kinds[1]]
    x, y = point.x.copy(), point.y.copy()
    x += rate.x * dt
    y += rate.y * dt
    advance(point, rate, dt)
    assert (point.x.tolist(), point.y.tolist()) == (x.tolist(), y.tolist())


@pytest.mark.usefixtures("kernels")
def test_advance_refuses_copies_and_a_dt_of_another_length():
    world = World()
    world.spawn_batch(6001, Position(), Velocity(1, 1))
    [batch], copies = world.batches(Position, Velocity), world.gather(Position)
    with pytest.raises(ValueError, match="shapes"):
        advance(batch[Position], batch[Velocity], np.ones(6000))
    with pytest.raises(ValueError, match="read-only"):
        advance(copies[Position], batch[Velocity], 1.0)
    assert not batch[Position].x.any()


def test_a_row_moves_alike_whether_or_not_the_others_share_its_dt():
    world, rates = World(), np.random.default_rng(3).random(200)
    world.spawn_batch(len(rates), Light(), LightRate.columns(x=rates))
    [batch], alike = world.batches(Light, LightRate), np.broadcast_to(STEP, len(rates))
    advance(batch[Light], batch[LightRate], alike)
    assert batch[Light].x.tolist() == np.float32(batch[LightRate].x * alike.copy()).tolist()


@pytest.mark.usefixtures("kernels")
def test_advance_holds_a_field_to_its_range():
    class Depth(Component):
        x: NonNegative = 0.0
        y: NonNegative = 0.0

    world = World()
    world.spawn_batch(6001, Depth(), Velocity(1, -1))
    [batch] = world.batches(Depth, Velocity)
    with pytest.raises(ValueError, match=r"Depth\.y must be finite and at least 0"):
        advance(batch[Depth], batch[Velocity], 1.0)


def test_moving_goes_on_while_another_thread_compiles_the_kernels(monkeypatch):
    monkeypatch.setitem(sys.modules, "ecs.stock.motion_kernels", ModuleType("half imported"))
    rig = Rig(move)
    entity = rig.world.spawn(Position(), Velocity(60, 0))
    rig.run(1)
    assert rig.world.get(entity, Position).x == pytest.approx(1)
