"""A step's writable queries pass over the entities whose dt is 0, and lose no write."""

import contextlib
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs import (
    App,
    Clock,
    Collider,
    Collisions,
    Component,
    Lifetime,
    Phase,
    Position,
    Scene,
    Sprite,
    StaleError,
    StockPlugins,
    TimeScale,
    TimeZone,
    Velocity,
    system,
)


class Count(Component):
    n: int = 0


class Icy(Component):
    pass


@dataclass
class Name:
    entity: int = 0


def step(scene, function, **options):
    """Run one frame of one step, with `function` as a system."""
    made = system(clock=Clock.SIM, **options)(function)
    scene.add_system(made)
    try:
        scene.core.app().step_once()
    finally:
        scene.remove_system(made)


@pytest.fixture
def scene():
    app, made = App(), Scene()
    app.push(made)
    yield made
    app.quit()


def crowd(scene, stopped, count=6):
    """Entities of one archetype, of which those at the `stopped` places are frozen."""
    ids = scene.world.spawn_batch(count, Count(), Name(), Position()).tolist()
    for entity in ids:
        scene.world.get(entity, Name).entity = entity
    for place in stopped:
        scene.time.freeze_entity_for(ids[place], 5)
    return ids


def counts(scene, ids):
    return scene.world.read(ids, Count).n.tolist()


def by_batches(tick):
    for batch in tick.batches(Count):
        batch[Count].n += 1


def by_edit(tick):
    for batch in tick.edit(Count):
        batch[Count].n += 1


def by_each(tick):
    for _, (count,) in tick.each(Count):
        count.n += 1


WRITERS = [by_batches, by_edit, by_each]
STOPS = {
    "entity": lambda scene, e: scene.time.freeze_entity_for(e, 5),
    "parent": lambda scene, e: scene.time.freeze_entity_for(scene.world.parent(e), 5),
    "group": lambda scene, e: (scene.world.add(e, Icy()), scene.time.freeze_group_for(Icy, 5)),
    "time scale": lambda scene, e: scene.world.add(e, TimeScale(0)),
    "zone": lambda scene, e: scene.world.spawn(Position(100, 0), TimeZone(0, radius=1)),
    "an underflow": lambda scene, e: (
        scene.world.spawn(Position(100, 0), TimeZone(1e-170, radius=1)),
        scene.time.scale_entity_by(e, 1e-170),
    ),
    "all but others": lambda scene, e: scene.time.freeze_for(
        5, exclude=[other for other, _ in scene.world.each(Count) if other != e]
    ),
}


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("stop", STOPS)
def test_whatever_stops_an_entity_has_it_passed_over(scene, stop, write):
    world = scene.world
    ids = [world.spawn(Count(), Position(x, 0), parent=world.spawn()) for x in (0, 100, 200)]
    STOPS[stop](scene, ids[1])
    step(scene, write)
    assert counts(scene, ids) == [1, 0, 1]


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("phase", [Phase.INPUT, Phase.UPDATE, Phase.RENDER])
def test_other_phases_see_everyone(scene, write, phase):
    ids = crowd(scene, [0], 2)
    step(scene, write, phase=phase)
    assert counts(scene, ids) == [1, 1]


@pytest.mark.parametrize("write", WRITERS)
def test_commands_see_everyone(scene, write):
    ids = crowd(scene, [0], 2)
    scene.on_command(str, lambda tick, _: write(tick))
    step(scene, lambda tick: tick.scene.command("count"))
    assert counts(scene, ids) == [1, 1]


def test_an_archetype_stays_one_batch_and_other_queries_keep_their_order(scene):
    ids, seen = crowd(scene, [0, 2]), []

    def look(tick):
        [batch] = tick.batches(Count, Name)
        assert [name.entity for name in batch[Name]] == batch.entities.tolist()
        assert batch.dt.tolist() == [tick.dt] * 4
        assert batch.has(Position)
        batch[Count].n = batch.entities
        everyone = tick.gather(Count)
        assert everyone[Count].n.tolist() == [0, ids[1], 0, *ids[3:]]
        assert (everyone.dt > 0).tolist() == [False, True, False, True, True, True]
        seen.extend([everyone.entities.tolist(), [e for e, _ in tick.world.each(Count)]])
        seen.append(batch)

    step(scene, look)
    assert seen[:2] == [ids, ids]
    assert scene.world.gather(Count).entities.tolist() == ids
    with pytest.raises(StaleError):
        seen[2][Count]


