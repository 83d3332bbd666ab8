"""A component's object is made on first use, and nothing shows that but speed."""

import gc

import esper
import numpy as np
import pytest

from ecs import Position, StaleError, Velocity


def positions_in_memory():
    return sum(type(each) is Position for each in gc.get_objects())


def test_rows_get_no_objects_until_they_are_asked_for(world):
    gc.collect()
    before = positions_in_memory()
    ids = world.spawn_batch(500, Position.columns(x=np.arange(500)))
    world.add_batch(ids, Velocity(1, 0))
    world.despawn_batch(ids[:100])
    list(world.batches(Position))
    assert positions_in_memory() == before
    assert world.get(ids[200], Position) is world.get(ids[200], Position)
    assert positions_in_memory() == before + 1


def test_esper_sees_entities_that_have_no_objects_yet(world):
    a, b, c, d, e = world.spawn_batch(5, Position.columns(x=[1, 2, 3, 4, 5])).tolist()
    world.activate()
    assert list(esper.get_entities()) == [a, b, c, d, e]
    assert esper.entity_exists(a)
    assert esper.has_component(a, Position)
    assert esper.try_component(b, Position) == Position(2, 0)
    assert esper.components_for_entity(c) == (Position(3, 0),)
    assert esper.remove_component(d, Position) == Position(4, 0)
    esper.delete_entity(e, immediate=True)
    assert esper.try_component(e, Position) is None
    assert [entity for entity, _ in esper.get_component(Position)] == [a, b, c]
    assert (len(world), world.count(Position)) == (4, 3)


def test_espers_queries_list_the_oldest_first_whoever_was_asked_for(world):
    ids = world.spawn_batch(40, Position(), Velocity()).tolist()
    for entity in ids[::-3]:
        world.get(entity, Position)
    world.despawn(ids.pop(0))
    list(world.batches(Position))  # the last row fills the hole
    world.activate()
    ids.append(esper.create_entity(Position(), Velocity()))
    assert [entity for entity, _ in esper.get_components(Position, Velocity)] == ids


@pytest.mark.parametrize(
    "disturb",
    [
        lambda world, ids: world.despawn(ids[0]),
        lambda world, ids: world.add(ids[-1], Velocity()),
        lambda world, ids: world.add_batch(ids, Velocity()),
        lambda world, ids: world.spawn_batch(1000, Position()),
    ],
    ids=["fills a hole", "moves alone", "moves with all", "its table grows"],
)
def test_an_object_follows_its_row(world, disturb):
    ids = world.spawn_batch(3, Position.columns(x=[1, 2, 3]))
    last = world.get(ids[-1], Position)
    last.x += 10
    disturb(world, ids)
    last.x += 10
    list(world.batches(Position))
    last.x += 10
    assert (last.x, world.read(ids[1:], Position).x.tolist()) == (33, [2, 33])


def test_an_object_that_knew_its_row_cannot_write_to_the_next_holder(world):
    ids = world.spawn_batch(2, Position.columns(x=[1, 2]))
    first = world.get(ids[0], Position)
    assert first.x == 1
    world.despawn_batch(ids[:1])
    with pytest.raises(StaleError):
        first.x = 9
    assert world.gather(Position)[Position].x.tolist() == [2]


def test_an_id_kept_as_a_float_is_found_whether_or_not_its_objects_are_made(world):
    [entity] = world.spawn_batch(1, Position(3, 4)).astype(float)
    for _ in ("before", "after"):
        assert world.exists(entity)
        assert world.has(entity, Position)
        assert not world.exists(entity + 0.5)
        assert world.get(entity, Position).x == 3


def test_a_restored_view_whose_component_is_removed_says_so(scene, world):
    entity = world.spawn(Position(3, 4))
    world.add_resource([world.get(entity, Position)])
    scene.restore(scene.snapshot())
    world.remove(entity, Position)
    assert world.count(Position) == 0
    with pytest.raises(StaleError, match="has lost it"):
        world.resource(list)[0].x += 1
