"""Many seeds at once, to see how a change of rules plays."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from msgspec import structs

from components.rewards import Card
from components.run_definition import RunDefinition
from ecs.mods import Content
from hitstop.game import Result, load_content
from hitstop.simulate import simulate

__all__ = ["Result", "Sweep", "sweep"]


class _Played(NamedTuple):
    result: Result
    picks: list[str]


@dataclass(frozen=True, slots=True)
class Sweep:
    """What `sweep` returns: the `runs` by seed, and their totals.

    `reached` and `lost` count the runs that got to each sector and that were lost in it, and `held`
    those that ended with a weapon. `picks` counts the cards that were taken of each weapon,
    for it or for a level of it.
    """

    runs: dict[int, Result]
    won: int
    reached: dict[int, int]
    median_seconds: float
    median_level: float
    picks: dict[str, int]
    held: dict[str, int]
    lost: dict[int, int]


def sweep(
    seeds: Iterable[int],
    executor: Executor,
    definition: RunDefinition | None = None,
    *,
    mods: Sequence[Path] = (),
    steps: int | None = None,
    god: bool = False,
    on_result: Callable[[int, Result], object] | None = None,
) -> Sweep:
    """Let the autopilot play each seed, and call `on_result(seed, result)` as each run ends.

    The executor must use processes, with one thread each: esper's context is global to a process.
    """
    if isinstance(executor, ThreadPoolExecutor):
        raise TypeError("runs cannot share a process; use a ProcessPoolExecutor")
    definition, mods = definition or RunDefinition(), tuple(mods)
    futures = {
        executor.submit(_play, structs.replace(definition, seed=seed), mods, steps, god): seed
        for seed in dict.fromkeys(seeds)
    }
    if not futures:
        raise ValueError("a sweep needs at least one seed")
    try:
        for future in as_completed(futures):
            result = future.result().result
            if on_result:
                on_result(futures[future], result)
    finally:
        for future in futures:
            future.cancel()
    played = {seed: future.result() for future, seed in futures.items()}
    runs = {seed: each.result for seed, each in played.items()}
    return _totalled(runs, (pick for each in played.values() for pick in each.picks))


def _totalled(runs: dict[int, Result], picks: Iterable[str]) -> Sweep:
    results = runs.values()
    sectors = range(1, max(result.sector for result in results) + 1)
    losses = Counter(result.sector for result in results if result.outcome == "lost")
    return Sweep(
        runs,
        won=sum(result.outcome == "won" for result in results),
        reached={n: sum(result.sector >= n for result in results) for n in sectors},
        median_seconds=median(result.seconds for result in results),
        median_level=median(result.level for result in results),
        picks=dict(Counter(picks).most_common()),
        held=dict(Counter(w for result in results for w in result.weapons).most_common()),
        lost={n: losses[n] for n in sectors},
    )


def _play(
    definition: RunDefinition, mods: tuple[Path, ...], steps: int | None, god: bool
) -> _Played:
    cards: list[Card] = []
    try:
        result = simulate(_content(mods), definition, steps, god=god, on_card=cards.append)
    except Exception as error:
        error.add_note(f"in the run of seed {definition.seed}")
        raise
    return _Played(result, [card.weapon.name for card in cards if card.weapon])


@cache
def _content(mods: tuple[Path, ...]) -> Content:
    """Content holds code and cannot be sent, so each process loads its own."""
    return load_content(mods)
