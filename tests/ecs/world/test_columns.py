"""Assigning to columns gives the right values, or raises."""

import pytest

from ecs import Position, TimeScale, Velocity


def rotate(at, by):
    at.x, at.y = -at.y, at.x


def swap(at, by):
    at.x, at.y = at.y, at.x


def swap_across(at, by):
    at.x, by.x = by.x, at.x


def swap_reversed(at, by):
    at.x, at.y = at.y[::-1], at.x[::-1]


def swap_by_name(at, by):
    x = at.x
    at.set(x=at.y)
    at.y = x


@pytest.mark.parametrize("query", ["batches", "edit"])
@pytest.mark.parametrize("assign", [rotate, swap, swap_across, swap_reversed, swap_by_name])
def test_a_view_of_a_column_that_was_just_replaced_is_refused(world, query, assign):
    world.spawn_batch(2, Position(1, 2), Velocity(3, 4))
    for batch in getattr(world, query)(Position, Velocity):
        with pytest.raises(ValueError, match=r"given the column Position\.x.*set\("):
            assign(batch[Position], batch[Velocity])


@pytest.mark.parametrize("query", ["batches", "edit"])
def test_so_is_a_swap_between_two_batches(world, query):
    world.spawn(Position(1, 2))
    world.spawn(Position(3, 4), Velocity())
    for still in world.batches(Position, without=[Velocity]):
        for moving in getattr(world, query)(Position, Velocity):
            with pytest.raises(ValueError, match="just been replaced"):
                still[Position].x, moving[Position].x = moving[Position].x, still[Position].x


@pytest.mark.parametrize("query", ["batches", "edit"])
def test_what_is_not_in_doubt_is_assigned(world, query):
    entity = world.spawn(Position(1, 2), Velocity(3, 4))
    for batch in getattr(world, query)(Position, Velocity):
        at, by = batch[Position], batch[Velocity]
        at.set(x=-at.y, y=at.x)
        at.x, at.y = at.y * 1, -at.x
        assert world.get(entity, Position) == Position(1, 2)
        at.x, at.y = by.y, by.x
        by.x = at.x
        at.x = 7
        by.y = at.x
    assert world.get(entity, Position) == Position(7, 3)
    assert world.get(entity, Velocity) == Velocity(4, 7)


def subtract_in_place(world, ids):
    for batch in world.edit(TimeScale):
        batch[TimeScale].factor -= 2 * (batch.entities == ids[1])


def assign(world, ids):
    for batch in world.batches(TimeScale):
        batch[TimeScale].factor = [1, -1, 1]


@pytest.mark.parametrize(
    "write",
    [
        subtract_in_place,
        assign,
        lambda world, ids: world.write(ids, TimeScale, factor=[1, -1, 1]),
        lambda world, ids: world.accumulate(ids, TimeScale, factor=[0, -2, 0]),
        lambda world, ids: world.add_batch(ids, TimeScale.columns(factor=[1, -1, 1])),
    ],
)
def test_a_value_out_of_range_names_its_entity(world, write):
    world.spawn_batch(40)
    ids = world.spawn_batch(3, TimeScale())
    with pytest.raises(ValueError, match=r"TimeScale.factor .* not -1.*, on entity 42$"):
        write(world, ids)


def test_a_repeated_id_gets_its_last_value(world):
    ids = [world.spawn(Position()), world.spawn(Position(), Velocity())]
    world.write(ids * 500, Position, x=range(1000))
    assert world.read(ids, Position).x.tolist() == [998, 999]
