import json

from components.run_definition import RunDefinition
from hitstop.game import Result
from hitstop.simulate import simulate
from hitstop.sweep import Sweep


def test_each_seed_of_a_sweep_is_the_run_that_it_would_be_alone(hitstop, stillfire):
    command = "simulate --seeds 3..5 --jobs 2 --steps 60 --ship wasp --json"
    done = hitstop(*command.split())
    swept = json.loads(done.stdout)
    alone = [simulate(stillfire, RunDefinition(seed=n, ship="ship.wasp"), 60) for n in (3, 4, 5)]
    assert list(swept["runs"]) == ["3", "4", "5"]
    assert [run["digest"] for run in swept["runs"].values()] == [run.digest for run in alone]
    assert "3/3" in done.stderr


def test_the_totals_count_survival_levels_and_weapons():
    def run(seconds, level, sector, outcome, *weapons):
        return Result(0, seconds, 0, level, sector, 0, outcome, weapons, "")

    runs = (
        run(90, 5, 1, "lost", "a"),
        run(400, 20, 2, "lost", "a", "b"),
        run(900, 44, 3, "won", "b", "a"),
    )
    swept = Sweep.of(dict(enumerate(runs)))
    assert (swept.won, swept.reached, swept.weapons) == (1, {1: 3, 2: 2, 3: 1}, {"a": 3, "b": 2})
    assert (swept.median_seconds, swept.median_level) == (400, 20)
