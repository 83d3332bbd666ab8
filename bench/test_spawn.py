"""Spawn 100,000 entities at once, and despawn them.

Our time includes the next query, where rows move. esper's does not include the rebuilding of its
query cache. Each side is given its input in the form it wants: arrays, or lists.
"""

import gc

import esper
import pytest

from bench import movers, targets
from bench.movers import Place, Speed
from ecs import World

COUNT = 100_000
ROUNDS = 11


class Ours:
    def __init__(self, start):
        self.start = start

    def clear(self):
        self.world = World()

    def spawn(self):
        self.ids = movers.spawn_ours(self.world, self.start)
        self.count()

    def despawn(self):
        self.world.despawn_batch(self.ids)
        self.count()

    def count(self):
        return sum(map(len, self.world.batches(Place, Speed)))

    def read(self):
        return movers.read_ours(self.world, self.ids)


class Plain:
    def __init__(self, start):
        self.start = start.tolist()

    def clear(self):
        esper.clear_database()
        self.ids = []

    def spawn(self):
        self.ids = movers.spawn_plain(self.start)

    def despawn(self):
        delete = esper.delete_entity
        for entity in self.ids:
            delete(entity)
        esper.clear_dead_entities()

    def count(self):
        return len(list(esper.get_entities()))

    def read(self):
        return movers.read_plain(self.ids)


CONTENDERS = {"esper": Plain, "ours": Ours}


@pytest.mark.benchmark(group=targets.SPAWN)
@pytest.mark.parametrize("contender", CONTENDERS)
def test_spawn(benchmark, contender):
    start = movers.random_movers(COUNT)
    game = CONTENDERS[contender](start)

    def empty():
        game.clear()
        gc.collect()

    benchmark.pedantic(game.spawn, setup=empty, rounds=ROUNDS)
    assert game.count() == COUNT
    movers.assert_close(game.read(), start)


@pytest.mark.benchmark(group=targets.DESPAWN)
@pytest.mark.parametrize("contender", CONTENDERS)
def test_despawn(benchmark, contender):
    game = CONTENDERS[contender](movers.random_movers(COUNT))

    def fill():
        game.clear()
        game.spawn()
        assert game.count() == COUNT
        gc.collect()

    benchmark.pedantic(game.despawn, setup=fill, rounds=ROUNDS)
    assert game.count() == 0
