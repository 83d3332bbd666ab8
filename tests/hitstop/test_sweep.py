import json
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial

import pytest

from components.run_definition import Knobs, RunDefinition
from hitstop.game import Result
from hitstop.simulate import simulate
from hitstop.sweep import _totalled, sweep


def test_each_seed_of_a_sweep_is_the_run_that_it_would_be_alone(hitstop, stillfire, monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")  # so that the workers start sooner
    command = "simulate --seeds 3..5 --jobs 64 --steps 60 --ship wasp --json"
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
    swept = _totalled(dict(enumerate(runs)), ["a", "c", "c"])
    assert list(swept.picks.items()) == [("c", 2), ("a", 1)]
    assert (swept.won, swept.reached, swept.held) == (1, {1: 3, 2: 2, 3: 1}, {"a": 3, "b": 2})
    assert swept.lost == {1: 1, 2: 1, 3: 0}
    assert (swept.median_seconds, swept.median_level) == (400, 20)


class Inline(Executor):
    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_each_card_taken_of_a_weapon_is_a_pick(stillfire, monkeypatch, tmp_path):
    monkeypatch.setattr("hitstop.sweep._content", lambda mods: stillfire)
    logged = partial(simulate, fps=10, telemetry=tmp_path / "log")
    monkeypatch.setattr("hitstop.sweep.simulate", logged)
    rich = RunDefinition(knobs=Knobs(xp=60.0, enemy_hull=0.1, enemy_speed=6.0, enemy_count=3.0))
    swept = sweep([0], Inline(), rich, steps=150)
    lines = map(json.loads, (tmp_path / "log").read_text().splitlines())
    taken = [line["card"]["name"] for line in lines if line["event"] == "reward_taken"]
    picks = {name: taken.count(name) for name in taken if name.startswith("weapon.")}
    assert swept.picks == picks != {}


def test_a_sweep_that_is_cut_short_prints_the_runs_that_were_done(hitstop, monkeypatch):
    def interrupted(*_, on_result, **options):
        on_result(4, Result(60, 1.0, 7, 1, 1, 0, "lost", (), ""))
        raise KeyboardInterrupt

    monkeypatch.setattr("hitstop.cli.simulate.sweep", interrupted)
    result = hitstop("simulate", "--seeds", "3..5", "--json")
    assert (result.exit_code > 0, json.loads(result.stdout)["runs"]["4"]["kills"]) == (True, 7)


def test_threads_are_refused():
    with ThreadPoolExecutor() as threads, pytest.raises(TypeError, match="share a process"):
        sweep([1], threads)
