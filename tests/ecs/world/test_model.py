"""The world against a dict, through its own calls and esper's mixed, with batches held open."""

from collections import Counter
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ecs import Component, FlatBatch, StaleError, World


class Count(Component):
    value: int


class Mass(Component):
    value: float


class Tag(Component):
    pass


@dataclass
class Note:
    value: int


COLUMNS = (Count, Mass)
KINDS = (*COLUMNS, Tag, Note)

kinds = st.sampled_from(KINDS)
# Biased to a few tables, so that changes land in the ones whose batches are open.
kind_lists = st.sampled_from([[Count], [Count, Mass]]) | st.lists(kinds, unique=True)
queries = st.lists(kinds, unique=True, max_size=2)
picks = st.integers(0, 200)
pick_lists = st.lists(picks, max_size=24)
through_esper = st.booleans()


def make(kind, value):
    return Tag() if kind is Tag else kind(value)


def value_of(component):
    return getattr(component, "value", None)


@dataclass
class OpenBatch:
    iteration: object
    batch: object
    ids: list
    columns: dict


class WorldMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World()
        self.world.activate()
        self.model, self.parents, self.issued = {}, {}, []
        self.open, self.kept = [], []
        self.hooked, self.announced = (), Counter()
        self.in_system = False
        self.serial = 0

    def teardown(self):
        try:
            self.check()
        finally:
            self.world.close()

    @initialize(hooked=st.lists(kinds, unique=True), inside=st.booleans(), editing=st.booleans())
    def populate(self, hooked, inside, editing):
        self.hooked = hooked
        for kind in hooked:
            self.world.on_add(kind, lambda ids, kind=kind: self.hear(ids, kind, 1))
            self.world.on_remove(kind, lambda ids, kind=kind: self.hear(ids, kind, -1))
        self.spawn_batch(3, [Count, Mass], None)
        self.spawn_batch(3, [Count, Note], 0)
        self.spawn([Mass], 0, through_esper=False)
        self.begin_or_end_system(inside)
        if editing:
            self.open_edit(Count, [])
            self.write_open_batches()
            return
        self.open_batches([Count], 0)
        self.spawn_batch(16, [Count], None)  # fills a table, so the next row has to grow it
        self.open_batches([Count], 0)
        self.check_query([Count], [])

    def hear(self, ids, kind, change):
        for entity in ids.tolist():
            assert self.world.has(entity, kind)
            assert esper.has_component(entity, kind)
            self.announced[entity, kind] += change
            assert self.announced[entity, kind] in (0, 1)

    # The model

    def fresh(self, kind):
        self.serial += 1
        return None if kind is Tag else self.serial

    def any_id(self, pick):
        return self.issued[-1 - pick % len(self.issued)]

    def living(self, pick):
        return list(self.model)[-1 - pick % len(self.model)]

    def born(self, entity, values, parent=None):
        assert entity > max(self.issued[-1:], default=0)
        self.issued.append(entity)
        self.model[entity] = values
        self.parents[entity] = parent

    def died(self, entity):
        if self.model.pop(entity, None) is not None:
            for child in self.children(entity):
                self.died(child)

    def children(self, entity):
        return [child for child in self.model if self.parents[child] == entity]

    def lose(self, entity, kind):
        self.model.get(entity, {}).pop(kind, None)

    def matching(self, query, without=()):
        return {
            entity: tuple(values[kind] for kind in query)
            for entity, values in self.model.items()
            if values.keys() >= set(query) and values.keys().isdisjoint(without)
        }

    # Changes

    @rule(kinds=kind_lists, parent=st.none() | picks, through_esper=through_esper)
    def spawn(self, kinds, parent, through_esper):
        values = {kind: self.fresh(kind) for kind in kinds}
        components = [make(*pair) for pair in values.items()]
        if through_esper:
            self.born(esper.create_entity(*components), values)
        else:
            parent = self.living(parent) if self.model and parent is not None else None
            self.born(self.world.spawn(*components, parent=parent), values, parent)

    @rule(count=st.sampled_from([17, 3, 1, 0]), kinds=kind_lists, parent=st.none() | picks)
    def spawn_batch(self, count, kinds, parent):
        parent = self.living(parent) if self.model and parent is not None else None
        made = {kind: self.many(kind, count) for kind in kinds}
        ids = self.world.spawn_batch(count, *(given for given, _ in made.values()), parent=parent)
        assert len(ids) == count
        for row, entity in enumerate(ids.tolist()):
            self.born(entity, {kind: values[row] for kind, (_, values) in made.items()}, parent)

    def many(self, kind, count):
        if kind in COLUMNS:
            values = [self.fresh(kind) for _ in range(count)]
            return kind.columns(value=values), values
        value = self.fresh(kind)
        return make(kind, value), [value] * count

    @precondition(lambda self: self.model)
    @rule(pick=picks, kind=kinds, through_esper=through_esper)
    def add(self, pick, kind, through_esper):
        entity, value = self.living(pick), self.fresh(kind)
        (esper.add_component if through_esper else self.world.add)(entity, make(kind, value))
        self.model[entity][kind] = value

    @rule(picks=pick_lists, kind=kinds)
    def add_batch(self, picks, kind):
        ids = [self.any_id(pick) for pick in picks]
        given, values = self.many(kind, len(ids))
        self.world.add_batch(ids, given)
        for entity, value in reversed(list(zip(ids, values, strict=True))):
            self.model.get(entity, {})[kind] = value

    @rule(pick=picks, kind=kinds, through_esper=through_esper)
    def remove(self, pick, kind, through_esper):
        entity = self.any_id(pick)
        if through_esper and entity in self.model:
            removed = esper.try_remove_component(entity, kind)
            assert value_of(removed) == self.model[entity].get(kind)
        else:
            self.world.remove(entity, kind)
        self.lose(entity, kind)

    @rule(picks=pick_lists, kind=kinds)
    def remove_batch(self, picks, kind):
        ids = [self.any_id(pick) for pick in picks]
        self.world.remove_batch(ids, kind)
        for entity in ids:
            self.lose(entity, kind)

    @rule(pick=picks, how=st.sampled_from(["world", "deferred", "immediate"]))
    def despawn(self, pick, how):
        entity = self.any_id(pick)
        if how == "world":
            self.world.despawn(entity)
        else:
            esper.delete_entity(entity, immediate=how == "immediate" and entity in self.model)
        if how == "deferred":
            esper.clear_dead_entities()
        self.died(entity)

    @rule(picks=st.lists(picks, max_size=6))
    def despawn_batch(self, picks):
        ids = [self.any_id(pick) for pick in picks]
        self.world.despawn_batch(ids)
        for entity in ids:
            self.died(entity)

    @precondition(lambda self: len(self.model) > 40)
    @rule()
    def clear_database(self):
        esper.clear_database()
        self.model.clear()

    @rule(picks=pick_lists, kind=st.sampled_from(COLUMNS))
    def accumulate(self, picks, kind):
        holders = list(self.matching([kind]))
        ids = [holders[pick % len(holders)] for pick in picks if holders]
        self.world.accumulate(ids, kind, value=np.arange(len(ids)))
        for amount, entity in enumerate(ids):
            self.model[entity][kind] += amount
        assert self.world.read(ids, kind).value.tolist() == [self.model[e][kind] for e in ids]

    @precondition(lambda self: self.model)
    @rule(pick=picks, kind=st.sampled_from([*COLUMNS, Note]), through_esper=through_esper)
    def write_object(self, pick, kind, through_esper):
        entity = self.living(pick)
        component = (esper.try_component if through_esper else self.world.try_get)(entity, kind)
        assert value_of(component) == self.model[entity].get(kind)
        if component is not None:
            component.value = self.model[entity][kind] = self.fresh(kind)

    @precondition(lambda self: self.model)
    @rule(pick=picks, kind=st.sampled_from(COLUMNS))
    def keep_object(self, pick, kind):
        entity = self.living(pick)
        if kind in self.model[entity]:
            self.kept.append((entity, self.world.get(entity, kind)))

    @invariant()
    def kept_objects_follow_their_rows(self):
        """A view remembers its row, so this catches one that is not told when rows move."""
        for entity, component in self.kept:
            if not self.world.core.touched and component._entity == entity and entity in self.model:
                assert component.value == self.model[entity][type(component)]

    # Batches

    @rule(inside=st.booleans())
    def begin_or_end_system(self, inside):
        """What a schedule does between two systems."""
        self.world.core.sync()
        self.world.core.queries.flush()
        self.world.core.queries.in_system = self.in_system = inside
        for held in self.open:
            with pytest.raises(StaleError):
                len(held.batch)
        self.open = []

    @rule(kind=st.sampled_from(COLUMNS), beside=st.lists(kinds, max_size=1))
    def open_edit(self, kind, beside):
        iteration = self.world.edit(kind, *beside)
        if (batch := next(iteration, None)) is not None:
            ids = batch.entities.tolist()
            self.open.append(OpenBatch(iteration, batch, ids, {kind: batch[kind]}))

    @precondition(lambda self: self.open)
    @rule(pick=picks)
    def end_edit(self, pick):
        """In any order, as loops that are not nested may."""
        if isinstance((held := self.open[pick % len(self.open)]).batch, FlatBatch):
            held.iteration.close()
            self.open = [each for each in self.open if each is not held]

    @rule(query=queries, skip=st.integers(0, 3))
    def open_batches(self, query, skip):
        iteration = self.world.batches(*query)
        # Stopping before the end keeps the loop open.
        total = sum(1 for _ in self.world.batches(*query))
        for _, batch in zip(range(max(total - skip, 1)), iteration, strict=False):
            ids = batch.entities.tolist()
            columns = {kind: batch[kind] for kind in COLUMNS if batch.has(kind)}
            self.open.append(OpenBatch(iteration, batch, ids, columns))

    @invariant()
    def open_batches_keep_their_rows(self):
        for held in self.open:
            assert held.batch.entities.tolist() == held.ids

    @precondition(lambda self: self.open)
    @rule()
    def write_open_batches(self):
        """With no call on the world between, so what esper has done may be waiting still."""
        for held in self.open:
            for kind, columns in held.columns.items():
                seen = columns.value.tolist()
                columns.value += 1000
                for entity, value in zip(held.ids, seen, strict=True):
                    if kind in self.model.get(entity, ()):
                        assert value == self.model[entity][kind]
                        self.model[entity][kind] += 1000

    @rule(kind=kinds)
    def check_esper(self, kind):
        """Until the world looks, esper also lists those that are about to go."""
        listed = {e: (value_of(c),) for e, c in esper.get_component(kind) if e in self.model}
        assert list(listed.items()) == sorted(self.matching([kind]).items())

    # Checks, as rules, so that several of esper's changes can pile up before the world looks

    @rule(query=queries, without=st.lists(kinds, max_size=1))
    def check_query(self, query, without):
        world, expected = self.world, self.matching(query, without)
        found = [(e, tuple(map(value_of, held))) for e, held in world.each(*query, without=without)]
        assert sorted(found) == sorted(expected.items())
        assert self.rows([world.gather(*query, without=without)], query) == sorted(found)
        assert world.count(*query, without=without) == len(expected)
        if not self.in_system:
            assert self.rows(world.batches(*query, without=without), query) == sorted(found)
            for kind in COLUMNS:
                arrays = world.arrays(kind, "value", without=without)
                values = sorted((value,) for array in arrays for value in array)
                assert values == sorted(self.matching([kind], without).values())
        if query and not without:
            listed = esper.get_components(*query)
            assert {e: tuple(map(value_of, held)) for e, held in listed} == expected

    @staticmethod
    def rows(batches, query):
        def values(batch, kind):
            if kind in COLUMNS:
                return batch[kind].value.tolist()
            return [None] * len(batch) if kind is Tag else list(map(value_of, batch[kind]))

        return sorted(
            (row[0], row[1:])
            for batch in batches
            for row in zip(batch.entities.tolist(), *(values(batch, k) for k in query), strict=True)
        )

    @rule()
    def check_objects(self):
        world = self.world
        assert len(world) == len(self.model)
        assert set(esper.get_entities()) == self.model.keys()
        for entity in self.issued:
            assert world.exists(entity) == esper.entity_exists(entity) == (entity in self.model)
            assert world.children(entity) == self.children(entity)
        for entity, values in self.model.items():
            assert {type(c): value_of(c) for c in esper.components_for_entity(entity)} == values
        for kind in KINDS:
            expected = [kind in self.model.get(entity, ()) for entity in self.issued]
            assert world.has_batch(self.issued, kind).tolist() == expected
        heard = {(entity, kind) for kind in self.hooked for entity in self.matching([kind])}
        assert (+self.announced).keys() == heard

    def check(self):
        self.write_open_batches()
        self.check_objects()
        digest = self.world.digest()
        for _ in range(2):
            for kind in KINDS:
                self.check_query([kind], [])
            self.begin_or_end_system(inside=False)
        assert self.world.digest() == digest


TestWorldMachine = WorldMachine.TestCase
TestWorldMachine.settings = settings(
    max_examples=100, stateful_step_count=40, suppress_health_check=list(HealthCheck)
)
