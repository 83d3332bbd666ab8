"""Whoever follows a scene's frames from outside it: a replay's recorder, or its referee."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from ecs.input import Actions

if TYPE_CHECKING:
    from ecs.scene import Scene


class Witness(Protocol):
    def begin_frame(self, scene: Scene, raw_dt: float, halted: bool, actions: Actions) -> None:
        """Before any system of any scene has run."""

    def end_step(self, scene: Scene) -> None:
        """After a step's systems, and before the commands that they queued."""

    def end_frame(self, scene: Scene, *, whole: bool) -> None:
        """A frame is not `whole` if an exception ended it."""

    def disturb(self, scene: Scene, cause: str) -> str:
        """Between frames, the scene was changed by hand. Returns what to tell whoever did it."""

    def leave(self, scene: Scene) -> None:
        """The scene is leaving the app, and still has its effects."""
