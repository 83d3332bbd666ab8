import pytest

from ecs import Clock, Component, Position, StaleError, TimeScale, Velocity, World, system
from tests.rig import Rig


class Heavy(Component):
    pass


def scattered(world):
    """Three entities in as many tables."""
    extras = [(), (Heavy(),), (TimeScale(0.5),)]
    return [world.spawn(Position(n), Velocity(60), *more) for n, more in enumerate(extras)]


def test_one_batch_covers_every_table_and_its_writes_land():
    world = World()
    ids = scattered(world)
    for batch in world.edit(Position):
        assert sorted(batch.entities.tolist()) == ids
        batch[Position].y = batch[Position].x * 10 + batch.has(Heavy)
    assert world.read(ids, Position).y.tolist() == [0, 11, 20]


def test_each_row_has_its_own_time_and_leaving_the_loop_early_loses_nothing():
    @system(clock=Clock.SIM)
    def drift(tick):
        for batch in tick.edit(Position, Velocity):
            batch[Position].y += batch[Velocity].x * batch.dt
            return

    rig = Rig(drift)
    ids = scattered(rig.world)
    rig.frames(2)
    assert rig.world.read(ids, Position).y.tolist() == [2, 2, 1]


def test_changes_within_the_loop_do_not_move_a_write_to_another_entity():
    world = World()
    first, second, third = scattered(world)
    for batch in world.edit(Position):
        world.despawn(first)
        world.remove(second, Heavy)
        late = world.spawn(Position(7, 7))
        batch[Position].y = batch[Position].x + 100
    assert world.read([second, third, late], Position).y.tolist() == [101, 102, 7]


def test_a_batch_kept_past_its_loop_raises_and_no_match_yields_none():
    world = World()
    assert list(world.edit(Position)) == []
    scattered(world)
    (batch,) = world.edit(Position)
    with pytest.raises(StaleError):
        batch[Position].x += 1


def test_an_object_that_is_replaced_within_the_loop_stays_replaced():
    world = World()
    entity = world.spawn(Position(), "old")
    for batch in world.edit(Position, str):
        assert batch[str] == ["old"]
        world.add(entity, "new")
    assert world.gather(str)[str] == [world.get(entity, str)] == ["new"]
