"""`each` reuses its last pass, and nothing shows that but speed."""

import weakref
from dataclasses import dataclass

import esper
import pytest

from ecs import Position, Velocity
from ecs.world.each import flatten


@dataclass
class Note:
    value: int


def values(rows):
    return [note.value for _, (note,) in rows]


@pytest.fixture
def ids(world):
    world.activate()
    ids = [world.spawn(Note(value), Position()) for value in range(4)]
    assert values(world.each(Note, without=[Velocity])) == [0, 1, 2, 3]
    return ids


CHANGES = {
    "despawn": (lambda world, e: world.despawn(e), None),
    "despawn_batch": (lambda world, e: world.despawn_batch([e] * 20), None),
    "remove": (lambda world, e: world.remove(e, Note), None),
    "remove_batch": (lambda world, e: world.remove_batch([e], Note), None),
    "exclude": (lambda world, e: world.add(e, Velocity()), None),
    "replace": (lambda world, e: world.add(e, Note(9)), 9),
    "replace in a batch": (lambda world, e: world.add_batch([e], Note(9)), 9),
    "esper deletes": (lambda world, e: esper.delete_entity(e, immediate=True), None),
    "esper removes": (lambda world, e: esper.remove_component(e, Note), None),
    "esper replaces": (lambda world, e: esper.add_component(e, Note(9)), 9),
}


@pytest.mark.parametrize("at", [0, 2])
@pytest.mark.parametrize("name", CHANGES)
def test_a_repeated_pass_sees_a_change_made_during_it(world, ids, name, at):
    (change, last), seen = CHANGES[name], []
    for entity, (note,) in world.each(Note, without=[Velocity]):
        seen.append(note.value)
        if entity == ids[at]:
            change(world, ids[3])
    assert seen == [0, 1, 2] + [last] * (last is not None)
    assert values(world.each(Note, without=[Velocity])) == seen


@pytest.mark.parametrize("others", [(), (Position(),)], ids=["a new table", "the same table"])
def test_a_spawn_shows_in_the_next_pass_and_not_in_this_one(world, ids, others):
    rows = world.each(Note, without=[Velocity])
    next(rows)
    world.spawn_batch(1, Note(4), *others)
    assert values(rows) == [1, 2, 3]
    assert sorted(values(world.each(Note, without=[Velocity]))) == [0, 1, 2, 3, 4]


def test_a_pass_that_stops_early_or_is_nested_hides_no_one(world, ids):
    next(world.each(Note))
    assert [values(world.each(Note)) for _ in world.each(Note)] == [[0, 1, 2, 3]] * 4


def test_a_repeated_pass_leaves_out_the_same_rows_after_a_change(world, ids):
    rows = flatten(world.core.each.stretches((Note,), [Velocity], lambda found: found != ids[2]))
    next(rows)
    world.despawn(ids[0])
    assert values(rows) == [1, 3]


def test_a_pass_keeps_no_despawned_component_alive(world, ids):
    watched = weakref.ref(world.get(ids[3], Note))
    for entity, _ in world.each(Note):
        if entity == ids[0]:
            world.despawn(entity)
    del _
    world.despawn(ids[3])
    world.count(Note)
    assert watched() is None
