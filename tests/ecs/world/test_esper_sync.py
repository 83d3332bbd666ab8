from dataclasses import dataclass

import esper
import numpy as np
import pytest

from ecs import Position, StaleError, Velocity
from ecs._util.stored_names import stored_name


@dataclass
class Shape:
    size: int = 0


class Square(Shape):
    pass


@pytest.fixture(autouse=True)
def _active(world):
    world.activate()


def columns(world):
    found = {
        e: x
        for b in world.batches(Position)
        for e, x in zip(b.entities, b[Position].x, strict=True)
    }
    assert found == {e: position.x for e, position in esper.get_component(Position)}
    return found


def test_both_views_read_and_write_the_same_values(world):
    position = Position(1, 0)
    theirs, ours = esper.create_entity(position), world.spawn(Position(2, 0))
    esper.component_for_entity(ours, Position).x += 10
    for batch in world.batches(Position):
        batch[Position].x *= 2
    assert columns(world) == {theirs: 2, ours: 24}
    assert position.x == 2


def test_a_removed_object_can_go_to_another_entity(world):
    a, b = world.spawn(Position(1, 0)), world.spawn()
    esper.add_component(np.int64(b), esper.remove_component(a, Position))
    assert columns(world) == {b: 1}


def test_removing_what_is_absent_behaves_as_in_esper(world):
    holder, bare = world.spawn(Position(1, 0)), world.spawn()
    assert esper.try_remove_component(bare, Position) is None
    assert esper.try_remove_component(bare, Velocity) is None
    for entity, kind in (bare, Position), (bare, Velocity), (99, Position), (None, Position):
        with pytest.raises(KeyError):
            esper.remove_component(entity, kind)
    assert columns(world) == {holder: 1}


def test_adding_to_a_deleted_entity_raises_and_leaves_no_trace(world):
    entity = world.spawn()
    esper.delete_entity(entity, immediate=True)
    with pytest.raises(KeyError, match="does not exist"):
        esper.add_component(entity, Position())
    assert columns(world) == {}


@pytest.mark.parametrize("immediate", [False, True])
def test_deleting_takes_children_and_makes_objects_stale(world, immediate):
    position = Position()
    parent = world.spawn(position)
    world.spawn(Position(), parent=parent)
    esper.delete_entity(parent, immediate)
    esper.clear_dead_entities()
    assert columns(world) == {}
    with pytest.raises(StaleError):
        _ = position.x


def test_the_flush_takes_deferred_deletes_and_ignores_ids_already_gone(world):
    a, b, c, d, kept = world.spawn_batch(5, Position()).tolist()
    world.despawn(a)
    for entity in a, b, c, d:
        esper.delete_entity(entity)
    esper.delete_entity(b, immediate=True)
    esper.clear_dead_entities()
    assert list(esper.get_entities()) == list(columns(world)) == [kept]


def test_clear_database_empties_the_world_and_reuses_no_id(world):
    old = world.spawn(Position())
    esper.clear_database()
    new = esper.create_entity(Position(1, 0))
    assert new > old
    assert columns(world) == {new: 1}


def test_one_column_object_on_two_entities_is_named_and_undone(world):
    shared = Position(1, 0)
    first, second = esper.create_entity(shared), esper.create_entity(shared, Velocity())
    with pytest.raises(ValueError, match="cannot be on two entities"):
        len(world)
    assert columns(world) == {first: 1}
    assert world.has(second, Velocity)


def test_a_refused_replacement_keeps_the_old_value(world):
    a, b = world.spawn(Position(1, 0)), world.spawn(Position(2, 0))
    esper.add_component(b, world.get(a, Position))
    with pytest.raises(ValueError, match="cannot be on two entities"):
        len(world)
    assert columns(world) == {a: 1, b: 2}


@pytest.mark.parametrize(
    ("component", "alias"),
    [(Velocity(), Position), (Velocity(), Shape), (Shape(), Velocity), (Shape(), "shape")],
)
def test_an_alias_that_cannot_work_is_named_and_undone(world, component, alias):
    entity = world.spawn(Position(1, 0))
    esper.add_component(entity, component, type_alias=alias)
    with pytest.raises(TypeError, match="type_alias"):
        len(world)
    assert esper.components_for_entity(entity) == (Position(1, 0),)


def test_ordinary_objects_may_be_shared_and_aliased(world):
    square = Square()
    a, b = world.spawn(), world.spawn(Shape())
    for entity in a, b:
        esper.add_component(entity, square, type_alias=Shape)
    assert [shape is square for shape in world.gather(Shape)[Shape]] == [True, True]


@pytest.mark.parametrize("removals", [(Position, Velocity), (Velocity, Position)])
def test_the_remove_hooks_of_one_entity_run_in_the_order_of_their_types_names(world, removals):
    entity, called = world.spawn(Position(), Velocity()), []
    for kind in removals:
        world.on_remove(kind, lambda ids, kind=kind: called.append(kind))
    for kind in removals:
        esper.remove_component(entity, kind)
    assert world.exists(entity)
    assert called == sorted(removals, key=stored_name)


MANY = 300  # enough for a sync in bulk


def shapes(world):
    found = world.gather(Shape)
    stored = dict(zip(found.entities.tolist(), found[Shape], strict=True))
    assert stored == dict(esper.get_component(Shape))
    return stored


@pytest.mark.parametrize("hooked", [False, True])
def test_many_mixed_changes_of_one_type_sync_together(world, hooked):
    ids = [esper.create_entity(*[Shape(n)] * (n % 2)) for n in range(MANY)]
    expected, added, removed = shapes(world), [], []
    if hooked:
        world.on_add(Shape, lambda ids: added.extend(ids.tolist()))
        world.on_remove(Shape, lambda ids: removed.extend(world.get(e, Shape) for e in ids))
    before = dict(expected)
    for n, entity in enumerate(ids):
        if n % 5 < 2:
            expected[entity] = (Shape if n % 5 else Square)(-n)
            esper.add_component(np.int64(entity), expected[entity], type_alias=Shape)
        elif n % 5 == 2:
            assert esper.try_remove_component(entity, Shape) is expected.pop(entity, None)
        elif n % 5 == 3:
            esper.delete_entity(entity, immediate=True)
            expected.pop(entity, None)

    assert dict(esper.get_component(Shape)) == expected
    assert shapes(world) == expected
    if hooked:
        assert sorted(added) == [e for e in sorted(expected) if expected[e] is not before.get(e)]
        gone = [shape for e, shape in before.items() if expected.get(e) is not shape]
        assert sorted(map(id, removed)) == sorted(map(id, gone))


def test_a_misuse_among_many_changes_is_still_refused(world):
    ids = [esper.create_entity() for _ in range(MANY)]
    for entity in ids[1:]:
        esper.add_component(entity, Shape())
    with pytest.raises(KeyError, match="does not exist"):
        esper.add_component(ids[-1] + 1, Shape())
    esper.add_component(ids[0], None, type_alias=Shape)
    with pytest.raises(TypeError, match="expected a component instance"):
        len(world)
    assert list(shapes(world)) == ids[1:]


def test_a_world_closes_with_entities_that_it_has_not_seen(world):
    esper.create_entity(Shape())
    world.close()
    with pytest.raises(RuntimeError, match="closed"):
        len(world)
