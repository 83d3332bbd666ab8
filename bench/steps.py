"""A full step of the game under load: beside plain esper, at ten times the size, and at length."""

import gc
from collections.abc import Callable
from functools import cache

from bench.fight import Fight, no_chance, outcome
from bench.figures import Figures
from bench.motion import use_numba
from bench.plain import PlainGame
from bench.trials import Outcome, Timed, Trial, Weighed
from ecs.collector import Collector
from ecs.kernels import warm_up
from ecs.mods import Content, load
from hitstop.game import BASE_MOD
from hitstop.stress import WARM_UP_STEPS, stress

STEPS_A_TURN = 3
STRESS, QUICK_STRESS = (10_000, 40_000, 10_000), (200, 800, 50)  # enemies, bullets, steps


def ours(enemies: int, bullets: int, *, numba: bool = True) -> Trial:
    """A whole frame, and the collection that its loop's `Collector` then makes."""
    use_numba(numba)
    fight = _warm_fight(enemies, bullets)

    def check() -> Outcome:
        # Reading an outcome makes esper's object for every component, which play never does and
        # which would slow the steps after it. So it is read from a twin of the fight.
        twin = _warm_fight(enemies, bullets)
        _step_without_chance(fight)
        _step_without_chance(twin)
        return outcome(twin)

    return Timed(_collecting(fight.step), check, rounds=STEPS_A_TURN)


def plain_esper(enemies: int, bullets: int) -> Trial:
    """The same rules, with the same `Collector`, so that the ratio owes nothing to collection."""
    fight = _warm_fight(enemies, bullets)
    # For the rest of this worker's life, or esper's collections would walk numba and our game too.
    gc.freeze()
    game = PlainGame(fight.scene, fight.app.step)
    fight.world.close()

    def check() -> Outcome:
        _step_without_chance(game)
        return outcome(game)

    return Timed(_collecting(game.step), check, rounds=STEPS_A_TURN)


def memory(enemies: int, bullets: int) -> Trial:
    """What a fight holds, without the definitions and the code that all fights share."""

    def build() -> Fight:
        return _warm_fight(enemies, bullets)

    return Weighed(build, lambda: outcome(build()))


def steadiness(quick: bool) -> Figures:
    report = stress(_content(), *(QUICK_STRESS if quick else STRESS))
    return {"median": report.step_ms_median / 1000, "p99": report.step_ms_p99 / 1000}


@cache
def _content() -> Content:
    return load([], base=BASE_MOD)


def _warm_fight(enemies: int, bullets: int) -> Fight:
    fight = Fight(_content(), enemies, bullets)
    warm_up()  # or a system's kernel would load in a timed step, at its first entity
    for _ in range(WARM_UP_STEPS):
        fight.step()
    return fight


def _collecting(step: Callable[[], None]) -> Callable[[], None]:
    collector = Collector().__enter__()  # for the rest of this worker's life

    def step_and_collect() -> None:
        step()
        collector.after_frame()

    return step_and_collect


def _step_without_chance(game: Fight | PlainGame) -> None:
    with no_chance(game):
        game.step()
