"""Copies of all of a scene's simulation state, which can be put back."""

from ecs.snapshots.packing import CaptureError
from ecs.snapshots.snapshot import Snapshot
from ecs.snapshots.state import Restored

__all__ = ["CaptureError", "Restored", "Snapshot"]
