"""Timing two contenders in alternate rounds, where a machine's drift would swamp their gap."""

from statistics import median
from time import perf_counter


def in_turns(benchmark, ours, rival_name, rival, *, rounds, warmup_rounds, warm=False):
    """Benchmark `ours`, and run `rival` before each of its rounds.

    With `warm`, each runs once off the clock first, so neither starts on the other's cache.
    """
    seconds = []

    def rivals_turn():
        if warm:
            rival()
        began = perf_counter()
        rival()
        seconds.append(perf_counter() - began)
        if warm:
            ours()

    benchmark.pedantic(ours, setup=rivals_turn, rounds=rounds, warmup_rounds=warmup_rounds)
    benchmark.extra_info["rivals"] = {rival_name: median(seconds[-rounds:])}
