"""Contenders agree in each workload, at small sizes. Peers that are not installed are left out."""

import inspect
import re
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from bench import bodies, motion, movers, targets
from bench.contenders import ESPER, OURS, PEERS, create
from bench.contest import Contest, assert_close
from bench.contexts import empty_esper
from bench.figures import Gap, UnavailableError
from bench.pytest_style import run_file
from bench.trials import Timed, Weighed
from bench.workloads import WORKLOADS

SMALL = {each.workload for each in (*targets.BESIDE_PEERS, *targets.ONE_OBJECT_AT_A_TIME)}
CONTESTS = {name: contest for name, (title, contest) in WORKLOADS.items() if title in SMALL}


def checked(make_trial, *sizes):
    with empty_esper():
        return make_trial(*sizes).check()


@pytest.mark.parametrize("name", CONTESTS)
def test_all_contenders_agree(name):
    contest, outcomes = CONTESTS[name], {}
    sizes = [min(size, 120) for size in contest.quick_sizes]
    for contender, make_trial in contest.trials.items():
        with suppress(UnavailableError):
            outcomes[contender] = checked(make_trial, *sizes)

    assert outcomes.keys() >= {OURS, ESPER}
    for outcome in outcomes.values():
        contest.assert_same(outcome, outcomes[ESPER])


def test_the_workloads_do_what_their_titles_say():
    ours, start = partial(create, OURS), movers.by_speed(movers.random_movers(50).T)
    places, speeds, rounds = start[:, :2], start[:, 2:], movers.CHECKED_ROUNDS

    moved = checked(movers.move, ours, 50)["movers"][:, :2]
    np.testing.assert_allclose(moved, places + speeds * rounds / 60, atol=1e-3)
    got = checked(movers.get, ours, 50)["movers"][:, 0]
    np.testing.assert_allclose(got, places[:, 0] + rounds, atol=1e-3)
    got_one = checked(partial(movers.get, same_entity=True), ours, 50)["movers"][:, 0]
    assert np.count_nonzero(got_one != places[:, 0]) == 1
    heats = checked(movers.archetypes, ours, 2)["heats"]
    assert heats.tolist() == np.repeat(np.arange(26) + rounds, 2).tolist()
    changed = checked(movers.add_and_remove, ours, 50)
    assert (len(changed["added"]), len(changed["heats"])) == (50, 0)
    assert len(checked(movers.despawn, ours, 50)["movers"]) == 0
    assert checked(movers.spawn_and_ask_esper, ours, 50)["seen by esper"] == 50
    survivors = checked(movers.churn, ours, 50, 5)["survivors"]
    assert len(survivors) == 50
    assert not np.isin(survivors, speeds).any()


@pytest.mark.parametrize("name", ["kernel", "chaser"])
def test_compiled_systems_give_espers_result_to_the_bit(name, monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    trials = WORKLOADS[name][1].trials
    expected = checked(trials[ESPER], 101)
    for make_trial in trials.values():
        with suppress(UnavailableError):
            motion.assert_identical(checked(make_trial, 101), expected)


def test_the_bodies_jump_land_and_meet_walls_and_arcades_do_the_same(monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    ours = checked(partial(bodies.ours, numba=False), 12)
    x, y = ours["places"].T
    assert (np.ptp(y, axis=1) > bodies.TILE).all()
    assert 0.02 < np.mean(np.diff(x) == 0) < 0.5
    with suppress(UnavailableError):
        assert_close(checked(bodies.in_arcade, 12), ours)


def test_the_benchmark_runs_the_system_that_the_readme_shows():
    shown = re.sub(r"  #.*", "", (Path(__file__).parents[2] / "README.md").read_text("utf-8"))
    assert inspect.getsource(motion.move.function) in shown


def test_every_workload_has_a_row_and_every_row_a_workload():
    compared = {each.workload for section in targets.SECTIONS.values() for each in section}
    assert sorted(title for title, _ in WORKLOADS.values()) == sorted(compared)


def test_a_contest_gives_each_a_figure_or_names_the_gap():
    trials = {name: partial(movers.memory, partial(create, name)) for name in (ESPER, PEERS[1])}
    figures = Contest(trials, (100,), turns=1)(quick=False)

    assert figures[ESPER] > 4 * 24, "four floats at the least"
    assert (figures["microecs"] == Gap("not installed")) == (find_spec("microecs") is None)


def test_a_contest_refuses_contenders_that_disagree():
    esper = partial(create, ESPER)
    trials = {"moves": partial(movers.move, esper), "stays": partial(movers.spawn, esper)}
    with pytest.raises(AssertionError, match="moves and stays disagree"):
        Contest(trials, (10,), turns=1)(quick=False)


@pytest.mark.parametrize("wrong", [np.array([1.0, 2.01]), np.array([1.0]), np.empty(0)])
def test_an_outcome_with_other_values_or_another_count_is_not_close(wrong):
    with pytest.raises(AssertionError, match="heats"):
        assert_close({"heats": wrong}, {"heats": np.array([1.0, 2.0])})


def test_each_round_is_prepared():
    calls = []
    run, prepare = partial(calls.append, "run"), partial(calls.append, "prepare")
    Timed(run, dict, prepare, rounds=2).turn()
    assert calls == ["prepare", "run"] * 2


def test_weighing_counts_arrays_that_are_kept_and_not_those_that_were_dropped():
    weighed = Weighed(lambda: np.ones(500_000)[:100_000].copy(), dict, entities=100_000)
    assert weighed.turn() == pytest.approx(8, abs=0.1)


def test_a_row_that_says_numba_is_a_gap_without_it(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    figures = run_file("test_gpu_sprites.py", quick=True)
    assert figures[targets.NUMBA] == figures[targets.COLD] == Gap("no numba")
