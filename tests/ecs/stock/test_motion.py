import numpy as np
import pytest

from ecs import Position, TimeScale, Velocity, move
from tests.ecs.rig import STEP, Rig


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
