import pytest

from ecs import Position, TimeScale, Velocity, move
from tests.ecs.rig import Rig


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
