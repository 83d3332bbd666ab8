"""A scene's simulation state in a file, which outlasts changes to the game and its mods."""

from ecs._util.files import retry_if_locked, write_atomically
from ecs.saves.file import SaveError
from ecs.saves.save import Save, SaveFormat
from ecs.snapshots.migrations import Renames

__all__ = ["Renames", "Save", "SaveError", "SaveFormat", "retry_if_locked", "write_atomically"]
