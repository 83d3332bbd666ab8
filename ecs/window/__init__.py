"""The window that `App.run` opens: its loop, its pacing and its devices."""

from ecs.draw.renderer import RendererName
from ecs.window.display import NoDisplayError, NoGpuError, has_display
from ecs.window.loop import Window, open_window

__all__ = ["NoDisplayError", "NoGpuError", "RendererName", "Window", "has_display", "open_window"]
