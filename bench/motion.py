"""More ways to move: bare numpy, a whole frame, and the stock 64-bit kernel beside a C loop."""

import ctypes
import os
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import ecs
from bench import movers
from bench.contenders import DT, DT_32, ours
from bench.contenders.ours import Place, Speed
from bench.figures import UnavailableError
from bench.trials import Outcome, Trial
from ecs import App, Array, Clock, Ids, Position, Scene, Tick, Velocity, World, system
from ecs.kernels import fast_kernels

# A fused multiply-add rounds once, so its results would differ from numpy's and the kernel's.
C_FLAGS = "-O3", "-march=native", "-ffp-contract=off", "-shared", "-fPIC"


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


def stock_system(count: int) -> Trial:
    use_numba(True)
    scene, frame = _running(ecs.move)
    ids = spawn_stock_movers(scene.world, movers.random_movers(count))
    return movers.repeated(frame, partial(_positions, scene.world, ids))


def stock_kernel(count: int) -> Trial:
    use_numba(True)
    world = World()
    ids = spawn_stock_movers(world, movers.random_movers(count))
    [batch] = world.batches(Position, Velocity)
    step = partial(ecs.advance, batch[Position], batch[Velocity], _dt_of_a_batch(count))
    return movers.repeated(step, partial(_positions, world, ids))


def c_loop(count: int) -> Trial:
    # A world's columns, so that the loop's memory is aligned as well as the kernel's.
    world = World()
    spawn_stock_movers(world, movers.random_movers(count))
    [batch] = world.batches(Position, Velocity)
    columns = x, y, _, _ = [
        getattr(batch[kind], axis) for kind in (Position, Velocity) for axis in "xy"
    ]
    pointers = [column.ctypes.data_as(ctypes.c_void_p) for column in columns]
    step = partial(_compile_c_loop(), *pointers, ctypes.c_double(DT), ctypes.c_size_t(count))
    return movers.repeated(step, lambda: {"x": x, "y": y})


def assert_identical(actual: Outcome, expected: Outcome) -> None:
    np.testing.assert_equal(actual, expected)


def _running(only_system: ecs.System) -> tuple[Scene, Callable[[], object]]:
    """A scene, and the call that runs a frame of one step."""
    app, scene = App(step=DT), Scene()
    scene.add_system(only_system)
    app.push(scene)
    return scene, partial(app.frame, DT)


def _positions(world: World, ids: Ids) -> Outcome:
    position = world.read(ids, Position)
    return {"x": position.x, "y": position.y}


def _dt_of_a_batch(count: int) -> Array:
    """The very `batch.dt` that `ecs.move` would hand to its kernel."""
    seen = []

    @system(clock=Clock.SIM)
    def note_dt(tick: Tick) -> None:
        seen.extend(batch.dt for batch in tick.batches(Position, Velocity))

    scene, frame = _running(note_dt)
    spawn_stock_movers(scene.world, movers.random_movers(count))
    frame()
    return seen[0]


def _compile_c_loop() -> Callable[..., None]:
    if not (compiler := shutil.which("cc")):
        raise UnavailableError("no C compiler")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, library = Path(__file__).with_name("advance.c"), Path(folder, "advance.so")
        subprocess.run([compiler, *C_FLAGS, source, "-o", library], check=True)
        advance = ctypes.CDLL(str(library)).advance
    advance.restype = None
    return advance
