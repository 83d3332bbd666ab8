"""Puts the game together: its controls, its systems in order, and its menus."""

from ecs import App, Clock, Collider, Image, Phase, Position, Scene, ScreenEffects, Sprite, Tick
from ecs import Timer, Velocity, detect_collisions, draw_sprites, expire, flash_screen, move
from ecs import remember_poses, shake_camera, system

from .components import Player, Score
from .menu import menu_scene
from .systems import draw_score, drop_things, steer, take_hits


def make_app(dev: bool = False) -> App:
    app = App(dev=dev)
    app.canvas.background = 0x0E1220
    app.input.bind("left", "key:left", "key:a", "pad:leftx-")
    app.input.bind("right", "key:right", "key:d", "pad:leftx+")
    app.input.bind("up", "key:up", "key:w", "pad:lefty-")
    app.input.bind("down", "key:down", "key:s", "pad:lefty+")
    app.input.bind("pause", "key:escape", "pad:start")
    app.input.bind("choose", "key:enter", "pad:a")
    start(app)
    return app


def start(app: App) -> None:
    """Leave any scenes there are, and begin a new game."""
    scene = Scene(seed=1)  # one seed always drops the same rocks
    scene.add_systems(pause, game_over)
    scene.add_systems(remember_poses, steer, drop_things)
    scene.add_systems(detect_collisions, move, take_hits, expire)
    scene.add_systems(shake_camera, draw_sprites, flash_screen, draw_score)

    world = scene.world
    world.add_resource(Score())
    world.add_resource(ScreenEffects())
    world.add_resource(Timer(0.2, clock=Clock.SIM, repeat=True))
    ship = Sprite(Image.polygon([(0, -22), (18, 18), (0, 9), (-18, 18)], 0x5BC0EB))
    world.spawn(Player(), Position(0, 240), Velocity(), Collider(14, layer=2, hits=1), ship)

    app.quit()
    app.push(scene)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def pause(tick: Tick) -> None:
    if tick.input.pressed("pause"):
        app = tick.app
        choices = {"Resume": app.pop, "Restart": lambda: start(app), "Quit": app.quit}
        app.push(menu_scene("Paused", choices))


@system(clock=Clock.SIM)  # so it waits for the last crash's hit-stop
def game_over(tick: Tick) -> None:
    if not tick.world.resource(Score).lives:
        app = tick.app
        app.push(menu_scene("Game over", {"Play again": lambda: start(app), "Quit": app.quit}))
