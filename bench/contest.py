"""Contenders take turns, so that a machine's drift reaches all alike.

Each has a process of its own, so that no one's garbage collections walk another's objects.
"""

import gc
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import pairwise
from multiprocessing import get_context
from statistics import median

import numpy as np

from bench.figures import Figures, Gap, UnavailableError
from bench.trials import Outcome, Trial

QUICK_SHRINK = 50


def assert_close(actual: Outcome, expected: Outcome) -> None:
    """To the rounding of a few 32-bit steps."""
    assert actual.keys() == expected.keys()
    for subject, values in expected.items():
        assert actual[subject].shape == values.shape, f"{subject}: another number of them"
        np.testing.assert_allclose(actual[subject], values, rtol=1e-6, atol=1e-3, err_msg=subject)


@dataclass(frozen=True, slots=True)
class Contest:
    """By contender, a function that can be pickled and makes its trial from the `sizes`."""

    trials: Mapping[str, Callable[..., Trial]]
    sizes: tuple[int, ...]
    turns: int
    assert_same: Callable[[Outcome, Outcome], None] | None = assert_close
    """`None` where contenders differ in size, and so in outcome."""

    @property
    def quick_sizes(self) -> tuple[int, ...]:
        return tuple(size // QUICK_SHRINK for size in self.sizes)

    def __call__(self, quick: bool) -> Figures:
        """Check that all agree, and return the median of each one's turns."""
        sizes, turns = (self.quick_sizes, 1) if quick else (self.sizes, self.turns)
        with ExitStack() as stack:
            workers = {name: stack.enter_context(_new_worker()) for name in self.trials}
            entries = {
                name: worker.submit(_enter, self.trials[name], sizes)
                for name, worker in workers.items()
            }
            gaps = self._check(entries)
            costs: dict[str, list[float]] = {name: [] for name in workers if name not in gaps}
            for _ in range(turns):
                for name in costs:
                    costs[name].append(workers[name].submit(_take_turn).result())
        return {name: gaps.get(name) or median(costs[name]) for name in self.trials}

    def _check(self, entries: Mapping[str, Future[Outcome]]) -> dict[str, Gap]:
        """Hold all who can run to one outcome, and return the others."""
        outcomes, gaps = {}, {}
        for name, entry in entries.items():
            try:
                outcomes[name] = entry.result()
            except UnavailableError as error:
                gaps[name] = Gap(str(error))
        if self.assert_same:
            for one, other in pairwise(outcomes):
                try:
                    self.assert_same(outcomes[other], outcomes[one])
                except AssertionError as error:
                    raise AssertionError(f"{one} and {other} disagree: {error}") from None
        return gaps


def _new_worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))  # a fork would bring our objects along


# What follows runs in a worker, which keeps its one trial here between calls.
_trial: Trial


def _enter(make_trial: Callable[..., Trial], sizes: tuple[int, ...]) -> Outcome:
    global _trial
    _trial = make_trial(*sizes)
    outcome = _trial.check()
    gc.collect()
    if hasattr(os, "sched_setaffinity"):  # one core for all, since cores differ in speed
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    return outcome


def _take_turn() -> float:
    return _trial.turn()
