"""Live edits from the inspector and the console: announcing them, and undoing one that crashes."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import suppress

from ecs._util.text import describe
from ecs.app import App, Plugin, Scene

logger = logging.getLogger(__name__)

# Only frames that run a step count. A bad value usually raises in the first.
GUARDED_FRAMES = 120


def announce_edit(scene: Scene, cause: str) -> str:
    """Tell the plugins of a change that a replay cannot record. Returns their messages."""
    return " ".join(filter(None, (plugin.on_live_edit(scene, cause) for plugin in scene.plugins)))


def is_watched(scene: Scene) -> bool:
    """Whether any plugin wants to hear of edits, which are costly to detect."""
    return any(type(plugin).on_live_edit is not Plugin.on_live_edit for plugin in scene.plugins)


def fingerprint(app: App, scene: Scene) -> object:
    """The state that decides a scene's later steps, except what a replay records anyway."""
    time = scene.time
    try:
        digest = scene.world.digest()
    except TypeError:
        return object()  # unequal to any other, so it counts as changed
    effects = [(entity, repr(effect)) for entity, effect in time.core.effects().items()]
    schedule = list(scene.core.schedule.entries.values())
    return (
        digest,
        effects,
        time.scale,
        dict(time.core.limits),
        scene.core.events.sent,
        schedule,
        app.scenes,
    )


class EditGuard:
    """True for a while after a live edit. An exception then halts the game and undoes the edit."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._undo_stack: list[tuple[str, Callable[[], object]]] = []
        self._frames_left = 0
        self._steps: list[int] = []
        self._logged = self._message = ""

    def __bool__(self) -> bool:
        return self._frames_left > 0

    def begin(self) -> None:
        self._frames_left = GUARDED_FRAMES

    def begin_for_edit(self, name: str, undo: Callable[[], object]) -> None:
        self._undo_stack.append((name, undo))
        self.begin()

    def count_frame(self) -> None:
        steps = [scene.time.steps for scene in self._app.scenes]
        self._frames_left -= steps != self._steps
        self._steps = steps
        if not self:
            self._undo_stack.clear()

    def fail(self, error: Exception) -> str:
        """Undo the recent edits, and return a message for the inspector."""
        cause, undone = describe(error), []
        while self._undo_stack:
            name, undo = self._undo_stack.pop()
            with suppress(ValueError):  # its entity may be gone
                undo()
                undone.append(name)
        for scene in self._app.scenes:
            announce_edit(scene, "an error that followed a change by hand")
        if undone or cause != self._logged:  # a system that draws raises again in every frame
            logger.error("halted, since this came soon after a change by hand", exc_info=error)
            self._logged, self._message = cause, f"Halted by {cause}."
            self._message += f" Undone: {', '.join(dict.fromkeys(undone))}." * bool(undone)
        self.begin()
        return self._message
