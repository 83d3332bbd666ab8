"""A step of the game while the Second Hand records for a rewind, beside one without it.

A round is all the steps from one snapshot to the next, since a median of single steps would leave
the snapshots out. Few bullets make a cheap step, which is the harder case for the target.
"""

import pytest

from bench import targets
from bench.fight import Fight
from components.rewinding import Lifeline, Rewinding
from ecs.collector import Collector
from ecs.mods import load
from hitstop.game import BASE_MOD

ENEMIES, BULLETS, SECONDS = 2_000, 300, 3
ROUNDS = 60


@pytest.fixture(scope="module")
def content():
    return load([], base=BASE_MOD)


@pytest.mark.parametrize("contender", ["not recording", "recording"])
def test_steps_between_snapshots(benchmark, content, contender):
    benchmark.group = targets.REWIND
    fight, recording = Fight(content, ENEMIES, BULLETS), contender == "recording"
    if recording:
        fight.world.spawn(Lifeline(SECONDS))
    every = fight.world.resource(Rewinding).every
    rounds_to_fill_ring = round(SECONDS / fight.app.step / every) + 1

    with Collector() as collector:

        def steps():
            for _ in range(every):
                fight.step()
                collector.after_frame()

        benchmark.pedantic(steps, rounds=ROUNDS, warmup_rounds=rounds_to_fill_ring)

    assert bool(fight.scene.rewind.recorded) == recording
