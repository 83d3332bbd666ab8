"""Random levels, checked against plain geometry that shares nothing with the solver."""

import subprocess
import sys

import numpy as np
import pytest

from ecs import App, Clock, Position, TimeScale, Velocity, system
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveFormat
from ecs.spatial.solid_grid import CEILING, FLOOR, SolidGrid, cell_shape
from ecs.stock.bodies import sweeping
from ecs.stock.bodies.components import Body, Solid
from tests.ecs.stock.bodies.playground import TILE, Playground

SIDE, SLACK = 12, 1e-3
SAVES = SaveFormat("bodies")


@system(clock=Clock.SIM)
def kick(tick):
    """At any speed from a crawl to a million tiles a step."""
    random = tick.random("kicks")
    for _, (velocity, body) in tick.each(Velocity, Body):
        if random.random() < 0.3:
            speed = random.choice([1e-4, 30, 300, 300, 3000, 1e9])
            velocity.x, velocity.y = random.uniform(-speed, speed, 2) * (random.random(2) < 0.8)
            body.drop_through = random.random() < 0.2


@system(clock=Clock.SIM)
def turn_platforms(tick):
    if tick.time.steps % 15 == 14:
        for batch in tick.batches(Velocity, Solid, without=[Body]):
            batch[Velocity].x *= -1
            batch[Velocity].y *= -1


def random_game(seed, *, platforms=0, crates=0, count=12):
    """A closed room, full of every kind of cell."""
    random = np.random.default_rng(seed)
    cells = random.choice(list("." * 40 + "###-/\\abcdh7Fu"), (SIDE, SIDE))
    cells[[0, -1]] = cells[:, [0, -1]] = "#"
    game = Playground(["".join(row) for row in cells])
    game.scene.add_systems(kick, turn_platforms)

    def place():
        return random.uniform(2 * TILE, (SIDE - 2) * TILE, 2)

    for _ in range(10):
        game.spawn(*place(), Solid(*random.uniform(0, 20, 2), one_way=random.random() < 0.2))
    for _ in range(platforms):
        vx, vy = random.uniform(-300, 300, 2)
        game.spawn(*place(), Solid(*random.uniform(4, 40, 2), random.random() < 0.2), vx=vx, vy=vy)
    game.things = []
    while len(game.things) < count:
        size = random.choice([0.01, 5.5, 8, 16, 21.7], 2)
        body = Body(*size, gravity=random.choice([0, 900, 900, -300]))
        solid = [Solid(*size)] if len(game.things) < crates else []
        thing = game.spawn(*place(), body, TimeScale(random.choice([0, 0.01, 1, 1, 40])), *solid)
        if in_grid(game, thing) or in_solid(game, thing):
            game.world.despawn(thing.entity)
        else:
            game.things.append(thing)
    return game


def edges(at, box):
    half_w, half_h = box.w / 2 - SLACK, box.h / 2 - SLACK
    return at.x - half_w, at.y - half_h, at.x + half_w, at.y + half_h


def in_grid(game, thing):
    grid = game.world.resource(SolidGrid)
    left, top, right, bottom = (edge / TILE for edge in edges(thing.at, thing.body))
    for row in range(int(top), int(bottom) + 1):
        for column in range(int(left), int(right) + 1):
            kind, first, last = cell_shape(grid[column, row])
            ends = max(left - column, 0), min(right - column, 1)
            fill = max(first + (last - first) * end for end in ends)
            if (kind == FLOOR and bottom > row + 1 - fill) or (
                kind == CEILING and top < row + fill
            ):
                return True
    return False


def in_solid(game, thing):
    x, y, w, h = *thing.place, thing.body.w, thing.body.h
    return any(
        abs(x - at.x) < (w + solid.w) / 2 - SLACK and abs(y - at.y) < (h + solid.h) / 2 - SLACK
        for entity, (at, solid) in game.world.each(Position, Solid)
        if entity != thing.entity and not solid.one_way
    )


def is_in_room(thing):
    return all(TILE < each < (SIDE - 1) * TILE for each in thing.place)


@pytest.mark.parametrize("seed", range(6))
def test_no_body_ends_inside_anything_or_leaves_the_room(seed):
    game = random_game(seed, crates=12 * (seed % 2))
    for _ in range(40):
        game.step()
        for thing in game.things:
            assert is_in_room(thing)
            assert not (in_grid(game, thing))
            assert not (in_solid(game, thing))
            assert not (thing.body.crushed)


