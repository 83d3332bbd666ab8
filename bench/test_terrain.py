"""A step of an ordinary fight among terrain, beside one in open space."""

import pytest

from bench import targets
from components.enemies import Enemy
from components.rocks import Rock
from components.run_definition import Knobs, RunDefinition
from ecs import App
from ecs.mods import load
from hitstop.game import BASE_MOD, new_run

CONTENDERS = {"open space": 0, "terrain": 1}
WARM_UP_STEPS, ROUNDS = 600, 900


@pytest.mark.benchmark(group=targets.TERRAIN_STEP)
@pytest.mark.parametrize("contender", CONTENDERS)
def test_terrain(benchmark, contender):
    definition = RunDefinition(seed=2, knobs=Knobs(enemy_count=6, terrain=CONTENDERS[contender]))
    app = App()
    scene = new_run(load([], base=BASE_MOD), definition, autopilot=True, god=True, picture=False)
    for freezer in "start_hit_stops", "open_reward":
        scene.remove_system(freezer)
    app.push(scene)
    benchmark.pedantic(app.frame, (app.step,), rounds=ROUNDS, warmup_rounds=WARM_UP_STEPS)
    assert len(scene.world.gather(Enemy))
    assert bool(len(scene.world.gather(Rock))) == (contender == "terrain")
