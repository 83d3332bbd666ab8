from dataclasses import dataclass

import pytest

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
