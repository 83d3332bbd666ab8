"""A step of the game while the Second Hand records for a rewind, beside one without it.

A round is all the steps from one snapshot to the next, since a median of single steps would leave
the snapshots out. Few bullets make a cheap step, which is the harder case for the target.
"""

from functools import partial

import pytest

from bench import targets
from bench.fight import Fight
from bench.turns import in_turns
from components.rewinding import Lifeline, Rewinding
from ecs.collector import Collector
from ecs.mods import load
from hitstop.game import BASE_MOD

ENEMIES, BULLETS, SECONDS = 2_000, 300, 3
ROUNDS = 60


@pytest.mark.benchmark(group=targets.REWIND)
@pytest.mark.parametrize("contender", ["recording"])
def test_steps_between_snapshots(benchmark, contender):
    content = load([], base=BASE_MOD)
    recording, plain = Fight(content, ENEMIES, BULLETS), Fight(content, ENEMIES, BULLETS)
    recording.world.spawn(Lifeline(SECONDS))
    every = plain.world.resource(Rewinding).every
    to_fill_ring = round(SECONDS / plain.app.step / every) + 1
    with Collector() as collector:

        def steps(fight):
            for _ in range(every):
                fight.step()
                collector.after_frame()

        ours, rival = partial(steps, recording), partial(steps, plain)
        in_turns(benchmark, ours, "not recording", rival, rounds=ROUNDS, warmup_rounds=to_fill_ring)
    assert recording.scene.rewind.recorded
    assert not plain.scene.rewind.recorded
