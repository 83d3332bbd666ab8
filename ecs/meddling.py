"""Changes that a developer makes by hand, and keeping them from doing harm unseen."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecs.app import App
    from ecs.scene import Scene

logger = logging.getLogger(__name__)

# Frames that run a step. A system that cannot bear a value usually meets it in the first.
TRIAL_FRAMES = 120


def tell_witness(scene: Scene, cause: str) -> str:
    """The scene has changed in a way that no replay holds. Returns what came of that, if aught."""
    return scene._witness.disturb(scene, cause) if scene._witness else ""


def fingerprint(app: App, scene: Scene) -> object:
    """All of a scene that bears on its later steps, less what a replay records between frames."""
    time = scene.time
    try:
        digest = scene.world.digest()
    except TypeError:
        return object()  # what cannot be compared may have changed
    effects = [(entity, repr(effect)) for entity, effect in time._effects().items()]
    schedule = list(scene._schedule.entries.values())
    return digest, effects, time.scale, dict(time._limits), scene._events.sent, schedule, app.scenes


def describe(error: BaseException) -> str:
    return " ".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())])


class Trial:
    """True for a while after a change by hand, when an error is put down to it and is no crash."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._undoings: list[tuple[str, Callable[[], object]]] = []
        self._frames_left = 0
        self._steps: list[int] = []
        self._logged = self._verdict = ""

    def __bool__(self) -> bool:
        return self._frames_left > 0

    def begin(self) -> None:
        self._frames_left = TRIAL_FRAMES

    def begin_for_edit(self, name: str, undo: Callable[[], object]) -> None:
        self._undoings.append((name, undo))
        self.begin()

    def pass_frame(self) -> None:
        steps = [scene.time.steps for scene in self._app.scenes]
        self._frames_left -= steps != self._steps
        self._steps = steps
        if not self:
            self._undoings.clear()

    def fail(self, error: Exception) -> str:
        """Undo the edits that were on trial, and say what happened."""
        cause, undone = describe(error), []
        while self._undoings:
            name, undo = self._undoings.pop()
            with suppress(ValueError):  # its entity may be gone
                undo()
                undone.append(name)
        for scene in self._app.scenes:
            tell_witness(scene, "an error that followed a change by hand")
        if undone or cause != self._logged:  # a system that draws raises again in every frame
            logger.error("halted, since this came soon after a change by hand", exc_info=error)
            self._logged, self._verdict = cause, f"Halted by {cause}."
            self._verdict += f" Undone: {', '.join(dict.fromkeys(undone))}." * bool(undone)
        self.begin()
        return self._verdict
