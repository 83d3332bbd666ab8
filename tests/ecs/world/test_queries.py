from abc import ABCMeta
from dataclasses import dataclass

import esper
import numpy as np
import pytest

from ecs import F32, App, Clock, Component, Position, StaleError, Velocity, World, system


class Tag(Component):
    pass


@dataclass
class Name:
    text: str


def batched(world, *kinds, without=()):
    return sorted(e for batch in world.batches(*kinds, without=without) for e in batch.entities)


def test_the_three_queries_agree(world):
    a = world.spawn(Position(1, 0), Name("a"))
    b = world.spawn(Position(2, 0), Name("b"), Velocity())
    world.spawn(Position(), Name("c"), Tag())
    world.spawn(Position())
    expected = {a: (Position(1, 0), Name("a")), b: (Position(2, 0), Name("b"))}
    assert dict(world.each(Position, Name, without=[Tag])) == expected
    assert batched(world, Position, Name, without=[Tag]) == [a, b]
    flat = world.gather(Position, Name, without=[Tag])
    rows = zip(flat.entities, flat[Position].x, flat[Name], flat.has(Velocity), strict=True)
    assert sorted(rows) == [(a, 1, Name("a"), False), (b, 2, Name("b"), True)]


def test_a_batch_is_one_table_of_contiguous_columns(world):
    ids = world.spawn_batch(3, Position(1, 2), Velocity(5, 0))
    (batch,) = world.batches(Position)
    assert (len(batch), batch.has(Velocity), batch.has(Tag)) == (3, True, False)
    assert batch[Position].x.flags.c_contiguous
    batch[Position].x += batch[Velocity].x
    batch[Position].set(x=batch[Position].y, y=batch[Position].x)
    assert world.get(ids[2], Position) == Position(2, 6)


def test_misusing_a_batch_raises_and_changes_nothing(world):
    entity = world.spawn(Position(1, 2))
    (batch,) = world.batches(Position)
    with pytest.raises(KeyError, match="no Velocity"):
        batch[Velocity]
    with pytest.raises(AttributeError):
        batch[Position].z = 1
    with pytest.raises(TypeError, match="no field 'z'"):
        batch[Position].set(x=9, z=1)
    with pytest.raises(AttributeError, match=r"tick\.batches"):
        _ = batch.dt
    with pytest.raises(ValueError, match="read-only"):
        world.gather(Position)[Position].x += 1
    assert world.get(entity, Position) == Position(1, 2)


def test_dt_is_an_array_that_matches_the_floats_of_the_query(scene):
    class Small(Component):
        x: F32 = 0.0

    seen = []

    @system(clock=Clock.SIM)
    def look(tick):
        seen.extend(b.dt for kind in (Position, Small) for b in tick.batches(kind))

    scene.world.spawn_batch(2, Position(), Small())
    scene.add_system(look)
    app = App(step=0.0625)
    app.push(scene)
    app.frame(0.0625)
    assert [dt.dtype for dt in seen] == [np.float64, np.float32]
    assert all((dt == 0.0625).all() for dt in seen)


