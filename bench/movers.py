"""The small workloads, each written once for every contender. Input is converted off the clock."""

import gc
from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np

from bench.contenders import Contender
from bench.trials import Outcome, Timed, Trial, Weighed

Kind: TypeAlias = Callable[[], Contender]


CHECKED_ROUNDS = 3
# Enough for most entities to have been replaced, which scatters ids and memory as a game does.
CHURN_WARM_UP_FRAMES = 150


def random_movers(count: int, seed: int = 0) -> np.ndarray:
    """Four rows of 32-bit floats: x, y, and the speed along each."""
    return np.random.default_rng(seed).uniform(-100, 100, (4, count)).astype(np.float32)


def by_speed(movers: Any) -> np.ndarray:
    """A row for each mover, in an order that all share, since speeds never change."""
    rows = np.array(movers, np.float64).reshape(-1, 4)
    return rows[np.lexsort(rows.T[2:])]


def outcome(world: Contender) -> Outcome:
    return {"movers": by_speed(world.movers()), "heats": np.sort(np.array(world.heats(), float))}


def repeated(run: Callable[[], object], read: Callable[[], Outcome], **options: Any) -> Timed:
    """A trial that is checked by how things stand after a few rounds."""

    def check() -> Outcome:
        for _ in range(CHECKED_ROUNDS):
            run()
        return read()

    return Timed(run, check, **options)


def populated(kind: Kind, count: int) -> tuple[Contender, Any]:
    """A new world of movers, and their ids."""
    world = kind()
    return world, world.spawn(world.native_movers(random_movers(count)))


def move(kind: Kind, count: int) -> Trial:
    world, _ = populated(kind, count)
    return repeated(world.move, partial(outcome, world))


def archetypes(kind: Kind, each: int) -> Trial:
    world = kind()
    world.spawn_archetypes(each)
    return repeated(world.warm, partial(outcome, world))


def churn(kind: Kind, live: int, turnover: int) -> Trial:
    world, ids = populated(kind, live)
    ids, random = copy(ids), np.random.default_rng(1)
    script = [
        (
            world.native_seats(random.choice(live, turnover, replace=False)),
            world.native_movers(random_movers(turnover, seed)),
        )
        for seed in range(1, CHURN_WARM_UP_FRAMES + 1)
    ]
    frames = cycle(script)

    def frame() -> None:
        world.churn(ids, *next(frames))

    def check() -> Outcome:
        for _ in range(CHECKED_ROUNDS):
            frame()
        early = outcome(world)
        for _ in script[CHECKED_ROUNDS:]:
            frame()
        # Places in 32 and 64 bits have drifted apart by now, but speeds say who is alive.
        return {**early, "survivors": outcome(world)["movers"][:, 2:]}

    return Timed(frame, check)


def add_and_remove(kind: Kind, count: int) -> Trial:
    world, ids = populated(kind, count)

    def run() -> None:
        world.add_heat(ids)
        world.remove_heat(ids)

    def check() -> Outcome:
        world.add_heat(ids)
        added = outcome(world)["heats"]
        world.remove_heat(ids)
        return {**outcome(world), "added": added}

    return Timed(run, check)


def get(kind: Kind, count: int, *, same_entity: bool = False) -> Trial:
    world, ids = populated(kind, count)
    visits = _shuffled(ids)
    if same_entity:
        visits = visits[:1] * count
    return repeated(partial(world.nudge, visits), partial(outcome, world), operations=count)


def _shuffled(ids: Any) -> list[Any]:
    listed = ids.tolist() if isinstance(ids, np.ndarray) else ids
    return [listed[seat] for seat in np.random.default_rng(2).permutation(len(listed))]


class _Fresh:
    """For work that a world can do only once: each round gets a new one."""

    def __init__(self, kind: Kind, count: int) -> None:
        self.kind, self.world = kind, kind()
        self.movers = self.world.native_movers(random_movers(count))
        self.ids: Any = None

    def spawn(self) -> None:
        self.ids = self.world.spawn(self.movers)

    def despawn(self) -> None:
        self.world.despawn(self.ids)

    def ask_esper(self) -> None:
        self.seen_by_esper = self.world.ask_esper()

    def shuffle(self) -> None:
        self.ids = _shuffled(self.ids)

    def nudge(self) -> None:
        self.world.nudge(self.ids)

    def trial(
        self, before: list[Callable[[], None]], timed: list[Callable[[], None]], operations: int = 1
    ) -> Trial:
        def prepare() -> None:
            self.world, self.ids, self.seen_by_esper = self.kind(), None, 0
            for step in before:
                step()
            gc.collect()

        def run() -> None:
            for step in timed:
                step()

        def check() -> Outcome:
            prepare()
            run()
            return {**outcome(self.world), "seen by esper": np.array(self.seen_by_esper)}

        return Timed(run, check, prepare, operations)


def spawn(kind: Kind, count: int) -> Trial:
    fresh = _Fresh(kind, count)
    return fresh.trial(before=[], timed=[fresh.spawn])


def spawn_and_ask_esper(kind: Kind, count: int) -> Trial:
    fresh = _Fresh(kind, count)
    return fresh.trial(before=[], timed=[fresh.spawn, fresh.ask_esper])


def despawn(kind: Kind, count: int) -> Trial:
    fresh = _Fresh(kind, count)
    return fresh.trial(before=[fresh.spawn], timed=[fresh.despawn])


def despawn_seen_by_esper(kind: Kind, count: int) -> Trial:
    fresh = _Fresh(kind, count)
    # esper's cached query keeps the objects alive, so they are freed only when it is asked again.
    return fresh.trial(
        before=[fresh.spawn, fresh.ask_esper], timed=[fresh.despawn, fresh.ask_esper]
    )


def first_get(kind: Kind, count: int) -> Trial:
    fresh = _Fresh(kind, count)
    return fresh.trial(before=[fresh.spawn, fresh.shuffle], timed=[fresh.nudge], operations=count)


def memory(kind: Kind, count: int, *, seen_by_esper: bool = False, in_all: bool = False) -> Trial:
    """What a world holds once its movers have moved, without the caller's input or ids."""

    def build() -> Contender:
        world, _ = populated(kind, count)
        world.move()
        if seen_by_esper:
            world.ask_esper()
        return world

    return Weighed(build, lambda: outcome(build()), entities=1 if in_all else count)
