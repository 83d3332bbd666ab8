import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

from ecs import NO_ENTITY, Position, Velocity, World


@dataclass
class Name:
    text: str


def xs(world, ids):
    return world.read(ids, Position).x.tolist()


def test_one_entity_from_spawn_to_despawn(world):
    entity = world.spawn(Position(1, 2), Name("a"))
    assert type(entity) is int
    assert (world.exists(entity), world.exists(NO_ENTITY), len(world)) == (True, False, 1)
    assert world.get(entity, Name) == Name("a")
    assert world.try_get(entity, Velocity) is None
    with pytest.raises(KeyError, match="has no Velocity"):
        world.get(entity, Velocity)
    world.despawn(entity)
    world.despawn(entity)
    assert (world.exists(entity), world.has(entity, Name), len(world)) == (False, False, 0)
    assert world.try_get(entity, Name) is None
    with pytest.raises(KeyError, match="does not exist"):
        world.get(entity, Name)


def test_adding_again_replaces_and_removing_again_is_harmless(world):
    entity = world.spawn(Position(1, 2))
    world.add(entity, Position(3, 4))
    assert xs(world, [entity]) == [3]
    world.remove(entity, Position)
    world.remove(entity, Position)
    world.remove(entity + 1, Position)
    assert not world.has(entity, Position)


def test_spawn_batch_takes_columns_and_instances(world):
    ids = world.spawn_batch(3, Position.columns(x=[1, 2, 3]), Velocity(1, 0), Name("a"))
    assert ids.dtype == np.int64
    assert [world.get(e, Position) for e in ids] == [Position(x, 0) for x in (1, 2, 3)]
    assert world.read(ids, Velocity).x.tolist() == [1, 1, 1]
    world.get(ids[0], Name).text = "b"
    assert world.get(ids[1], Name).text == "a"
    assert len(world.spawn_batch(0, Position.columns(x=[]))) == 0


def test_bulk_changes_skip_repeated_and_dead_ids_with_their_values(world):
    a, dead, b = world.spawn_batch(3)
    world.despawn(dead)
    ids = [b, dead, b, a, -1, NO_ENTITY, -(2**63)]
    world.add_batch(ids, Position.columns(x=range(7)))
    assert xs(world, [a, b]) == [3, 0]
    assert world.has_batch(ids, Position).tolist() == [1, 0, 1, 1, 0, 0, 0]
    world.remove_batch(ids[:3], Position)
    assert world.has_batch([a, b], Position).tolist() == [True, False]
    world.despawn_batch(ids)
    assert len(world) == 0
    assert len(world.gather()) == 0


def test_read_write_and_accumulate_go_by_id_across_tables(world):
    a, b = world.spawn(Position(1, 0)), world.spawn(Position(2, 0), Velocity())
    before = world.read([b, a, b], Position)
    world.write([b, a], Position, x=[20, 10])
    world.accumulate([a, b, a, a], Position, x=[1, 2, 3, 4], y=1)
    assert before.x.tolist() == [2, 1, 2]
    assert [world.get(e, Position) for e in (a, b)] == [Position(18, 3), Position(22, 1)]
    with pytest.raises(ValueError, match="read-only"):
        before.x = 0
    with pytest.raises(ValueError, match="read-only"):
        before.x[0] = 0


def test_write_can_swap_columns(world):
    ids = world.spawn_batch(2, Position(1, 2))
    for batch in world.batches(Position):
        world.write(ids, Position, x=batch[Position].y, y=batch[Position].x)
    assert world.get(ids[1], Position) == Position(2, 1)


@pytest.mark.parametrize("component", [(1, 2), (), [1, 2], {}, np.arange(2), "text", 0])
def test_containers_are_ordinary_object_components(world, component):
    kind, ids = type(component), [world.spawn(component), world.spawn(), *world.spawn_batch(2)]
    world.add(ids[1], component)
    world.add_batch(ids[2:], component)
    ids += world.spawn_batch(2, component).tolist()
    world.add_batch(ids, Position())
    found = [*world.gather(kind)[kind], *(world.get(e, kind) for e in ids)]
    assert list(map(repr, found)) == [repr(component)] * 12
    assert world.digest() != World().digest()


MISUSES = [
    (lambda w, e: w.spawn(Velocity), TypeError, "component instance"),
    (lambda w, e: w.spawn(None), TypeError, "component instance"),
    (lambda w, e: w.spawn(Position.columns()), TypeError, "component instance"),
    (lambda w, e: w.spawn(Name("a"), Name("b")), ValueError, "two of Name"),
    (lambda w, e: w.spawn(w.get(e, Position)), ValueError, "two entities"),
    (lambda w, e: World().spawn(w.get(e, Position)), ValueError, "two entities"),
    (lambda w, e: w.spawn(Position(), parent=99), KeyError, "parent 99"),
    (lambda w, e: w.add(99, Position()), KeyError, "99 does not exist"),
    (lambda w, e: w.add(e, Position), TypeError, "component instance"),
    (lambda w, e: w.despawn(float(e)), TypeError, "integer"),
    (lambda w, e: w.spawn_batch(-1), ValueError, "cannot spawn -1"),
    (lambda w, e: w.spawn_batch(2, Position.columns(x=[1])), ValueError, "needs 2 values"),
    (lambda w, e: w.spawn_batch(1, Position(), Position.columns()), ValueError, "two of"),
    (lambda w, e: w.spawn_batch(1, Position(), parent=99), KeyError, "parent 99"),
    (lambda w, e: w.add_batch([e], Position.columns(x=[1, 2])), ValueError, "needs 1 values"),
    (lambda w, e: w.despawn_batch([True]), TypeError, "array of ints"),
    (lambda w, e: w.despawn_batch([[e]]), TypeError, "flat array"),
    (lambda w, e: w.read([e, 99], Position), KeyError, "99 does not exist"),
    (lambda w, e: w.read([e], Velocity), KeyError, "has no Velocity"),
    (lambda w, e: w.read([e], Name), TypeError, "no columns"),
    (lambda w, e: w.write([e, 99], Position, x=5), KeyError, "99 does not exist"),
    (lambda w, e: w.write([e], Position, x=5, yy=5), TypeError, "did you mean 'y'"),
    (lambda w, e: w.accumulate([e, 99], Position, x=5), KeyError, "99 does not exist"),
    (lambda w, e: w.accumulate([e], Position, x=5, y="5"), TypeError, "Position.y"),
    (lambda w, e: w.gather("Position"), TypeError, "component types"),
    (lambda w, e: w.resource(Name), KeyError, "no Name resource"),
    (lambda w, e: w.add_resource(Name), TypeError, "not the class"),
    (lambda w, e: w.on_add(print, Position), TypeError, "a component type and a function"),
]


