"""A full step of the game under load, beside the same rules in plain esper (`bench.plain`).

Ours is a whole frame and the collection that its loop's `Collector` then makes. esper runs with
Python's automatic collection, and once more under a `Collector`, to show what that alone is worth.
All start from one warmed-up fight, and must agree on its next step before they are timed.
"""

from contextlib import nullcontext

import pytest

from bench import targets
from bench.fight import Fight, assert_same, no_chance, outcome
from bench.plain import PlainGame
from ecs.collector import Collector
from ecs.kernels import fast_kernels
from ecs.mods import load
from hitstop.game import BASE_MOD
from hitstop.stress import WARM_UP_STEPS

CONTENDERS = "esper", "esper, Collector", "ours, numba", "ours, numpy"
# Enemies, bullets and timed steps.
LOADS = {targets.BIG_STEP: (10_000, 40_000, 40), targets.SMALL_STEP: (200, 300, 600)}
QUICK_WARM_UP_STEPS = 5


@pytest.fixture(scope="module")
def content():
    return load([], base=BASE_MOD)


@pytest.fixture(scope="module", params=LOADS)
def workload(request):
    return request.param


@pytest.fixture(scope="module")
def warm_fight(content, workload, pytestconfig):
    enemies, bullets, _ = LOADS[workload]
    quick = pytestconfig.getoption("benchmark_disable")

    def make():
        fight = Fight(content, enemies, bullets)
        for _ in range(QUICK_WARM_UP_STEPS if quick else WARM_UP_STEPS):
            fight.step()
        return fight

    return make


@pytest.fixture(scope="module")
def expected(warm_fight):
    return next_outcome(warm_fight())


def next_outcome(game):
    with no_chance(game):
        game.step()
    return outcome(game)


@pytest.mark.parametrize("contender", CONTENDERS)
def test_step(benchmark, monkeypatch, workload, warm_fight, expected, contender):
    benchmark.group = workload
    if contender.startswith("ours"):
        monkeypatch.setenv("HITSTOP_NUMBA", "1" if contender == "ours, numba" else "0")
    if contender == "ours, numba" and not fast_kernels():
        pytest.skip("numba is not installed")
    game = warm_fight()
    if contender.startswith("esper"):
        original, game = game, PlainGame(game.scene, game.app.step)
        original.world.close()  # or esper's collections would walk our entities too
    assert_same(next_outcome(game), expected)

    with nullcontext() if contender == "esper" else Collector() as collector:

        def step():
            game.step()
            if collector:
                collector.after_frame()

        benchmark.pedantic(step, rounds=LOADS[workload][2], warmup_rounds=2)