def test_the_worlds_batches_see_everyone_with_their_own_dt(scene):
    ids, seen = crowd(scene, [1]), {}

    def look(tick):
        by_batches(tick)
        for batch in tick.world.batches(Count):
            seen.update(zip(batch.entities.tolist(), tick.dt_for(batch.entities), strict=True))

    step(scene, look)
    assert [seen[entity] > 0 for entity in ids] == [True, False, True, True, True, True]


@pytest.mark.parametrize("query", ["batches", "edit"])
@pytest.mark.parametrize("leave", ["break", "raise", "keep"])
def test_no_write_is_lost_however_the_loop_is_left(scene, query, leave):
    ids, kept = crowd(scene, [1, 2]), []

    def write(tick):
        loop = getattr(tick, query)(Count)
        if leave == "keep":
            kept.append(loop)
        for batch in loop:
            batch[Count].n += 1
            if leave == "raise":
                raise ZeroDivisionError
            break

    with contextlib.suppress(ZeroDivisionError):
        step(scene, write)
    assert counts(scene, ids) == [1, 0, 0, 1, 1, 1]
    assert scene.world.gather(Count).entities.tolist() == ids


@pytest.mark.parametrize("write", WRITERS)
def test_a_time_scale_holds_from_the_next_query_and_an_effect_from_the_next_step(scene, write):
    ids = [scene.world.spawn(Count(), TimeScale(factor)) for factor in (0, 1, 1, 1)]

    def change(tick):
        write(tick)
        tick.world.write(ids[:2], TimeScale, factor=[1, 0])
        tick.time.freeze_entity_for(ids[2], 5)
        write(tick)

    step(scene, change)
    assert counts(scene, ids) == [1, 1, 2, 2]
    step(scene, write)
    assert counts(scene, ids) == [2, 1, 2, 3]


LOOPS = st.sampled_from(["tick.batches", "tick.edit", "world.batches", "world.edit"])
CALLS = st.tuples(st.sampled_from(["get", "accumulate", "despawn", "tag"]), st.integers(0, 8))
PROGRAMS = st.recursive(
    st.lists(CALLS, max_size=2),
    lambda inner: st.lists(CALLS | st.tuples(LOOPS, inner), max_size=3),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.sets(st.integers(0, 8)), PROGRAMS)
def test_nested_queries_and_calls_all_write_the_same_cells(stopped, program):
    app, scene = App(), Scene()
    app.push(scene)
    world, ids = scene.world, crowd(scene, stopped, 9)
    world.add_batch(ids[5:], Velocity())
    proxies = {entity: world.get(entity, Count) for entity in ids}
    expected, running = dict.fromkeys(ids, 0), set(ids) - {ids[place] for place in stopped}

    def run(tick, steps):
        for verb, argument in steps:
            if isinstance(argument, list):
                loop(tick, *verb.split("."), argument)
            elif world.exists(entity := ids[argument]):
                call(verb, entity)

    def call(verb, entity):
        assert proxies[entity].n == expected[entity]
        expected[entity] += verb in ("get", "accumulate")
        if verb == "get":
            proxies[entity].n += 1
        elif verb == "accumulate":
            world.accumulate([entity], Count, n=1)
        elif verb == "tag":
            world.add(entity, Icy())
        else:
            world.despawn(entity)

    def loop(tick, owner, query, body):
        seen = []
        for batch in getattr(tick if owner == "tick" else world, query)(Count, Name):
            count, rows = batch[Count], batch.entities.tolist()
            assert [name.entity for name in batch[Name] if name.entity in rows] == rows
            count.n += 1
            expected.update({entity: expected[entity] + 1 for entity in rows})
            if not seen:
                run(tick, body)
            assert count.n.tolist() == [expected[entity] for entity in rows]
            seen += rows
        due = running if owner == "tick" else ids
        assert sorted(filter(world.exists, seen)) == sorted(filter(world.exists, due))

    step(scene, lambda tick: run(tick, program))
    living = list(filter(world.exists, ids))
    assert counts(scene, living) == [expected[entity] for entity in living]


def test_the_stock_systems_hold_a_stopped_entity_still_and_let_it_be_hit(scene):
    scene.add_plugin(StockPlugins())
    world, hits = scene.world, []
    target = world.spawn(Position(), Velocity(60, 0), Sprite(), Collider(5), Lifetime(0.04))
    step(scene, lambda tick: None)
    scene.time.freeze_entity_for(target, 5)
    bullet = world.spawn(Position(-20, 0), Velocity(1200, 0), Collider(1, layer=2, hits=1))
    for _ in range(3):
        step(scene, lambda tick: hits.extend(tick.read(Collisions)))
    assert (hits[0].a.tolist(), hits[0].b.tolist()) == ([bullet], [target])
    assert world.get(target, Position).x == world.get(target, Sprite).last_x == 1
