"""Sound: systems record what to play, and a mixer turns that into samples."""

from ecs.sound.audio import Audio, Playlist
from ecs.sound.mixer import Mixer
from ecs.sound.recording import record, save_wav
from ecs.sound.sound import RATE, Sound

__all__ = ["RATE", "Audio", "Mixer", "Playlist", "Sound", "record", "save_wav"]
