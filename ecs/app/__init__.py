"""The app and its scenes, the systems and plugins that fill them, and the frames that run them."""

from ecs.app.app import App
from ecs.app.esper_game import EsperGame
from ecs.app.plugin import Frame, Plugin
from ecs.app.scene import Scene
from ecs.app.system import System, system
from ecs.app.tick import Tick

__all__ = ["App", "EsperGame", "Frame", "Plugin", "Scene", "System", "Tick", "system"]
