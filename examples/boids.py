"""50,000 boids. Each steers by the crowd in the cells around it, so no pair is ever compared."""

import numpy as np

from ecs import App, Array, Blend, Clock, Image, Position, Scene, Sprite, Tick, Velocity
from ecs import draw_sprites, math, move, system

WIDTH, HEIGHT, CELL, SPEED = 2560, 1440, 16, 140
COLUMNS, ROWS = WIDTH // CELL, HEIGHT // CELL
ALIGNMENT, COHESION, SEPARATION, WHIM = 3.0, 500.0, 350.0, 900.0


def around(grid: Array) -> Array:
    """Each cell blended with its eight neighbours. The sky wraps at its edges."""
    for axis in 0, 1:
        grid = (2 * grid + np.roll(grid, 1, axis) + np.roll(grid, -1, axis)) / 4
    return grid


@system(clock=Clock.SIM)
def flock(tick: Tick) -> None:
    for batch in tick.batches(Position, Velocity, Sprite):
        at, velocity = batch[Position], batch[Velocity]
        at.x -= WIDTH * np.floor(at.x / WIDTH)
        at.y -= HEIGHT * np.floor(at.y / HEIGHT)
        cell = (at.y / CELL).astype(int) % ROWS * COLUMNS + (at.x / CELL).astype(int) % COLUMNS

        crowd, flow_x, flow_y = (
            around(np.bincount(cell, weights, ROWS * COLUMNS).reshape(ROWS, COLUMNS))
            for weights in (None, velocity.x, velocity.y)
        )
        # Boids climb this landscape: towards the wider crowd, and away from a crush.
        appeal = COHESION * math.log1p(around(around(crowd))) - SEPARATION * np.sqrt(crowd)
        for speeds, flow, axis in (velocity.x, flow_x, 1), (velocity.y, flow_y, 0):
            slope = (np.roll(appeal, -1, axis) - np.roll(appeal, 1, axis)) / 2
            steering = ALIGNMENT * flow / (crowd + 1e-9) + slope
            whim = tick.random("whims").uniform(-WHIM, WHIM, len(batch))
            speeds += (steering.take(cell) + whim) * batch.dt

        to_cruise = SPEED / math.hypot(velocity.x, velocity.y)
        velocity.set(x=velocity.x * to_cruise, y=velocity.y * to_cruise)
        batch[Sprite].angle = math.atan2(velocity.y, velocity.x)


def make_app(count: int = 50_000) -> App:
    app, scene = App(), Scene(seed=1)
    scene.add_systems(flock, move, draw_sprites)
    scene.camera.x, scene.camera.y, scene.camera.zoom = WIDTH / 2, HEIGHT / 2, 0.5

    x, y, heading = scene.random("boids").uniform(0, [WIDTH, HEIGHT, math.tau], (count, 3)).T
    scene.world.spawn_batch(
        count,
        Position.columns(x=x, y=y),
        Velocity.columns(x=SPEED * math.cos(heading), y=SPEED * math.sin(heading)),
        Sprite(Image.polygon([(5, 0), (-4, 2.5), (-4, -2.5)], 0x2A6E9A), blend=Blend.ADD),
    )
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("50,000 boids")