CHANGES = {
    "spawn": lambda w, ids: [w.spawn(Position()) for _ in range(40)],
    "spawn_batch": lambda w, ids: w.spawn_batch(5000, Position()),
    "despawn": lambda w, ids: w.despawn(ids[0]),
    "despawn_batch": lambda w, ids: w.despawn_batch(ids[:2]),
    "add": lambda w, ids: w.add(ids[0], Velocity()),
    "add_batch": lambda w, ids: w.add_batch(ids[:2], Tag()),
    "remove": lambda w, ids: w.remove(ids[0], Position),
    "remove_batch": lambda w, ids: w.remove_batch(ids[:2], Position),
    "esper create": lambda w, ids: [esper.create_entity(Position()) for _ in range(40)],
    "esper add": lambda w, ids: esper.add_component(ids[0], Name("a")),
    "esper remove": lambda w, ids: esper.remove_component(ids[0], Position),
    "esper delete": lambda w, ids: esper.delete_entity(ids[0], immediate=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_disturbs_an_open_batch(world, anywhere, change):
    world.activate()
    ids = world.spawn_batch(4, Position.columns(x=range(4))).tolist()

    @anywhere
    def _():
        for batch in world.batches(Position):
            x = batch[Position].x
            CHANGES[change](world, ids)
            batched(world, Position), list(world.each(Position)), world.gather(Position)
            assert (batch.entities.tolist(), x.tolist()) == (ids, [0, 1, 2, 3])
            x += 10

    survivors = [e for e in ids if world.has(e, Position)]
    assert world.read(survivors, Position).x.tolist() == [10 + ids.index(e) for e in survivors]
    assert batched(world, Position) == sorted(e for e, _ in esper.get_component(Position))


def test_a_change_shows_at_once_except_in_the_batches_of_its_system(world, in_system):
    old = world.spawn(Position())

    @in_system
    def _():
        assert batched(world, Position) == [old]
        world.despawn(old)
        new = world.spawn(Position())
        world.add_batch([new], Tag())
        assert dict(world.each(Position, Tag)) == {new: (Position(), Tag())}
        assert world.gather(Position, Tag).entities.tolist() == [new]
        assert batched(world, Position) == [old]

    assert len(batched(world, Position, Tag)) == 1


def test_nested_batches_stay_live_while_more_rows_wait(world):
    world.spawn(Tag())
    for _ in world.batches(Tag):
        spawned, extended = world.spawn(Position()), world.spawn()
        world.add(extended, Position())
        inner = [batch[Position] for batch in world.batches(Position)]
        world.spawn_batch(100, Position())
        world.add_batch(world.spawn_batch(100), Position())
        for columns in inner:
            columns.x += 1
    assert world.read([spawned, extended], Position).x.tolist() == [1, 1]
    assert world.gather(Position)[Position].x.sum() == 2


def test_an_abandoned_iteration_blocks_nothing(world, in_system):
    first, second = world.spawn_batch(2, Position())
    abandoned = world.batches(Position)
    next(abandoned)
    world.despawn(first)
    third = world.spawn(Position())
    assert batched(world, Position) == [second, third]
    in_system(lambda: next(world.batches(Position)))
    assert [len(batch) for batch in world.batches(Position)] == [2]


def test_a_batch_kept_past_its_system_raises(world, in_system):
    world.spawn(Position())
    kept = []
    in_system(lambda: kept.extend([*world.batches(Position), world.gather(Position)]))
    in_system(lambda: kept.extend(batch[Position] for batch in world.batches(Position)))
    batch, flat, columns = kept
    for use in (
        *(lambda: batch[Position], lambda: batch.entities, lambda: batch.dt, lambda: len(flat)),
        *(lambda: columns.x, lambda: setattr(columns, "x", 1), lambda: columns.set(x=1)),
    ):
        with pytest.raises(StaleError, match="query again"):
            use()


def test_ids_that_a_user_keeps_never_change(world):
    spawned = world.spawn_batch(4, Position())
    kept = [spawned, next(world.batches(Position)).entities, world.gather(Position).entities]
    expected = spawned.tolist()
    world.despawn_batch(spawned[:2])
    world.spawn_batch(2, Position())
    batched(world, Position)
    assert [ids.tolist() for ids in kept] == [expected] * 3


def test_each_passes_over_what_stops_matching(world):
    a, b, c, d, e = world.spawn_batch(5, Position())
    visited = []
    for entity, _ in world.each(Position, without=[Tag]):
        visited.append(entity)
        world.despawn(b)
        world.remove(c, Position)
        world.add(d, Tag())
        world.spawn(Position())
    assert visited == [a, e]


def test_order_does_not_depend_on_which_table_came_first():
    def order(first):
        world = World()
        world.despawn(world.spawn(Position(), first))
        world.spawn(Position(1, 0), Tag())
        world.spawn(Position(2, 0), Velocity())
        return world.gather(Position)[Position].x.tolist()

    assert order(Tag()) == order(Velocity())


def test_row_order_in_a_system_does_not_depend_on_unrelated_entities(world, in_system):
    def order(bystanders):
        world.despawn_batch(world.gather().entities)
        assert not batched(world)
        world.spawn_batch(bystanders, Tag())
        ids = world.spawn_batch(5003, Position.columns(x=range(5003)))
        dying = np.delete(ids, [3, 5001, 5002])  # a flush before the spawn would move row 3
        in_system(lambda: (world.despawn_batch(dying), world.spawn(Position(-1, 0))))
        return world.gather(Position)[Position].x.tolist()

    assert order(0) == order(2000)


def test_count_shows_changes_at_once(world, anywhere):
    ids = world.spawn_batch(5, Position())

    @anywhere
    def check():
        for _ in world.batches(Position):
            world.add(ids[0], Tag())
            world.despawn(ids[1])
            world.spawn(Velocity())
            assert (world.count(), world.count(Position), world.count(Name)) == (5, 4, 0)
            assert world.count(Position, without=[Tag]) == 3


def test_arrays_are_one_fields_own_columns(world):
    plain, tagged = world.spawn(Position(1, 2)), world.spawn(Position(3, 4), Tag())
    for y in world.arrays(Position, "y"):
        y += 10
    for y in world.arrays(Position, "y", without=[Tag]):
        y += 100
    assert world.get(plain, Position) == Position(1, 112)
    assert world.get(tagged, Position) == Position(3, 14)
    assert world.arrays(Velocity, "x") == ()


def test_arrays_follow_changes_as_batches_do(world, in_system):
    def xs():
        return sorted(x for array in world.arrays(Position, "x") for x in array)

    def spawn_in_a_system():
        assert xs() == [2]
        world.spawn(Position(3, 0))
        assert xs() == [2]

    first = world.spawn(Position(1, 0))
    assert xs() == xs() == [1]
    world.spawn(Position(2, 0))
    assert xs() == [1, 2]
    world.despawn(first)
    assert xs() == xs() == [2]
    in_system(spawn_in_a_system)
    assert xs() == [2, 3]


def test_arrays_name_a_wrong_field_or_type(world):
    with pytest.raises(TypeError, match="Position has no field 'z'"):
        world.arrays(Position, "z")
    with pytest.raises(TypeError, match="only a Component"):
        world.arrays(Name, "text")


def test_a_component_with_a_metaclass_of_its_own_has_columns(world):
    class Both(type(Component), ABCMeta):
        pass

    class Abstract(Component, metaclass=Both):
        size: float

    world.spawn(Abstract(3))
    [batch], [sizes] = world.batches(Abstract), world.arrays(Abstract, "size")
    assert batch[Abstract].size.tolist() == sizes.tolist() == [3]
