"""Replays: recording the frames of a scene, and playing or checking them later."""

from ecs.replay.file import ReplayError
from ecs.replay.playback import Difference, Playback
from ecs.replay.recorder import Recorder
from ecs.replay.replay import Replay

__all__ = ["Difference", "Playback", "Recorder", "Replay", "ReplayError"]
