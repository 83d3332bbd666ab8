"""The process that owns the audio device, and mixes what a `Speaker` sends to its input."""

import time
from collections import deque
from threading import Thread
from typing import IO, Any

import pygame
from pygame._sdl2.mixer import set_post_mix  # type: ignore[import-not-found]

from ecs._util.processes import take_stdin
from ecs.sound.audio import Play, Playlist
from ecs.sound.block import BLOCK
from ecs.sound.decoding import Stream
from ecs.sound.messages import OPENED, Frame, LoadSound, LoadStream, UnloadSound, receive
from ecs.sound.mixer import Mixer
from ecs.sound.sound import RATE, Sound

_FLOATS = 32
_BYTES_A_SAMPLE = 8
# A device that stops asking for samples must not hoard frames.
_MOST_WAITING = 64
_POLL, _RETRY = 0.1, 1.0  # seconds


def serve() -> None:
    """Play until the game closes the pipe. One mixer outlasts every device, so loops carry on."""
    mixer, waiting = Mixer(), deque[Playlist](maxlen=_MOST_WAITING)
    listener = Thread(target=_listen, args=[take_stdin(), waiting], daemon=True)
    listener.start()

    def fill(_: object, stream: Any) -> None:
        while waiting:
            mixer.take(waiting.popleft())
        stream[:] = mixer.mix(len(stream) // _BYTES_A_SAMPLE).tobytes()

    pygame.display.init()  # for SDL's events; the driver is the dummy one
    set_post_mix(fill)  # once for all devices: a second call would undo itself
    said = None
    while listener.is_alive():
        waiting.clear()  # what was asked for with no device is stale
        answer = _open()
        if said not in (answer, OPENED):
            print(said := answer, flush=True)
        if answer == OPENED:
            while listener.is_alive() and not _was_lost():
                time.sleep(_POLL)
            pygame.mixer.quit()
        listener.join(_POLL if answer == OPENED else _RETRY)


def _open() -> str:
    """Open the default device for stereo floats at `RATE`, or say why not."""
    pygame.event.clear()
    try:
        pygame.mixer.init(RATE, _FLOATS, 2, BLOCK, allowedchanges=0)
    except pygame.error as error:
        return str(error)
    return OPENED


def _was_lost() -> bool:
    """SDL goes on asking for samples for a lost device. A `which` of 0 is one that was not open."""
    events = pygame.event.get()
    return any(event.type == pygame.AUDIODEVICEREMOVED and event.which for event in events)


def _listen(game: IO[bytes], waiting: deque[Playlist]) -> None:
    sounds: dict[int, Sound] = {}
    while game.peek(1):  # type: ignore[attr-defined]
        match receive(game):
            case LoadSound(serial, samples):
                sounds[serial] = Sound(str(serial), samples)
            case LoadStream(serial, file, rate, frames):
                sounds[serial] = Sound.streamed(str(serial), Stream(file, rate, frames))
            case UnloadSound(serial):
                sounds.pop(serial, None)
            case Frame(plays, loops, groups):
                started = [Play(sounds[serial], *rest) for serial, *rest in plays]
                looped = {tuple(map(sounds.__getitem__, key)): loop for key, loop in loops.items()}
                waiting.append(Playlist(started, looped, groups))


if __name__ == "__main__":
    serve()
