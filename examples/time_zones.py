"""Rain falls through a fast zone, and through a slow one that follows the mouse."""

from ecs import App, Clock, Component, Image, Phase, Position, Scene, Sprite, Tick, TimeZone
from ecs import Velocity, draw_sprites, move, remember_poses, system, teleport

DROPS, EDGE = 2000, 370


class FollowsPointer(Component):
    pass


@system(clock=Clock.SIM)
def follow_pointer(tick: Tick) -> None:
    if tick.input.pointer_moved:
        for _, (position, _) in tick.world.each(Position, FollowsPointer):
            position.x, position.y = tick.camera.to_world(*tick.input.pointer, tick.canvas.size)


@system(clock=Clock.SIM)
def fall_again(tick: Tick) -> None:
    rain = tick.gather(Position, Velocity)
    at = rain[Position]
    landed = at.y > EDGE
    teleport(tick.world, rain.entities[landed], at.x[landed], at.y[landed] - 2 * EDGE)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_zones(tick: Tick) -> None:
    for _, (at, zone) in tick.world.each(Position, TimeZone):
        color = 0x5BC0EB if zone.factor < 1 else 0xFF6B6B
        tick.canvas.circle(at.x, at.y, zone.radius, color=color, opacity=0.25)


def make_app() -> App:
    app, scene = App(), Scene(seed=1)
    scene.add_systems(remember_poses, follow_pointer, move, fall_again, draw_zones, draw_sprites)

    random = scene.random("rain")
    x, y = random.uniform(-640, 640, DROPS), random.uniform(-EDGE, EDGE, DROPS)
    drop = Sprite(Image.rect(2, 10, 0xCFE8FF))
    scene.world.spawn_batch(DROPS, Position.columns(x=x, y=y), Velocity(y=300), drop)
    # No system knows of the zones: `move` gets each drop's own dt.
    scene.world.spawn(Position(-250, 0), TimeZone(0.15, radius=140), FollowsPointer())
    scene.world.spawn(Position(250, 0), TimeZone(3, radius=140))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("Time zones: move the mouse")