@pytest.mark.parametrize("seed", range(6))
def test_among_moving_solids_only_a_crushed_body_overlaps_one_and_none_is_in_a_wall(seed):
    game = random_game(seed, platforms=5, crates=4 * (seed % 2))
    for _ in range(40):
        game.step()
        for thing in game.things:
            assert is_in_room(thing)
            assert not in_grid(game, thing)
            assert thing.body.crushed or not in_solid(game, thing)


@pytest.mark.parametrize("is_tile", [True, False])
def test_nothing_tunnels_through_a_thin_wall(is_tile):
    random = np.random.default_rng(1)
    game = Playground(["#"] * 200 if is_tile else None, (0.01, 16), origin=(0, -1600))
    if not is_tile:
        game.spawn(0, 0, Solid(0, 3200))
    bullets = []
    for speed in np.geomspace(1e4, 1e14, 20):
        scale = TimeScale(random.choice([1, 64]))
        bullets.append(game.spawn(-5, 0, Body(0, 0), scale, vx=speed, vy=speed * random.random()))
    game.step()
    assert all(-0.001 < bullet.at.x < 0 for bullet in bullets)


@pytest.mark.parametrize("cell", ["-", "u", "n", "d", None])
def test_nothing_falls_through_a_platform_or_a_slope(cell):
    random = np.random.default_rng(2)
    game = Playground(cell)
    if not cell:
        game.spawn(8, 8, Solid(16, 0, one_way=True))
    rocks = []
    for speed in np.geomspace(100, 1e12, 20):
        scale = TimeScale(random.choice([0.5, 1, 64]))
        body = Body(*random.uniform(0, 20, 2), gravity=random.choice([900, 1e9]))
        rocks.append(game.spawn(random.uniform(1, 15), -11, body, scale, vy=speed))
    game.step(25)
    assert all(rock.body.on_floor and rock.at.y < TILE for rock in rocks)


def test_a_fast_body_hits_a_solid_on_its_diagonal_and_none_beside_it():
    game = Playground()
    for x, y in (1000, 0), (0, 1000), (500, 500):
        game.spawn(x, y, Solid(10, 2))
    bullet = game.spawn(0, 0, Body(2, 2), vx=60_000, vy=60_000)
    game.step()
    assert bullet.place == pytest.approx((1000, 498))


def test_a_body_meets_only_the_solids_near_it(monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    met = []
    shape = sweeping.solid_shape
    monkeypatch.setattr(sweeping, "solid_shape", lambda *args: met.append(1) or shape(*args))
    game = Playground()
    x, y = np.mgrid[:40, :40].reshape(2, -1) * 100.0
    game.world.spawn_batch(len(x), Position.columns(x=x, y=y), Solid(50, 10))
    hero = game.hero(2000, 1985)
    game.step()
    assert hero.body.on_floor
    assert len(met) < 5


def test_the_kernel_gives_the_same_bits(monkeypatch):
    pytest.importorskip("numba")

    def play(seed, numba):
        monkeypatch.setenv("HITSTOP_NUMBA", numba)
        game = random_game(seed, platforms=4, crates=6, count=40)
        game.step(30)
        return game.world.digest()

    assert [play(seed, "1") for seed in range(2)] == [play(seed, "0") for seed in range(2)]
    assert "ecs.stock.bodies.kernels" in sys.modules


def test_a_rewind_and_a_load_in_a_new_process_play_on_as_an_unbroken_run(tmp_path, displayless_env):
    game = random_game(3, platforms=4, crates=3)
    game.scene.rewind.record(seconds=2)
    game.step(18)
    SAVES.write(game.scene, tmp_path / "slot")
    game.step(12)
    digest = game.world.digest()
    assert game.scene.rewind.back_to(12)
    game.step(18)
    assert game.world.digest() == digest
    program = (
        "import sys; from tests.ecs.stock.bodies.test_properties import *; game = random_game(0); "
        "SAVES.read(sys.argv[1]).load(game.scene); game.step(12); print(game.world.digest())"
    )
    command = [sys.executable, "-c", program, tmp_path / "slot"]
    assert subprocess.check_output(command, env=displayless_env, text=True).strip() == digest


def test_a_replay_of_uneven_frames_plays_back_exactly(tmp_path):
    def build():
        return random_game(4, platforms=4, crates=3).scene

    app, scene = App(), build()
    recorder = Recorder(app, scene, digest_every=1)
    app.push(scene)
    for seconds in np.random.default_rng(0).uniform(0, 0.05, 15).tolist():
        app.frame(seconds)
    recorder.save(tmp_path / "run")
    assert scene.time.steps > 15
    assert Playback(Replay.load(tmp_path / "run"), build()).verify() is None
