"""More ways to move: bare numpy, a whole frame, and the README's system in 64 bits."""

import os
from collections.abc import Callable
from functools import partial

import numpy as np

import ecs
from bench import movers
from bench.contenders import DT, DT_32, ours
from bench.contenders.ours import Place, Speed
from bench.figures import UnavailableError
from bench.trials import Outcome, Trial
from ecs import App, Array, Clock, Ids, Position, Scene, Tick, Velocity, World, system
from ecs.kernels import fast_kernels


def use_numba(wanted: bool) -> None:
    """Choose the kernels for the rest of this process."""
    os.environ["HITSTOP_NUMBA"] = str(int(wanted))
    if wanted and not fast_kernels():
        raise UnavailableError("no numba")


def bare_numpy(count: int) -> Trial:
    columns = [row.copy() for row in movers.random_movers(count)]

    def step(x: Array, y: Array, speed_x: Array, speed_y: Array) -> None:
        x += speed_x * DT_32
        y += speed_y * DT_32

    def read() -> Outcome:
        return {"movers": movers.by_speed(np.column_stack(columns)), "heats": np.empty(0)}

    return movers.repeated(partial(step, *columns), read)


@system(clock=Clock.SIM)
def move_in_32_bits(tick: Tick) -> None:
    for batch in tick.batches(Place, Speed):
        ecs.advance(batch[Place], batch[Speed], batch.dt)


def whole_frame(count: int) -> Trial:
    scene, frame = _running(move_in_32_bits)
    world, _ = movers.populated(partial(ours.Movers, scene.world), count)
    return movers.repeated(frame, partial(movers.outcome, world))


def spawn_stock_movers(world: World, start: Array) -> Ids:
    x, y, speed_x, speed_y = start
    position, velocity = Position.columns(x=x, y=y), Velocity.columns(x=speed_x, y=speed_y)
    return world.spawn_batch(len(x), position, velocity)


@system(clock=Clock.SIM, compiled=True)
def move(at: Position, velocity: Velocity, dt: float) -> None:
    at.x += velocity.x * dt
    at.y += velocity.y * dt


def _in_64_bits(only_system: ecs.System, count: int) -> Trial:
    """A whole frame."""
    use_numba(True)
    scene, frame = _running(only_system)
    ids = spawn_stock_movers(scene.world, movers.random_movers(count))
    return movers.repeated(frame, partial(_outcome, scene.world, ids))


def readme_system(count: int) -> Trial:
    return _in_64_bits(move, count)


def stock_system(count: int) -> Trial:
    return _in_64_bits(ecs.move, count)


def assert_identical(actual: Outcome, expected: Outcome) -> None:
    np.testing.assert_equal(actual, expected)


def _running(only_system: ecs.System) -> tuple[Scene, Callable[[], object]]:
    """A scene, and the call that runs a frame of one step."""
    app, scene = App(step=DT), Scene()
    scene.add_system(only_system)
    app.push(scene)
    return scene, partial(app.frame, DT)


def _outcome(world: World, ids: Ids) -> Outcome:
    at, velocity = world.read(ids, Position), world.read(ids, Velocity)
    rows = np.column_stack([at.x, at.y, velocity.x, velocity.y])
    return {"movers": movers.by_speed(rows), "heats": np.empty(0)}
