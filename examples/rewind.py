"""A fountain. Space plays its last two seconds backwards, and no system here has code for that."""

from ecs import App, Clock, Image, Lifetime, Phase, Position, Scene, Sprite, Tick, Velocity
from ecs import draw_sprites, expire, move, remember_poses, system


@system(clock=Clock.SIM)
def spout(tick: Tick) -> None:
    x, y = tick.random("fountain").normal([0, -700], [90, 40])
    drop = Sprite(Image.circle(6, 0x5BC0EB))
    tick.world.spawn(Position(0, 300), Velocity(x, y), Lifetime(2.5), drop)


@system(clock=Clock.SIM)
def fall(velocity: Velocity, dt: float) -> None:
    velocity.y += 600 * dt


@system(clock=Clock.SIM)
def rewind(tick: Tick) -> None:
    if tick.input.pressed("rewind"):
        tick.scene.rewind.back(2, duration=1)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_clock(tick: Tick) -> None:
    tick.canvas.text(f"{tick.time.fixed_elapsed:.1f} s", 30, 30, size=40, screen=True)


def make_app() -> App:
    app, scene = App(), Scene()
    app.input.bind("rewind", "key:space")
    scene.add_systems(remember_poses, spout, fall, move, expire, rewind, draw_sprites, draw_clock)
    app.push(scene)
    scene.rewind.record(seconds=10)
    return app


if __name__ == "__main__":
    make_app().run("Rewind: press Space")
