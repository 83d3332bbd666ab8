from dataclasses import dataclass

import pytest
from msgspec import Struct

from ecs import Position, Prefab, Velocity, World


@dataclass
class Name:
    text: str


@pytest.fixture
def rock():
    return Prefab("rock", (Position(1, 2), Name("rock")))


def test_each_entity_gets_its_own_copies(rock):
    world = World()
    first, *others = rock.spawn(world), rock.spawn(world), *rock.spawn_batch(world, 2)
    world.get(first, Position).x = 9
    world.get(first, Name).text = "pebble"
    assert rock.components == (Position(1, 2), Name("rock"))
    assert [(world.get(e, Position), world.get(e, Name)) for e in others] == [rock.components] * 3


@dataclass
class Trail:
    points: list
    source: object = None


class FrozenTrail(Struct, frozen=True):
    points: list
    source: object = None


@pytest.mark.parametrize("kind", [Trail, FrozenTrail])
def test_entities_share_no_list_but_refer_to_the_same_things(rock, kind):
    world, comet = World(), Prefab("comet", (kind([{"x": 0}], rock),))
    entities = [comet.spawn(world), *comet.spawn_batch(world, 2)]
    for x, entity in enumerate(entities, 1):
        world.get(entity, kind).points[0]["x"] += x
    assert [world.get(e, kind) for e in entities] == [kind([{"x": x}], rock) for x in (1, 2, 3)]
    assert comet.components == (kind([{"x": 0}], rock),)


def test_a_call_replaces_templates_and_adds_to_them(rock):
    world = World()
    parent = rock.spawn(world, Position(5, 5), Velocity())
    ids = rock.spawn_batch(world, 2, Position.columns(x=[7, 8]), parent=parent)
    last = rock.spawn(world, parent=parent)
    assert world.has(parent, Velocity)
    assert world.read([parent, *ids, last], Position).x.tolist() == [5, 7, 8, 1]
    assert world.children(parent) == [*ids, last]


def test_templates_can_be_read(rock):
    assert (rock.try_get(Position), rock.try_get(Velocity)) == (Position(1, 2), None)


def test_a_class_for_a_template_is_refused():
    world = World()
    with pytest.raises(TypeError, match="component instance"):
        Prefab("bad", (Position,)).spawn(world)
    assert len(world) == 0
