"""Plays playlists aloud.

Mixing has a process of its own. On a thread it would wait for the interpreter's lock, and so
crackle whenever a frame was slow.
"""

import logging
import os
import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Thread

from ecs.sound.audio import Group, Playlist
from ecs.sound.messages import OPENED, Forget, Frame, Learn
from ecs.sound.sound import Sound

logger = logging.getLogger(__name__)

# Frames are dropped while this many messages wait, so that a stuck device costs no memory.
_MOST_WAITING = 256


class Speaker:
    """Opens the device at the first sound. No call waits, and with no device none does anything.

    A sound is left out until a thread has made its samples and handed them over.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._sender: Thread | None = None
        self._opened = self._closed = False
        self._groups: dict[str, Group] = {}
        # A sound that has been asked for has no serial until it is ready.
        self._serials = weakref.WeakKeyDictionary[Sound, int | None]()
        self._unmade = SimpleQueue[Sound | None]()
        self._outbox = SimpleQueue[Learn | Forget | Frame | None]()

    def take(self, playlist: Playlist) -> None:
        if self._closed:
            return
        self._groups |= playlist.groups
        plays = [(self._serial(play.sound), *play[1:]) for play in playlist.plays]
        loops = {}
        for layers, loop in playlist.loops.items():
            serials = tuple(each for each in map(self._serial, layers) if each is not None)
            if len(serials) == len(layers):
                loops[serials] = loop
        for sound in playlist.prepared:
            self._serial(sound)
        if self._opened and self._outbox.qsize() < _MOST_WAITING:
            ready = [play for play in plays if play[0] is not None]
            self._outbox.put(Frame(ready, loops, dict(self._groups)))
        elif self._serials and self._sender is None:
            self._start()

    def close(self) -> None:
        self._closed = True
        self._unmade.put(None)
        self._outbox.put(None)
        if self._process and self._sender:
            self._process.kill()
            self._sender.join()

    def _serial(self, sound: Sound) -> int | None:
        if sound not in self._serials:
            self._serials[sound] = None
            self._unmade.put(sound)
        return self._serials[sound]

    def _start(self) -> None:
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ecs.sound.device"],
                env=os.environ | {"PYTHONPATH": paths, "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # ALSA writes a page there when it finds no card
                start_new_session=True,  # Ctrl-C is for the game, which then closes this
            )
        except OSError as error:
            self._give_up(str(error))
        else:
            self._sender = Thread(target=self._send, args=[self._process], daemon=True)
            self._sender.start()

    def _send(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        assert process.stdout
        answer = ""
        with suppress(OSError), process:
            answer = process.stdout.readline().decode(errors="replace").strip()
            if answer == OPENED:
                answer, self._opened = "", True
                Thread(target=self._make, daemon=True).start()
                while (message := self._outbox.get()) is not None:
                    pickle.dump(message, process.stdin, pickle.HIGHEST_PROTOCOL)
                    process.stdin.flush()
        self._give_up(answer or "the mixer's process ended")

    def _make(self) -> None:
        serials = count()
        while (sound := self._unmade.get()) is not None and not self._closed:
            try:
                learn = Learn(next(serials), sound.samples)
            except Exception as error:  # a recipe is a mod's own Python
                logger.warning("sound %r cannot be made, and stays silent: %r", sound.name, error)
            else:
                self._outbox.put(learn)
                self._serials[sound] = learn.serial
                weakref.finalize(sound, self._outbox.put, Forget(learn.serial))

    def _give_up(self, cause: str) -> None:
        if not self._closed:
            self._closed = True
            logger.warning("no audio device, so the game is silent (%s)", cause)
