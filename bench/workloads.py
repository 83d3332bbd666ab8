"""Everything that `python -m bench` runs, under the names that it takes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeAlias

from bench import (
    bodies,
    chaser,
    drawn_frame,
    empty_frame,
    growth,
    motion,
    movers,
    starting,
    steps,
    targets,
    whole_run,
)
from bench.contenders import ENTT, ESPER, OURS, PEERS, create
from bench.contenders.ours import Everyday, OneAtATime
from bench.contenders.ours_with_dataclasses import EachDataclass, EspersCalls
from bench.contest import Contest
from bench.fight import assert_same
from bench.figures import Figures
from bench.pytest_style import run_file
from bench.trials import Trial, at_times_the_size

MakeTrial: TypeAlias = Callable[..., Trial]
Measure: TypeAlias = Callable[[bool], Figures]
"""Takes whether to be quick, which keeps the checks and makes the figures meaningless."""


def _for_each(names: Iterable[str], make: MakeTrial, **options: Any) -> dict[str, MakeTrial]:
    return {name: partial(make, partial(create, name), **options) for name in names}


_all = partial(_for_each, (OURS, *PEERS))
_with_entt = partial(_for_each, (OURS, *PEERS, ENTT))
_with_esper = partial(_for_each, (OURS, ESPER))


def _a_call_each(make: MakeTrial, ours: movers.Kind = OneAtATime) -> dict[str, MakeTrial]:
    return _with_esper(make) | {OURS: partial(make, ours)}


def _with_numpy_alone(make: MakeTrial) -> dict[str, MakeTrial]:
    names = OURS, "microecs", "keelpy"
    return {name: partial(make, partial(create, name, "Everyday")) for name in names}


def _chasers(count: int) -> Contest:
    trials = {
        targets.COMPILED: chaser.compiled,
        targets.NOT_COMPILED: chaser.not_compiled,
        ESPER: chaser.in_esper,
    }
    return Contest(trials, (count,), turns=31, assert_same=motion.assert_identical)


def _growth(make: MakeTrial, names: tuple[str, str], sizes: tuple[int, ...], turns: int) -> Contest:
    small, large = names
    trials = {small: make, large: partial(at_times_the_size, 10, make)}
    return Contest(trials, sizes, turns, assert_same=None)


_MOVES = _with_entt(movers.move) | {
    targets.EVERYDAY: partial(movers.move, Everyday),
    "numpy": motion.bare_numpy,
    targets.WHOLE_FRAME: motion.whole_frame,
}
_KERNELS = {
    targets.README: motion.readme_system,
    targets.STOCK: motion.stock_system,
    ESPER: partial(movers.move, partial(create, ESPER)),
    ENTT: partial(movers.move, partial(create, ENTT, "In64Bits")),
}
_STEPS = {
    targets.NUMBA: steps.ours,
    targets.NUMPY: partial(steps.ours, numba=False),
    ESPER: steps.plain_esper,
}
_BODIES = {
    targets.NUMBA: bodies.ours,
    targets.NUMPY: partial(bodies.ours, numba=False),
    targets.ARCADE: bodies.in_arcade,
    targets.ARCADE_RUST: partial(bodies.in_arcade, rust=True),
}
_MOVERS = (targets.MOVERS, targets.TEN_TIMES_THE_MOVERS), (100_000,)
_FIGHTS = (targets.FIGHT, targets.TEN_TIMES_THE_FIGHT), (1_000, 4_000)
_CALLS = (targets.CALLS, targets.TEN_TIMES_THE_CALLS), (1_000,)
_OURS = partial(create, OURS)
_MANY, _SOME = (100_000,), (10_000,)

# By name: the title in the tables, and how to measure it.
WORKLOADS: dict[str, tuple[str, Measure]] = {
    "move": (targets.MOVE, Contest(_MOVES, _MANY, turns=31)),
    "move-small": (targets.SMALL_MOVE, Contest(_all(movers.move), (1_000,), turns=31)),
    "archetypes": (targets.ARCHETYPES, Contest(_all(movers.archetypes), (1_000,), turns=31)),
    "numpy-move": (targets.NUMPY_MOVE, Contest(_with_numpy_alone(movers.move), _MANY, turns=31)),
    "numpy-move-small": (
        targets.SMALL_NUMPY_MOVE,
        Contest(_with_numpy_alone(movers.move), (1_000,), turns=31),
    ),
    "chaser-few": (targets.FEW_CHASERS, _chasers(30)),
    "chaser": (targets.CHASERS, _chasers(1_000)),
    "chaser-many": (targets.MANY_CHASERS, _chasers(100_000)),
    "churn": (targets.CHURN, Contest(_all(movers.churn), (20_000, 200), turns=21)),
    "spawn": (targets.SPAWN, Contest(_with_entt(movers.spawn), _MANY, turns=5)),
    "despawn": (targets.DESPAWN, Contest(_with_entt(movers.despawn), _MANY, turns=5)),
    "add-remove": (targets.ADD_REMOVE, Contest(_with_entt(movers.add_and_remove), _SOME, turns=9)),
    "get": (targets.GET, Contest(_all(movers.get), _MANY, turns=9)),
    "get-same": (targets.GET_SAME, Contest(_all(movers.get, same_entity=True), _MANY, turns=9)),
    "memory": (targets.MEMORY, Contest(_all(movers.memory), _MANY, turns=1)),
    "seen-spawn": (
        targets.SEEN_SPAWN,
        Contest(_with_esper(movers.spawn_and_ask_esper), _MANY, turns=5),
    ),
    "seen-despawn": (
        targets.SEEN_DESPAWN,
        Contest(_with_esper(movers.despawn_seen_by_esper), _MANY, turns=5),
    ),
    "seen-memory": (
        targets.SEEN_MEMORY,
        Contest(_with_esper(movers.memory, seen_by_esper=True), _MANY, turns=1),
    ),
    "get-first": (targets.FIRST_GET, Contest(_with_esper(movers.first_get), _MANY, turns=5)),
    "single-spawn": (targets.SINGLE_SPAWN, Contest(_a_call_each(movers.spawn), _SOME, turns=9)),
    "single-add-remove": (
        targets.SINGLE_ADD_REMOVE,
        Contest(_a_call_each(movers.add_and_remove), _SOME, turns=9),
    ),
    "each": (targets.EACH, Contest(_a_call_each(movers.move), _SOME, turns=15)),
    "each-dataclass": (
        targets.EACH_DATACLASS,
        Contest(_a_call_each(movers.move, EachDataclass), _SOME, turns=15),
    ),
    "esper-spawn": (
        targets.ESPERS_SPAWN,
        Contest(_a_call_each(movers.spawn, EspersCalls), _SOME, turns=9),
    ),
    "esper-add-remove": (
        targets.ESPERS_ADD_REMOVE,
        Contest(_a_call_each(movers.add_and_remove, EspersCalls), _SOME, turns=9),
    ),
    "esper-despawn": (
        targets.ESPERS_DESPAWN,
        Contest(_a_call_each(movers.despawn, EspersCalls), _SOME, turns=9),
    ),
    "kernel": (
        targets.KERNEL,
        Contest(_KERNELS, _MANY, turns=31, assert_same=motion.assert_identical),
    ),
    "empty-frame": (
        targets.EMPTY_FRAME,
        Contest(
            {OURS: empty_frame.ours, targets.RELEASE: empty_frame.another_checkout},
            (100,),
            turns=31,
        ),
    ),
    "zones": (targets.BENT_MOVE, partial(run_file, "test_zones.py")),
    "bodies": (targets.BODIES, Contest(_BODIES, (1_000,), turns=9)),
    "step": (targets.BIG_STEP, Contest(_STEPS, (10_000, 40_000), turns=9, assert_same=assert_same)),
    "step-double": (
        targets.DOUBLE_STEP,
        Contest({targets.NUMBA: steps.ours}, (20_000, 80_000), turns=21, assert_same=None),
    ),
    "step-small": (
        targets.SMALL_STEP,
        Contest(_STEPS, (200, 300), turns=151, assert_same=assert_same),
    ),
    "whole-run": (
        targets.WHOLE_RUN,
        Contest(
            {OURS: whole_run.ours, targets.RELEASE: whole_run.another_checkout},
            (200,),
            turns=31,
            assert_same=None,
        ),
    ),
    "stress": (targets.STEADINESS, steps.steadiness),
    "terrain": (targets.TERRAIN_STEP, partial(run_file, "test_terrain.py")),
    "rewind": (targets.REWIND, partial(run_file, "test_rewind.py")),
    "growth-step": (targets.STEP_GROWTH, _growth(steps.ours, *_FIGHTS, turns=31)),
    "growth-step-memory": (targets.FIGHT_MEMORY_GROWTH, _growth(steps.memory, *_FIGHTS, turns=1)),
    "growth-move": (targets.MOVE_GROWTH, _growth(partial(movers.move, _OURS), *_MOVERS, turns=31)),
    "growth-move-memory": (
        targets.MOVERS_MEMORY_GROWTH,
        _growth(partial(movers.memory, _OURS, in_all=True), *_MOVERS, turns=1),
    ),
    "calls-effects": (targets.EFFECTS_GROWTH, _growth(growth.effects, *_CALLS, turns=7)),
    "calls-queries": (
        targets.QUERIES_GROWTH,
        _growth(growth.queries_between_spawns, *_CALLS, turns=7),
    ),
    "calls-chain": (targets.CHAIN_GROWTH, _growth(growth.zone_over_chain, *_CALLS, turns=15)),
    "calls-esper": (targets.ESPER_GROWTH, _growth(growth.esper_alone, *_CALLS, turns=5)),
    "calls-garbage": (targets.GARBAGE_GROWTH, _growth(growth.CyclicGarbage, *_CALLS, turns=1)),
    "loading": (targets.LOADING, partial(run_file, "test_loading.py")),
    "start-starter": (targets.STARTER_START, partial(starting.first_frames, ["game"])),
    "start-title": (targets.TITLE_START, partial(starting.first_frames, ["hitstop"])),
    "start-switch": (targets.SWITCH, starting.longest_frames),
    "sprites": (targets.SPRITES, partial(run_file, "test_sprites.py")),
    "sprites-gpu": (targets.GPU_SPRITES, partial(run_file, "test_gpu_sprites.py")),
    "tile-maps": (targets.TILE_MAP, partial(run_file, "test_tile_maps.py")),
    "picture-1080p": (
        targets.FULL_HD,
        Contest(
            {OURS: drawn_frame.ours, targets.RELEASE: drawn_frame.another_checkout},
            (1920, 1080),
            turns=31,
            assert_same=None,
        ),
    ),
    "picture": (targets.PICTURE, partial(run_file, "test_picture.py")),
}
