"""A step of an ordinary fight among terrain, beside one in open space."""

from functools import partial

import pytest

from bench import targets
from bench.turns import in_turns
from components.enemies import Enemy
from components.rocks import Rock
from components.run_definition import Knobs, RunDefinition
from ecs import App
from ecs.mods import load
from hitstop.game import BASE_MOD, new_run

WARM_UP_STEPS, ROUNDS = 600, 900


def fight(content, terrain):
    definition = RunDefinition(seed=2, knobs=Knobs(enemy_count=6, terrain=terrain))
    app, scene = App(), new_run(content, definition, autopilot=True, god=True, picture=False)
    for freezer in "start_hit_stops", "open_reward":
        scene.remove_system(freezer)
    app.push(scene)
    return partial(app.frame, app.step), scene.world


@pytest.mark.benchmark(group=targets.TERRAIN_STEP)
@pytest.mark.parametrize("contender", ["terrain"])
def test_terrain(benchmark, contender):
    content = load([], base=BASE_MOD)
    (ours, rocky), (rival, empty) = fight(content, terrain=1), fight(content, terrain=0)
    in_turns(benchmark, ours, "open space", rival, rounds=ROUNDS, warmup_rounds=WARM_UP_STEPS)
    assert len(rocky.gather(Enemy))
    assert len(rocky.gather(Rock))
    assert not len(empty.gather(Rock))
