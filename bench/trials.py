"""One contender's part in one workload: how it is checked, and how it is measured."""

import gc
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Protocol, TypeAlias

import numpy as np

Outcome: TypeAlias = Mapping[str, np.ndarray]

# Long enough that the first rounds, on a cache that another process has used, do not count.
TURN_SECONDS = 0.02


class Trial(Protocol):
    def check(self) -> Outcome:
        """Do the work, and return what every contender must agree on."""

    def turn(self) -> float:
        """Do the work again, and return its cost."""


@dataclass(frozen=True, slots=True)
class Timed:
    """A turn gives the median seconds of `run`, divided among the `operations` that it makes."""

    run: Callable[[], object]
    check: Callable[[], Outcome]
    prepare: Callable[[], object] = lambda: None
    operations: int = 1
    rounds: int | None = None
    """For work that changes as it goes on, so that all stay abreast. Else a turn goes by time."""

    def turn(self) -> float:
        if self.rounds:
            seconds = [self._round() for _ in range(self.rounds)]
        else:
            seconds, end = [], perf_counter() + TURN_SECONDS
            while not seconds or perf_counter() < end:
                seconds.append(self._round())
        return median(seconds) / self.operations

    def _round(self) -> float:
        run = self.run
        self.prepare()
        began = perf_counter()
        run()
        return perf_counter() - began


@dataclass(frozen=True, slots=True)
class Weighed:
    """A turn gives the bytes that what `build` returns holds, divided among `entities`.

    numpy and numba report their buffers to `tracemalloc`, spare capacity included, and no
    contender has other native memory.
    """

    build: Callable[[], object]
    check: Callable[[], Outcome]
    entities: int = 1

    def turn(self) -> float:
        gc.collect()
        tracemalloc.start()
        try:
            _kept = self.build()
            gc.collect()
            held, _peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        return held / self.entities


def at_times_the_size(times: int, make_trial: Callable[..., Trial], *sizes: int) -> Trial:
    return make_trial(*(size * times for size in sizes))
