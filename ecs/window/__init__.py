"""The window that `App.run` opens: its loop, its pacing and its devices."""

from ecs.window.display import NoDisplayError, NoGpuError, has_display
from ecs.window.loop import Window, open_window

__all__ = ["NoDisplayError", "NoGpuError", "Window", "has_display", "open_window"]
