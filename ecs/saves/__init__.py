"""A scene's simulation state in a file, which outlasts changes to the game and its mods."""

from ecs.saves.file import SaveError
from ecs.saves.save import Save, SaveFormat

__all__ = ["Save", "SaveError", "SaveFormat"]
