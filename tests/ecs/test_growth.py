"""Ten times as many calls are ten times the work, counted in lines run and memory asked for."""

import sys
import tracemalloc
from dataclasses import dataclass

import esper
import pytest

from ecs import Clock, Component, Position, TimeEffect, TimeZone
from tests.ecs.rig import STEP, Rig


class Tag(Component):
    pass


@dataclass
class Spark:
    age: int = 0


def lines_run(job):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    former = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(former)
    return count


def peak_bytes(job):
    """What one call asks for shows the size of the arrays that it works through."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def crowd(rig, count):
    return rig.world.spawn_batch(count, Position()).tolist()


def chain(rig, count):
    links = [rig.world.spawn(Position())]
    for _ in range(count):
        links.append(rig.world.spawn(Tag(), parent=links[-1]))
    return links


def start_read_and_release(rig, count):
    time, ids = rig.time, crowd(rig, count)
    stuns = [(time.freeze_entity_for(e, 5), time.scale_for(e), time.is_frozen) for e in ids]
    for handle, scale, is_frozen in stuns:
        handle.release()
        assert (scale, is_frozen, handle.active) == (0, False, False)


def start_and_release_other_kinds(rig, count):
    time, hero = rig.time, rig.world.spawn(Tag())
    handles = [time.freeze_for(5, exclude=[hero]) for _ in range(count)]
    handles += [time.scale_group_by(Tag, 0.5, key="slow") for _ in range(count)]
    assert time.scale_for(hero) == 0.5
    handles += [time.pause() for _ in range(count)]
    for handle in handles:
        handle.release()
    assert time.scale_for(hero) == 1


def lose_targets_one_by_one(rig, count):
    ids = crowd(rig, count)
    for entity, handle in [(e, rig.time.scale_entity_by(e, 0.5)) for e in ids]:
        rig.world.despawn(entity)
        assert not handle.active


def edit_effects_one_by_one(rig, count):
    effects = [TimeEffect(0.5, 5, target=entity) for entity in crowd(rig, count)]
    for effect in effects:
        rig.world.spawn(effect)
    for effect in effects:
        effect.factor = 2
        assert rig.time.scale_for(effect.target) == 2


def expire_together_under_a_hook_that_starts_others(rig, count):
    for entity in crowd(rig, count):
        rig.time.freeze_entity_for(entity, STEP, clock=Clock.SIM)
    rig.world.on_remove(TimeEffect, lambda ids: rig.time.scale_by(1))
    rig.run()
    assert len(rig.time.active_labels) == count


def take_time_from_the_root_of_a_chain(rig, count):
    rig.world.spawn(Position(), TimeZone(0.5, 10))
    links = chain(rig, count)
    rig.time.scale_group_by(Tag, 0.5)
    seen = rig.watch(lambda tick: {*tick.gather(Tag).dt, *map(tick.dt_for, links[1:])})
    rig.run()
    assert seen == [{STEP / 4}]
    rig.world.despawn_batch(links)


def read_every_scale_of_a_chain(rig, count):
    rig.world.spawn(Position(), TimeZone(0.5, 10))
    links = chain(rig, count)
    rig.time.scale_entity_by(links[0], 0.5)
    assert set(map(rig.time.scale_for, links)) == {0.25}


def use_esper_alone(rig, count):
    rig.world.activate()
    for _ in range(count):
        esper.create_entity(Position())
        esper.delete_entity(esper.create_entity(Spark()))
        assert len(esper.get_components(Spark, Spark)) == 1
        esper.clear_dead_entities()
    rig.world.close()


@pytest.mark.parametrize(
    "job",
    [
        start_read_and_release,
        start_and_release_other_kinds,
        lose_targets_one_by_one,
        edit_effects_one_by_one,
        expire_together_under_a_hook_that_starts_others,
        take_time_from_the_root_of_a_chain,
        read_every_scale_of_a_chain,
        use_esper_alone,
    ],
)
def test_ten_times_the_calls_run_ten_times_the_lines(job):
    job(Rig(), 2)  # whatever is loaded on first use
    few, many = (lines_run(lambda count=count: job(Rig(), count)) for count in (40, 400))
    assert many < 12 * few


@pytest.mark.parametrize(
    "query",
    [
        lambda tick: tick.world.count(Position),
        lambda tick: list(tick.world.each(Tag)),
        lambda tick: tick.gather(Tag).dt,
        lambda tick: esper.get_component(Tag),
    ],
)
def test_a_query_between_spawns_does_not_go_through_the_earlier_ones(query):
    rig, peaks = Rig(), []
    rig.world.spawn(Position(), TimeZone(0.5, 10))
    parent = rig.world.spawn(Position(), Tag())

    def spawn_and_ask(tick):
        next(tick.batches(Tag))
        for count in 10, 10_000:
            tick.world.spawn_batch(count, Position(), parent=parent)
            query(tick)
            tick.world.spawn(Position(), parent=parent)
            peaks.append(peak_bytes(lambda: query(tick)))

    rig.add(spawn_and_ask)
    rig.run()
    assert peaks[1] < 2 * peaks[0] + 1000


def test_a_world_that_only_esper_touches_keeps_nothing_of_the_deleted():
    rig = Rig()
    rig.world.activate()

    def churn(count):
        for _ in range(count):
            esper.delete_entity(esper.create_entity(Spark()), immediate=True)

    churn(5000)
    assert peak_bytes(lambda: churn(20_000)) < 1.5 * peak_bytes(lambda: churn(5000))
    rig.world.close()


def test_an_effect_on_every_link_of_a_chain_costs_no_more_than_the_links():
    def work(count):
        rig = Rig()
        links = chain(rig, count)
        for link in links:
            rig.time.scale_entity_by(link, 0.99)
        lines = lines_run(lambda: rig.time.scale_for(links[-1]))
        assert rig.time.scale_for(links[-1]) == pytest.approx(0.99 ** len(links))
        return lines

    assert work(1000) < 12 * work(100)