@pytest.mark.parametrize(("misuse", "error", "message"), MISUSES)
def test_a_call_that_raises_has_changed_nothing(world, misuse, error, message):
    entity, heard = world.spawn(Position(1, 2), Name("a")), []
    world.on_add(Position, heard.append)
    world.on_remove(Position, heard.append)
    before = world.digest()
    with pytest.raises(error, match=message):
        misuse(world, entity)
    assert (world.digest(), len(world), heard) == (before, 1, [])


def test_children_go_with_their_parent(world):
    root, other = world.spawn(), world.spawn()
    first, second, third = world.spawn_batch(3, parent=root).tolist()
    world.spawn(parent=world.spawn(parent=first))
    world.despawn(second)
    assert world.children(root) == [first, third]
    assert [world.parent(each) for each in (first, second, root)] == [root, None, None]
    world.despawn_batch([third, root])
    assert world.gather().entities.tolist() == [other]
    assert world.children(root) == []


def test_a_deep_family_despawns(world):
    root = entity = world.spawn()
    for _ in range(sys.getrecursionlimit() + 1):
        entity = world.spawn(parent=entity)
    world.despawn(root)
    assert len(world) == 0


def test_resources_are_kept_by_type(world):
    world.add_resource(Name("a"))
    assert world.add_resource(Name("b")) is world.resource(Name)
    world.remove_resource(Name)
    world.remove_resource(Name)
    assert world.try_resource(Name) is None


@pytest.mark.parametrize(
    "call",
    [
        *(len, World.spawn, World.digest, World.activate, World.batches, World.gather),
        lambda w: list(w.each()),
        lambda w: w.exists(1),
        lambda w: w.get(1, Position),
        lambda w: w.despawn(1),
        lambda w: w.spawn_batch(0),
        lambda w: w.despawn_batch([]),
        lambda w: w.add_batch([], Position()),
        lambda w: w.remove_batch([], Position),
        lambda w: w.has_batch([], Position),
        lambda w: w.read([], Position),
        lambda w: w.write([], Position),
    ],
)
def test_a_closed_world_says_so(world, call):
    world.spawn(Position())
    world.close()
    with pytest.raises(RuntimeError, match="closed"):
        call(world)


def test_the_engine_imports_alone_in_another_project(tmp_path, displayless_env):
    (tmp_path / "components.py").write_text("import ecs\nclass Own(ecs.Component):\n    x: int\n")
    (tmp_path / "systems.py").write_text("from components import Own\n")
    program = (
        "import sys, ecs, systems\n"
        "world = ecs.World()\n"
        "print(world.get(world.spawn(systems.Own(3)), systems.Own))\n"
        "print(*{'pygame', 'numba', 'content', 'hitstop'} & sys.modules.keys())"
    )
    command = [sys.executable, "-c", program]
    output = subprocess.check_output(command, cwd=tmp_path, env=displayless_env, text=True)
    assert output.split() == ["Own(x=3)"]


@pytest.mark.parametrize("wrong", ["Position", object()])
def test_what_is_no_type_is_refused_where_it_would_match_nothing(world, wrong):
    entity = world.spawn(Position())
    (batch,) = world.batches(Position)
    for call in world.get, world.try_get, world.has, world.remove:
        with pytest.raises(TypeError, match="expected a type"):
            call(entity, wrong)
    for call in world.has_batch, world.remove_batch:
        with pytest.raises(TypeError, match="expected a type"):
            call([entity], wrong)
    of_resources = world.resource, world.try_resource, world.remove_resource
    for call in *of_resources, batch.has, batch.__getitem__, world.gather(Position).has:
        with pytest.raises(TypeError, match="expected a type"):
            call(wrong)


def test_one_for_many_and_many_for_one_are_named(world):
    entity = world.spawn(Position())
    with pytest.raises(TypeError, match="one by one, not in a list"):
        world.spawn([Position(), Velocity()])
    with pytest.raises(TypeError, match=r"for one entity, pass \[1\]"):
        world.despawn_batch(entity)
    for query in world.each, world.batches, world.gather:
        with pytest.raises(TypeError, match=r"such as \[Velocity\]"):
            list(query(Position, without=Velocity))
    with pytest.raises(TypeError, match="not iterable"):
        list(world.gather(Position))
    assert len(world) == 1


def test_a_parent_may_be_any_kind_of_int(world):
    parent = world.spawn()
    child = world.spawn(parent=np.uint8(parent))
    assert world.children(parent) == [child]
