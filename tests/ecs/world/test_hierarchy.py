import pytest

from ecs import App, Position, Scene, TimeZone, World
from ecs.world.hierarchy import Hierarchy


def test_links_are_sorted_by_child_for_a_binary_search():
    hierarchy = Hierarchy()
    hierarchy.replace({9: 2, 4: 1, 7: 4})
    children, parents = hierarchy.links()
    assert (children.tolist(), parents.tolist()) == ([4, 7, 9], [1, 4, 2])


def test_an_entity_moves_to_another_parent_with_its_descendants():
    world = World()
    sword, thief, knight = world.spawn(), world.spawn(), world.spawn()
    gem, shield = world.spawn(parent=sword), world.spawn(parent=knight)
    world.set_parent(sword, thief)
    world.set_parent(sword, knight)
    assert (world.children(thief), world.children(knight)) == ([], [sword, shield])
    world.despawn(thief)
    assert world.parent(sword) == knight
    world.set_parent(shield, None)
    world.despawn(knight)
    assert [world.exists(each) for each in (sword, gem, shield)] == [False, False, True]


def test_a_cycle_or_a_dead_entity_is_refused_and_changes_nothing():
    world = World()
    top, dead = world.spawn(), world.spawn()
    middle = world.spawn(parent=top)
    bottom = world.spawn(parent=middle)
    world.despawn(dead)
    before = world.digest()
    with pytest.raises(ValueError, match=f"child of its own descendant, {bottom}"):
        world.set_parent(middle, bottom)
    with pytest.raises(ValueError, match="child of itself"):
        world.set_parent(bottom, bottom)
    with pytest.raises(KeyError, match=f"parent {dead} does not exist"):
        world.set_parent(middle, dead)
    with pytest.raises(KeyError, match=f"entity {dead} does not exist"):
        world.set_parent(dead, top)
    assert world.digest() == before


def test_time_follows_the_new_parent_even_if_that_is_younger():
    app, scene = App(), Scene()
    world, time = scene.world, scene.time
    app.push(scene)
    rider, horse, far = world.spawn(), world.spawn(Position()), world.spawn(Position(500, 0))
    world.spawn(Position(), TimeZone(0.5, 10))
    time.scale_entity_by(rider, 3)
    time.scale_entity_by(horse, 0.25)
    scales = []
    for parent in (horse, far, None):
        world.set_parent(rider, parent)
        app.step_once()
        scales.append(time.scale_for(rider))
    assert scales == [3 * 0.25 * 0.5, 3, 3]


def test_a_snapshot_puts_the_old_parent_back():
    scene = Scene()
    world = scene.world
    sword, knight = world.spawn(), world.spawn()
    world.set_parent(sword, knight)
    held = scene.snapshot()
    world.set_parent(sword, None)
    scene.restore(held)
    assert world.children(knight) == [sword]


@pytest.mark.parametrize(
    ("parents", "loops"),
    [({}, False), ({1: 2, 2: 3}, False), ({1: 1}, True), ({1: 2, 2: 1, 3: 4}, True)],
)
def test_stored_links_are_checked_for_cycles(parents, loops):
    hierarchy = Hierarchy()
    hierarchy.replace(parents)
    assert hierarchy.has_cycle() == loops
