from platformdirs import user_data_path

from ecs import App, Clock, Phase, Scene, StockPlugins, Tick, TriggerEntered, system
from ecs.saves import SaveError, SaveFormat
from ecs.tiles import TileMapPlugin
from ecs.ui import Action, Dialog, Menu, Options, Settings

from . import combat, enemies, hero, hud, level
from .art import LEVEL

SPAWN = {"hero": hero.HERO, "slime": enemies.SLIME, "bat": enemies.BAT, **level.SPAWN}
SAVES, SAVE_FILE = SaveFormat("Starter"), user_data_path(__package__, False) / "continue.save"


def make_app(dev: bool = False) -> App:
    app = App(size=(320, 180), pixel_art=True, dev=dev)
    app.input.bind("left", "key:left", "key:a", "pad:leftx-", "pad:dpad_left")
    app.input.bind("right", "key:right", "key:d", "pad:leftx+", "pad:dpad_right")
    app.input.bind("jump", "key:space", "key:z", "pad:a")
    app.input.bind("attack", "key:x", "key:j", "pad:x")
    app.input.bind("rewind", "key:r", "key:c", "pad:y")
    app.input.bind("pause", "key:escape", "pad:start")
    Settings(app, __package__)
    app.push(level_scene())
    show_menu(app, "Starter", {"Continue": (lambda: resume(app)) if SAVE_FILE.exists() else None})
    return app


def level_scene() -> Scene:
    scene = Scene()
    scene.add_plugin(StockPlugins())
    scene.add_plugin(TileMapPlugin(LEVEL, SPAWN))
    scene.add_systems(hero.run, hero.jump, hero.pose)
    scene.add_systems(enemies.patrol, enemies.dive, combat.swing, combat.land_hits)
    scene.add_systems(level.touch, level.fall, hud.draw, take_input)
    scene.rewind.record(seconds=15, every=2)
    return scene


def show_menu(app: App, title: str, first: dict[str, Action]) -> None:
    rows = first | {"New game": lambda: play(app, level_scene())}
    app.push(Menu(title, {**rows, "Options": Options(), "Quit": app.quit}))


def play(app: App, scene: Scene) -> None:
    scene.on_leave(lambda: save(scene))  # on Quit, and when the window closes
    app.quit()
    app.push(scene)


def save(scene: Scene) -> None:
    if any(player.hearts > 0 for _, (player,) in scene.world.each(hero.Hero)):
        SAVES.write(scene, SAVE_FILE)


def resume(app: App) -> None:
    try:
        SAVES.read(SAVE_FILE).load(scene := level_scene())
        play(app, scene)
    except SaveError as error:  # as when you rename a component: see the manual on migrations
        app.push(Dialog("The save cannot be continued", str(error), {"Back": None}))


@system(clock=Clock.RAW, phase=Phase.INPUT)
def take_input(tick: Tick) -> None:
    if tick.input.held("rewind"):
        tick.scene.rewind.hold(speed=2)
    if any(list(met.pairs(tick.world, level.Flag, hero.Hero)) for met in tick.read(TriggerEntered)):
        show_menu(tick.app, "You made it!", {})
    elif tick.input.pressed("pause"):
        show_menu(tick.app, "Paused", {"Resume": tick.app.pop})
