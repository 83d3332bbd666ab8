"""A prompt for each new thing."""

from components.tutorial import LessonDef, Prompt, TutorialLook
from ecs import Scene
from ecs.mods import Mod
from systems.tutorial.look import draw_prompt
from systems.tutorial.prompts import teach

SYSTEMS = {"look": (teach,), "draw": (draw_prompt,)}


def setup(mod: Mod) -> None:
    mod.definitions("lesson", LessonDef)
    mod.settings("tutorial", TutorialLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    # Not at once: the camera has no zoom before its first frame, and would see too far.
    scene.world.add_resource(Prompt(glance_in=scene.world.resource(TutorialLook).rest_time))
