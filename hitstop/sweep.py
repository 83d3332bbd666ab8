"""Many seeds at once, to see how a change of rules plays."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

from msgspec import structs

from components.run_definition import RunDefinition
from ecs.mods import Content
from hitstop.game import Result, load_content
from hitstop.simulate import simulate


@dataclass(frozen=True, slots=True)
class Sweep:
    """`reached` counts the runs that got to each sector, and `weapons` those that held each."""

    runs: dict[int, Result]
    won: int
    reached: dict[int, int]
    median_seconds: float
    median_level: float
    weapons: dict[str, int]

    @classmethod
    def of(cls, runs: dict[int, Result]) -> "Sweep":
        results = runs.values()
        sectors = range(1, max(result.sector for result in results) + 1)
        return cls(
            runs,
            won=sum(result.outcome == "won" for result in results),
            reached={n: sum(result.sector >= n for result in results) for n in sectors},
            median_seconds=median(result.seconds for result in results),
            median_level=median(result.level for result in results),
            weapons=dict(Counter(w for result in results for w in result.weapons).most_common()),
        )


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
    definition, mods = definition or RunDefinition(), tuple(mods)
    futures = {
        executor.submit(_play, structs.replace(definition, seed=seed), mods, steps, god): seed
        for seed in dict.fromkeys(seeds)
    }
    if not futures:
        raise ValueError("a sweep needs at least one seed")
    try:
        for future in as_completed(futures):
            result = future.result()
            if on_result:
                on_result(futures[future], result)
    finally:
        for future in futures:
            future.cancel()
    return Sweep.of({seed: future.result() for future, seed in futures.items()})


def _play(
    definition: RunDefinition, mods: tuple[Path, ...], steps: int | None, god: bool
) -> Result:
    try:
        return simulate(_content(mods), definition, steps, god=god)
    except Exception as error:
        error.add_note(f"in the run of seed {definition.seed}")
        raise


@cache
def _content(mods: tuple[Path, ...]) -> Content:
    """Content holds code and cannot be sent, so each process loads its own."""
    return load_content(mods)
