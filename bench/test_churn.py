"""20,000 live entities. Each frame despawns 200 from all over, spawns 200, and moves them all."""

from itertools import cycle

import esper
import numpy as np
import pytest

from bench import movers, targets
from ecs import World

LIVE = 20_000
TURNOVER = 200
CHECKED_FRAMES = 5
# Enough for most entities to have been replaced, which scatters ids and memory as a game does.
WARM_UP_FRAMES = 150
ROUNDS = 150


def script():
    """For each frame, which seats are emptied, and who takes them."""
    random = np.random.default_rng(1)
    return [
        (random.choice(LIVE, TURNOVER, replace=False), movers.random_movers(TURNOVER, frame))
        for frame in range(WARM_UP_FRAMES + ROUNDS)
    ]


class Ours:
    def __init__(self, start, frames):
        self.world = World()
        self.ids = movers.spawn_ours(self.world, start).copy()
        self.frames = cycle(frames)

    def frame(self):
        seats, newcomers = next(self.frames)
        self.world.despawn_batch(self.ids[seats])
        self.ids[seats] = movers.spawn_ours(self.world, newcomers)
        movers.move_ours(self.world)

    def read(self):
        assert len(self.world) == LIVE
        return movers.read_ours(self.world, self.ids)


class Plain:
    def __init__(self, start, frames):
        self.ids = movers.spawn_plain(start.tolist())
        self.frames = cycle([(seats.tolist(), newcomers.tolist()) for seats, newcomers in frames])

    def frame(self):
        seats, newcomers = next(self.frames)
        for seat in seats:
            esper.delete_entity(self.ids[seat], immediate=True)
        for seat, entity in zip(seats, movers.spawn_plain(newcomers), strict=True):
            self.ids[seat] = entity
        movers.move_plain()

    def read(self):
        assert len(list(esper.get_entities())) == LIVE
        return movers.read_plain(self.ids)


CONTENDERS = {"esper": Plain, "ours": Ours}


@pytest.mark.benchmark(group=targets.CHURN)
@pytest.mark.parametrize("contender", CONTENDERS)
def test_churn(benchmark, contender):
    expected, frames = movers.random_movers(LIVE), script()
    game = CONTENDERS[contender](expected, frames)
    for seats, newcomers in frames[:CHECKED_FRAMES]:
        game.frame()
        expected[:, seats] = newcomers
        expected[:2] += expected[2:] * movers.DT
    movers.assert_close(game.read(), expected)
    benchmark.pedantic(game.frame, rounds=ROUNDS, warmup_rounds=WARM_UP_FRAMES)
