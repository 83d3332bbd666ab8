from itertools import islice

import esper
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


def xs(world, ids):
    return world.read(ids, Position).x.tolist()


def test_a_hooks_write_outlasts_a_loop_that_only_reads(world, anywhere):
    first, second, third = scattered(world)
    world.on_remove(Position, lambda ids: world.accumulate([third], Position, x=len(ids)))

    @anywhere
    def _():
        for batch in world.edit(Position):
            world.despawn_batch(batch.entities[batch[Position].x < 2])

    assert (world.exists(first), world.exists(second), xs(world, [third])) == (False, False, [4])


def add_by_batches(world, ids):
    for batch in world.batches(Position):
        batch[Position].x += 10


def add_by_edit(world, ids):
    for batch in world.edit(Position):
        batch[Position].x += 10


def add_by_arrays(world, ids):
    for x in world.arrays(Position, "x"):
        x += 10


def add_by_objects(world, ids):
    for _, (position,) in world.each(Position):
        position.x += 10


def add_by_replacing(world, ids):
    for entity, position in esper.get_component(Position):
        esper.add_component(entity, Position(position.x + 10))


def add_by_gathering(world, ids):
    found = world.gather(Position)
    world.add_batch(found.entities, Position.columns(x=found[Position].x + 10))


ADD_TEN = [
    *(add_by_batches, add_by_edit, add_by_arrays, add_by_objects, add_by_replacing),
    add_by_gathering,
    lambda world, ids: world.accumulate(ids, Position, x=10),
    lambda world, ids: world.write(ids, Position, x=world.read(ids, Position).x + 10),
]


@pytest.mark.parametrize("query", ["edit", "batches"])
@pytest.mark.parametrize("add_ten", ADD_TEN)
def test_writes_by_any_two_ways_land_in_order(world, anywhere, query, add_ten):
    world.activate()
    ids = scattered(world)

    def by_objects():
        return [world.get(entity, Position).x for entity in ids]

    assert by_objects() == [0, 1, 2]

    @anywhere
    def _():
        loop = getattr(world, query)(Position)
        held = [batch[Position].x for batch in islice(loop, 1 if query == "edit" else 3)]
        for x in held:
            x += 1
        add_ten(world, ids)
        for x in held:
            x *= 2
        assert by_objects() == [22, 24, 26]
        loop.close()

    assert xs(world, ids) == [22, 24, 26]


@pytest.mark.parametrize("outer", ["edit", "batches"])
def test_nested_loops_see_each_others_writes(world, anywhere, outer):
    ids = scattered(world)

    @anywhere
    def _():
        for heavy in getattr(world, outer)(Position, Heavy):
            one = heavy[Position]
            for everyone in world.edit(Position):
                everyone[Position].x += 1
                one.x *= 10
                everyone[Position].x += one.x[0]
                one.x += everyone[Position].x.min()

    assert xs(world, ids) == [21, 61, 23]


def test_an_array_kept_from_before_the_loop_lands_its_writes_or_raises(world):
    _, heavy, _ = ids = scattered(world)
    (kept,) = (batch[Position].x for batch in world.batches(Heavy))
    for batch in world.edit(Position):
        batch[Position].x[batch.entities != heavy] += 10
        kept += 100
    assert xs(world, ids) == [10, 101, 12]

    def write_both():
        for batch in world.edit(Position):
            batch[Position].x += 1
            kept[0] += 1

    with pytest.raises(RuntimeError, match=f"Position.x of entity {heavy} was written both"):
        write_both()
    assert xs(world, ids) == [11, 102, 13]


def test_a_loop_that_is_left_open_lands_its_writes_as_its_system_ends(world, in_system):
    ids, loops = scattered(world), []

    @in_system
    def _():
        loops.append(world.edit(Position))
        next(loops[0])[Position].x += 1

    assert xs(world, ids) == [1, 2, 3]


def test_an_array_kept_past_its_loop_refuses_a_write_that_would_be_lost(world):
    scattered(world)
    (x,) = (batch[Position].x for batch in world.edit(Position))
    with pytest.raises(ValueError, match="read-only"):
        x += 1


def test_dt_follows_a_time_scale_that_the_loop_has_written():
    seen = []

    @system(clock=Clock.SIM)
    def hurry(tick):
        for batch in tick.edit(TimeScale):
            batch[TimeScale].factor = 3
            seen.extend(batch.dt / tick.dt)

    rig = Rig(hurry)
    scattered(rig.world)
    rig.frames(1)
    assert seen == [3]
