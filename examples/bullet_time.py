"""Hold Space, and all but the player slows to a tenth. The arrows move."""

from ecs import App, Clock, Component, Entity, Image, Lifetime, Position, Scene, Sprite, Tick
from ecs import TimeEffect, Timer, Velocity, draw_sprites, expire, math, move, remember_poses
from ecs import system

BULLET = Image.circle(6, 0xFF6B6B)


class Player(Component):
    speed: float = 320.0


@system(clock=Clock.SIM)
def steer(entity: Entity, player: Player, velocity: Velocity, tick: Tick) -> None:
    velocity.x = tick.input.axis("left", "right") * player.speed
    velocity.y = tick.input.axis("up", "down") * player.speed
    # The effect is a component, and time is slow for just as long as the player has it.
    if not tick.input.held("focus"):
        tick.world.remove(entity, TimeEffect)
    elif not tick.world.has(entity, TimeEffect):
        tick.world.add(entity, TimeEffect(0.1, exclude=[entity], label="bullet time"))


@system(clock=Clock.SIM)
def shoot(tick: Tick) -> None:
    if tick.world.resource(Timer).advance(tick):
        for arm in range(5):
            angle = tick.time.fixed_elapsed + arm * math.tau / 5
            velocity = Velocity(400 * math.cos(angle), 400 * math.sin(angle))
            tick.world.spawn(Position(), velocity, Sprite(BULLET), Lifetime(2))


def make_app() -> App:
    app, scene = App(), Scene()
    for direction in "left", "right", "up", "down":
        app.input.bind(direction, f"key:{direction}")
    app.input.bind("focus", "key:space")

    scene.add_systems(remember_poses, steer, shoot, move, expire, draw_sprites)
    scene.world.add_resource(Timer(0.08, clock=Clock.SIM, repeat=True))
    scene.world.spawn(Player(), Position(-400, 0), Velocity(), Sprite(Image.circle(14, 0x5BC0EB)))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("Bullet time: hold Space")
