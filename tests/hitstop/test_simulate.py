import json
import subprocess
import sys

import pytest

from components.rewards import RewardScreen
from components.run_definition import RunDefinition
from ecs import App, TimeEffect
from hitstop.game import new_run, result_of
from hitstop.simulate import StuckError, run_until_step, simulate

STEPS = 1800


@pytest.fixture(scope="module")
def reference(stillfire):
    return simulate(stillfire, RunDefinition(seed=1), steps=STEPS, god=True)


def test_the_reference_run_is_a_real_fight(reference):
    assert (reference.steps, reference.seconds, reference.outcome) == (STEPS, 30, "playing")
    assert reference.kills > 30
    assert reference.level > 1


@pytest.mark.parametrize(("fps", "speed"), [(30, 0.25), (144, 0.7), (60, 4), (30, 7.51)])
def test_one_digest_at_any_frame_rate_and_speed(stillfire, reference, fps, speed):
    assert (
        simulate(stillfire, RunDefinition(seed=1), steps=STEPS, fps=fps, speed=speed, god=True)
        == reference
    )


@pytest.mark.parametrize(("numba", "hash_seed"), [("0", "1"), ("1", "4242")])
def test_one_digest_with_and_without_numba_under_any_hash_seed(
    reference, displayless_env, numba, hash_seed
):
    arguments = ["simulate", "--seed", "1", "--steps", str(STEPS), "--god", "--json"]
    env = displayless_env | {"HITSTOP_NUMBA": numba, "PYTHONHASHSEED": hash_seed}
    output = subprocess.check_output([sys.executable, "-m", "hitstop", *arguments], env=env)
    assert json.loads(output)["digest"] == reference.digest


def test_the_picture_changes_no_result(stillfire):
    app, scene = App(), new_run(stillfire, RunDefinition(seed=2), autopilot=True)
    app.push(scene)
    while scene.time.steps < 900:
        app.frame(1 / 60)
    assert result_of(scene) == simulate(stillfire, RunDefinition(seed=2), steps=900)


def test_the_digest_tells_seeds_and_steps_apart(stillfire):
    runs = [(1, 100), (2, 100), (1, 101)]
    assert (
        len({simulate(stillfire, RunDefinition(seed=seed), steps).digest for seed, steps in runs})
        == 3
    )


@pytest.mark.parametrize("steps", [0, 1, 7])
def test_it_stops_at_exactly_the_step_asked_for(stillfire, steps):
    assert simulate(stillfire, RunDefinition(seed=1), steps=steps, fps=10, speed=64).steps == steps


def test_a_freeze_that_nothing_ends_is_an_error_that_names_it(run):
    app = App()
    app.push(run)
    run.world.spawn(RewardScreen(2), TimeEffect(factor=0, label="a shop"))
    with pytest.raises(StuckError, match="a shop"):
        run_until_step(app, run, 0.1)
