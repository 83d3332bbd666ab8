"""The window that `App.run` opens: its loop, its pacing and its devices."""

from ecs.window.display import NoDisplayError, has_display
from ecs.window.loop import run

__all__ = ["NoDisplayError", "has_display", "run"]
