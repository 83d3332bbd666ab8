"""Memory: it follows the live entities, and comes back without a collection."""

import gc
import tracemalloc
import weakref

import esper
import numpy as np
import pytest

from ecs import App, Clock, Position, Velocity, move, system


def churn(world):
    parent = world.spawn(Position())
    ids = world.spawn_batch(200, Position(), Velocity(), parent=parent)
    world.remove_batch(ids[:50], Velocity)
    world.add_batch(ids[25:75], {1})
    esper.delete_entity(esper.create_entity(Position()))
    world.despawn(parent)


@pytest.mark.parametrize("queried", [False, True])
def test_memory_follows_live_entities_not_the_highest_id(world, queried):
    world.activate()
    elder = world.spawn(Position(1, 2))

    def peak(rounds):
        tracemalloc.reset_peak()
        for _ in range(rounds):
            churn(world)
            if queried:
                list(world.batches(Position))
        return tracemalloc.get_traced_memory()[1]

    tracemalloc.start()
    try:
        early, late = peak(50), peak(150)
    finally:
        tracemalloc.stop()
    assert late - early < 100_000  # a leak of 8 bytes an id would be 240,000
    assert world.get(elder, Position) == Position(1, 2)


def test_ids_only_grow_and_pass_over_long_lived_entities(world):
    elders = world.spawn_batch(300, Position.columns(x=range(300)))
    issued = [elders]
    for count in [1, 150, 200, 7, 900, 64] * 6:
        issued += [world.spawn_batch(count, Position()), [world.spawn(Position())]]
        world.despawn_batch(np.concatenate(issued[-2:]))
    ids = np.concatenate(issued)
    assert (np.diff(ids) > 0).all()
    assert ids[world.has_batch(ids, Position)].tolist() == elders.tolist()
    assert world.read(elders, Position).x.tolist() == list(range(300))


def test_a_despawned_object_is_let_go_by_the_end_of_its_system(world, in_system):
    entity = world.spawn({1})
    watched = weakref.ref(world.get(entity, set))
    in_system(lambda: world.despawn(entity))
    assert watched() is None


def test_frames_and_churn_make_no_cyclic_garbage(scene):
    @system(clock=Clock.SIM)
    def busy(tick):
        next(tick.batches(Position))
        churn(tick.world)
        list(tick.world.each(Position)), tick.gather(Position)

    scene.world.spawn(Position(), Velocity())
    scene.world.on_remove(Position, len)
    scene.add_system(busy)
    scene.add_system(move)
    app = App()
    app.push(scene)
    app.frame(1 / 30)
    gc.collect()
    gc.disable()
    try:
        for _ in range(10):
            app.frame(1 / 60)
        assert gc.collect() == 0
    finally:
        gc.enable()
