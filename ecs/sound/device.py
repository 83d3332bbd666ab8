"""The process that owns the audio device, and mixes what a `Speaker` sends to its input."""

import pickle
import sys
from collections import deque
from contextlib import suppress
from typing import IO, Any

import pygame
from pygame._sdl2.mixer import set_post_mix  # type: ignore[import-not-found]

from ecs.sound.audio import Play, Playlist
from ecs.sound.block import BLOCK
from ecs.sound.decoding import open_mixer
from ecs.sound.messages import OPENED, Forget, Frame, Learn
from ecs.sound.mixer import Mixer
from ecs.sound.sound import Sound

_BYTES_A_SAMPLE = 8
# A device that stops asking for samples must not hoard frames.
_MOST_WAITING = 64


def serve() -> None:
    try:
        open_mixer(BLOCK)
    except pygame.error as error:
        print(error, flush=True)
        return
    mixer, waiting = Mixer(), deque[Playlist](maxlen=_MOST_WAITING)

    def fill(_: object, stream: Any) -> None:
        while waiting:
            mixer.take(waiting.popleft())
        stream[:] = mixer.mix(len(stream) // _BYTES_A_SAMPLE).tobytes()

    set_post_mix(fill)
    print(OPENED, flush=True)
    with suppress(EOFError, pickle.UnpicklingError):
        _listen(sys.stdin.buffer, waiting)
    pygame.mixer.quit()


def _listen(game: IO[bytes], waiting: deque[Playlist]) -> None:
    sounds: dict[int, Sound] = {}
    while True:
        match pickle.load(game):
            case Learn(serial, samples):
                sounds[serial] = Sound(str(serial), samples)
            case Forget(serial):
                del sounds[serial]
            case Frame(plays, loops, groups):
                started = [Play(sounds[serial], *rest) for serial, *rest in plays]
                looped = {tuple(map(sounds.__getitem__, key)): loop for key, loop in loops.items()}
                waiting.append(Playlist(started, looped, groups))


if __name__ == "__main__":
    serve()
