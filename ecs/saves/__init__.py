"""A scene's simulation state in a file, which outlasts changes to the game and its mods."""

from ecs._util.files import write_atomically
from ecs.saves.file import SaveError
from ecs.saves.save import Save, SaveFormat
from ecs.snapshots.migrations import Renames

__all__ = ["Renames", "Save", "SaveError", "SaveFormat", "write_atomically"]
