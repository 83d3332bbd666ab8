"""Bodies that run and jump in the rooms of a tile map, beside Arcade's platformer engine.

Both sides are steered by one script, off the clock. The map has only full tiles, since the two
engines take different paths over slopes and ledges, and would then not be doing the same.
"""

from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from itertools import count as counting

import numpy as np

from bench.contenders import DT
from bench.figures import UnavailableError
from bench.motion import use_numba
from bench.trials import Outcome, Timed, Trial
from ecs import App, Position, Scene, Velocity
from ecs.spatial import SolidGrid
from ecs.stock.bodies.components import Body
from ecs.stock.bodies.plugin import BodyPlugin

TILE, ROOMS, ROOM_W, ROOM_H = 16, 16, 16, 6
W, H = 12, 20
# In Arcade's units, which are pixels and frames.
GRAVITY, JUMP, SPEEDS = 0.5, 6.0, (-2.0, -1.0, 1.0, 2.0)
JUMP_EVERY, TURN_EVERY = 60, 120
CHECKED_STEPS, STEPS_A_TURN = 130, 5
HASH_CELL = 32

Steer = Callable[[np.ndarray, np.ndarray], None]
"""Takes each body's speed along x, and the rows of those that jump."""


def ours(count: int, *, numba: bool = True) -> Trial:
    """A whole frame."""
    use_numba(numba)
    app, scene = App(step=DT), Scene()
    world = scene.world
    scene.add_plugin(BodyPlugin())
    world.add_resource(SolidGrid(_walls(), TILE))
    x, y = _starts(count)
    body = Body(W, H, gravity=GRAVITY / DT / DT)
    ids = world.spawn_batch(count, Position.columns(x=x, y=y), Velocity(), body)
    app.push(scene)

    def steer(speeds: np.ndarray, jumpers: np.ndarray) -> None:
        world.write(ids, Velocity, x=speeds / DT)
        # Arcade applies a frame's gravity before it moves, and we apply it on the way.
        world.write(ids[jumpers], Velocity, y=-(JUMP - GRAVITY / 2) / DT)

    def places() -> np.ndarray:
        at = world.read(ids, Position)
        return np.transpose([at.x, at.y])

    return _trial(count, steer, lambda: app.frame(DT), places)


def in_arcade(count: int, *, rust: bool = False) -> Trial:
    """An engine for each body. Its y points up. `rust` needs a process that is new to Arcade."""
    if not find_spec("arcade") or (rust and not find_spec("arcade_accelerate")):
        raise UnavailableError("not installed")
    if rust:
        import_module("arcade_accelerate").bootstrap()
    arcade = import_module("arcade")

    walls = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=HASH_CELL, lazy=True)
    for x, y, w, h in _merged_walls():
        walls.append(arcade.SpriteSolidColor(w, h, x, -y))
    sprites = [arcade.SpriteSolidColor(W, H, x, -y) for x, y in _starts(count).T.tolist()]
    engines = [
        arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=GRAVITY)
        for sprite in sprites
    ]
    for engine in engines:  # a list is quicker than its own chain, which the Rust code refuses
        vars(engine)["_all_obstacles"] = [walls]

    def steer(speeds: np.ndarray, jumpers: np.ndarray) -> None:
        for sprite, speed in zip(sprites, speeds.tolist(), strict=True):
            sprite.change_x = speed
        for row in jumpers.tolist():
            sprites[row].change_y = JUMP

    def step() -> None:
        for engine in engines:
            engine.update()

    return _trial(count, steer, step, lambda: np.array([s.position for s in sprites]) * (1, -1))


def _trial(
    count: int, steer: Steer, step: Callable[[], object], places: Callable[[], np.ndarray]
) -> Trial:
    random = np.random.default_rng(1)
    speeds, phases = random.choice(SPEEDS, count), random.integers(TURN_EVERY, size=count)
    steps = counting()

    def prepare() -> None:
        clock = next(steps) + phases
        turned = np.where(clock // TURN_EVERY % 2, -speeds, speeds)
        steer(turned, np.flatnonzero(clock % JUMP_EVERY == 0))

    def check() -> Outcome:
        trail = []
        for _ in range(CHECKED_STEPS):
            prepare()
            step()
            trail.append(places())
        return {"places": np.array(trail)}

    return Timed(step, check, prepare, rounds=STEPS_A_TURN)


def _walls() -> np.ndarray:
    walls = np.zeros((ROOMS * ROOM_H + 1, ROOMS * ROOM_W + 1), bool)
    walls[::ROOM_H] = walls[:, ::ROOM_W] = True
    return walls


def _starts(count: int) -> np.ndarray:
    """On the floors, at whole pixels."""
    random = np.random.default_rng(0)
    column, storey = random.integers(ROOMS, size=(2, count))
    x = column * ROOM_W * TILE + random.integers(2 * TILE, (ROOM_W - 1) * TILE, count)
    return np.array([x, (storey + 1) * ROOM_H * TILE - H / 2])


def _merged_walls() -> Iterator[tuple[float, float, int, int]]:
    """The centre and size of each whole floor and wall, which Arcade tests sooner than tiles."""
    rows, columns = _walls().shape
    for row in range(0, rows, ROOM_H):
        yield columns * TILE / 2, (row + 0.5) * TILE, columns * TILE, TILE
    for column in range(0, columns, ROOM_W):
        yield (column + 0.5) * TILE, rows * TILE / 2, TILE, rows * TILE
