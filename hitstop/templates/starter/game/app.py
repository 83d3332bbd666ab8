"""Puts the game together: its controls, its systems in order, and its menus."""

from pathlib import Path

from ecs import App, Clock, Collider, Image, Phase, Position, Scene, Sprite, StockPlugins, Tick
from ecs import Timer, Velocity, move, system
from ecs.saves import SaveError
from ecs.ui import Menu, Options, Settings

from .components import Player, Score
from .saving import SaveSlot
from .systems import draw_score, drop_things, steer, take_hits


def make_app(dev: bool = False, save_file: Path | None = None) -> App:
    """With no `save_file`, as in the tests, nothing is saved."""
    app = App(dev=dev)
    app.canvas.background = 0x0E1220
    app.input.bind("left", "key:left", "key:a", "pad:leftx-")
    app.input.bind("right", "key:right", "key:d", "pad:leftx+")
    app.input.bind("up", "key:up", "key:w", "pad:lefty-")
    app.input.bind("down", "key:down", "key:s", "pad:lefty+")
    app.input.bind("pause", "key:escape", "pad:start")
    Settings(app, __package__)  # what the player chose in Options, from their own folder
    slot = SaveSlot(save_file)
    if slot.is_filled:
        choices = {"Continue": lambda: resume(app, slot), "New game": lambda: start(app, slot)}
        app.push(Menu("Welcome back", {**choices, "Options": Options()}))
    else:
        start(app, slot)
    return app


def game_scene() -> Scene:
    scene = Scene(seed=1)  # one seed always drops the same rocks
    scene.add_plugin(StockPlugins())  # motion, collisions, lifetimes, sprites and screen shake
    scene.add_systems(pause, game_over, draw_score)
    scene.add_systems(steer, drop_things)
    scene.add_system(take_hits, after=move)

    world = scene.world
    world.add_resource(Score())
    world.add_resource(Timer(0.2, clock=Clock.SIM, repeat=True))
    ship = Sprite(Image.polygon([(0, -22), (18, 18), (0, 9), (-18, 18)], 0x5BC0EB))
    world.spawn(Player(), Position(0, 240), Velocity(), Collider(14, layer=2, hits=1), ship)
    return scene


def start(app: App, slot: SaveSlot, scene: Scene | None = None) -> None:
    """Leave any scenes there are, and play a game: a new one, unless a `scene` is given."""
    scene = scene or game_scene()
    scene.world.add_resource(slot)
    scene.on_leave(lambda: slot.save(scene))  # on Quit, and when the window closes
    app.quit()
    app.push(scene)


def resume(app: App, slot: SaveSlot) -> None:
    scene = game_scene()
    try:
        slot.load(scene)
    except SaveError as error:  # as when you rename a component: see the manual on migrations
        print(error)
        choices = {"Quit": app.quit, "Replace it with a new game": lambda: start(app, slot)}
        app.push(Menu("The save cannot be continued", choices))
    else:
        start(app, slot, scene)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def pause(tick: Tick) -> None:
    if tick.input.pressed("pause"):
        app, slot = tick.app, tick.world.resource(SaveSlot)
        choices = {"Resume": app.pop, "Restart": lambda: start(app, slot)}
        app.push(Menu("Paused", {**choices, "Options": Options(), "Quit": app.quit}))


@system(clock=Clock.SIM)  # so it waits for the last crash's hit-stop
def game_over(tick: Tick) -> None:
    if not tick.world.resource(Score).lives:
        app, slot = tick.app, tick.world.resource(SaveSlot)
        choices = {"Play again": lambda: start(app, slot), "Quit": app.quit}
        app.push(Menu("Game over", choices))
