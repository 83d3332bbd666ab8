"""Breakout on `ecs` alone. The arrows move, and Space serves."""

from dataclasses import dataclass

from ecs import App, Clock, Component, Entity, Image, Phase, Position, Scene, ScreenEffects, Shake
from ecs import Sprite, Tick, Velocity, draw_sprites, math, move, remember_poses, shake_camera
from ecs import system

WALL, CEILING, PIT, RADIUS, BALL_SPEED = 630, -350, 380, 9, 560
COLORS = 0xFF6B6B, 0xFF9F5A, 0xFFC857, 0x7BD88F, 0x5BC0EB


class Box(Component):
    half_width: float
    half_height: float


class Paddle(Component):
    speed: float = 800.0


class Brick(Component):
    pass


class Ball(Component):
    pass


@dataclass
class Game:
    balls: int = 3
    score: int = 0


@system(clock=Clock.SIM)
def steer_and_serve(at: Position, paddle: Paddle, box: Box, tick: Tick, dt: float) -> None:
    at.x += tick.input.axis("left", "right") * paddle.speed * dt
    at.x = max(box.half_width - WALL, min(at.x, WALL - box.half_width))
    if not tick.input.pressed("serve"):
        return
    world, game = tick.world, tick.world.resource(Game)
    if not world.count(Brick) or not (game.balls or world.count(Ball)):
        tick.app.replace(new_game())
    elif not world.count(Ball):
        game.balls -= 1
        velocity = Velocity(0.28 * BALL_SPEED, -0.96 * BALL_SPEED)
        world.spawn(Ball(), Position(at.x, at.y - 30), velocity, Sprite(Image.circle(RADIUS)))


@system(clock=Clock.SIM)
def bounce_off_walls(ball: Entity, _: Ball, at: Position, velocity: Velocity, tick: Tick) -> None:
    if abs(at.x) > WALL:
        velocity.x = math.copysign(velocity.x, -at.x)
    if at.y < CEILING:
        velocity.y = abs(velocity.y)
    if at.y > PIT or not tick.world.count(Brick):
        tick.world.despawn(ball)


@system(clock=Clock.SIM)
def bounce_off_boxes(_: Ball, at: Position, velocity: Velocity, tick: Tick) -> None:
    boxes = tick.gather(Position, Box)
    dx, dy = at.x - boxes[Position].x, at.y - boxes[Position].y
    depth_x = boxes[Box].half_width + RADIUS - abs(dx)
    depth_y = boxes[Box].half_height + RADIUS - abs(dy)
    for row in ((depth_x > 0) & (depth_y > 0)).nonzero()[0][:1]:
        if tick.world.has(boxes.entities[row], Paddle):  # its ends send the ball wide
            angle = dx[row] / boxes[Box].half_width[row]
            velocity.x, velocity.y = BALL_SPEED * math.sin(angle), -BALL_SPEED * math.cos(angle)
            continue
        if depth_x[row] < depth_y[row]:
            velocity.x = math.copysign(velocity.x, dx[row])
        else:
            velocity.y = math.copysign(velocity.y, dy[row])
        tick.world.despawn(boxes.entities[row])
        tick.world.resource(Game).score += 10
        tick.time.freeze_for(0.04)
        tick.send(Shake(4))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_hud(tick: Tick) -> None:
    world, game = tick.world, tick.world.resource(Game)
    tick.canvas.text(f"Score {game.score}   Balls {game.balls}", 20, 14, size=24, screen=True)
    if not world.count(Ball):
        news = "You win" if not world.count(Brick) else "Ready" if game.balls else "Game over"
        tick.canvas.text(f"{news}. Press Space", 640, 440, size=40, anchor="center", screen=True)


def new_game() -> Scene:
    scene = Scene()
    scene.add_systems(remember_poses, steer_and_serve, move, bounce_off_walls, bounce_off_boxes)
    scene.add_systems(shake_camera, draw_sprites, draw_hud)
    world = scene.world
    world.add_resource(Game())
    world.add_resource(ScreenEffects())
    world.spawn(Paddle(), Position(0, 320), Box(80, 8), Sprite(Image.rect(160, 16, corner=8)))
    for row, color in enumerate(COLORS):
        places = Position.columns(x=range(-550, 551, 100), y=-260 + 36 * row)
        brick = Sprite(Image.rect(94, 30, color, corner=5))
        world.spawn_batch(12, Brick(), places, Box(47, 15), brick)
    return scene


def make_app() -> App:
    app = App()
    app.input.bind("left", "key:left", "key:a", "pad:leftx-")
    app.input.bind("right", "key:right", "key:d", "pad:leftx+")
    app.input.bind("serve", "key:space", "pad:a")
    app.push(new_game())
    return app


if __name__ == "__main__":
    make_app().run("Breakout")
