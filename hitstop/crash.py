"""What the player is told of an exception, and the scene that tells it."""

from components.menus import Crash, Menus
from ecs import Scene
from ecs.i18n import tr
from ecs.mods import Content, blame, printable
from systems.menus.crash import draw_crash_screen, run_crash_screen

_LONGEST_LINE = 300


def crash_of(error: Exception, content: Content) -> Crash:
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    details = [str(note) for note in getattr(error, "__notes__", ())]
    if problem := blame(content, error):
        place = ", ".join(
            filter(None, (tr("Mod {mod}", mod=problem.mod), problem.file, problem.key))
        )
        details.insert(0, place)
    elif added := [mod.id for mod in content.mods[1:]]:
        details.insert(
            0, tr("No mod's code was running. Mods in use: {mods}", mods=", ".join(added))
        )
    return Crash(_line(what), list(map(_line, details)), problem.mod if problem else None)


def crash_scene(content: Content, crash: Crash) -> Scene:
    """It has the settings of the mods, and none of their systems."""
    scene = Scene()
    content.supply(scene)
    scene.world.add_resource(crash)
    scene.world.add_resource(Menus())
    scene.add_systems(run_crash_screen, draw_crash_screen)
    return scene


def _line(text: str) -> str:
    return printable(text[:_LONGEST_LINE])
