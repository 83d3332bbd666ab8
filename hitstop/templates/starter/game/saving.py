"""Keeps a game for the next start. A save holds every entity and resource, with no code for any."""

from dataclasses import dataclass
from pathlib import Path

from ecs import Scene, presentation
from ecs.saves import SaveFormat, retry_if_locked

from .components import Score

SAVES = SaveFormat("Starter")


@presentation  # so it is no part of what is saved
@dataclass
class SaveSlot:
    file: Path | None

    @property
    def is_filled(self) -> bool:
        return self.file is not None and self.file.exists()

    def save(self, scene: Scene) -> None:
        if self.file and scene.world.resource(Score).lives:
            SAVES.write(scene, self.file)
        elif self.file and self.is_filled:  # the game is over
            retry_if_locked(self.file.unlink)

    def load(self, scene: Scene) -> None:
        if self.file:
            SAVES.read(self.file).load(scene)
