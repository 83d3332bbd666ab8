"""Replays: recording the frames of a scene, and playing or checking them later."""

from ecs.replay.file import Replay, ReplayError
from ecs.replay.playback import Difference, Playback
from ecs.replay.recorder import Recorder

__all__ = ["Difference", "Playback", "Recorder", "Replay", "ReplayError"]
