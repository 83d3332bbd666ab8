"""A ball bounces between the walls, and every bounce is a hit-stop."""

from ecs import App, Clock, Image, Position, Scene, Sprite, Tick, Velocity, system
from ecs import draw_sprites, move, remember_poses

WALL = 600


@system(clock=Clock.SIM)
def bounce(at: Position, velocity: Velocity, tick: Tick) -> None:
    if abs(at.x) > WALL and at.x * velocity.x > 0:
        velocity.x = -velocity.x
        tick.time.freeze_for(0.15)  # it ends by itself, so there is nothing to undo


def make_app() -> App:
    app, scene = App(), Scene()
    scene.add_systems(remember_poses, move, bounce, draw_sprites)
    scene.world.spawn(Position(), Velocity(x=700), Sprite(Image.circle(40, 0xFFC857)))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("Hello")
