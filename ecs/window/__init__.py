"""The window that `App.run` opens, and the bridge to a pygame window of your own."""

from ecs.draw.renderer import RendererName
from ecs.window.bridge import PygameBridge
from ecs.window.display import NoDisplayError, NoGpuError, has_display
from ecs.window.loop import Window, open_window

__all__ = [
    "NoDisplayError",
    "NoGpuError",
    "PygameBridge",
    "RendererName",
    "Window",
    "has_display",
    "open_window",
]
