"""Plays playlists on the audio device.

Mixing has a process of its own. On a thread it would wait for the interpreter's lock, and so
crackle whenever a frame was slow.
"""

import logging
import os
import subprocess
import weakref
from contextlib import suppress
from itertools import count
from queue import PriorityQueue, SimpleQueue
from threading import Thread

from ecs._util.processes import python_command
from ecs.sound.audio import Group, Play, Playlist
from ecs.sound.messages import OPENED, Frame, LoadSound, LoadStream, Message, UnloadSound, send
from ecs.sound.sound import Sound

logger = logging.getLogger(__name__)

# Frames are dropped while this many messages wait, so that a stuck device costs no memory.
_MOST_WAITING = 256
_MOST_RESTARTS = 5
# Sounds are made in this order, so that one which is due does not wait for those only prepared.
_STOP, _PLAYED, _LOOPED, _PREPARED = range(4)


class Speaker:
    """Opens the device at the first sound, and no call waits.

    A sound starts once a thread has made its samples and handed them over.
    """

    def __init__(self) -> None:
        self._mixer: _MixerProcess | None = None
        self._restarts = 0
        self._closed = False
        self._groups: dict[str, Group] = {}
        self._late: dict[Sound, Play] = {}

    def take(self, playlist: Playlist) -> None:
        self._groups |= playlist.groups
        if mixer := self._running_mixer(playlist):
            plays = [*self._late.values(), *playlist.plays]
            groups = dict(self._groups)
            for name, volume in playlist.volumes.items():
                group = groups.get(name, Group())
                groups[name] = group._replace(volume=group.volume * volume)
            late = mixer.take(Playlist(plays, playlist.loops, groups, playlist.prepared))
            self._late = {play.sound: play for play in late}

    def close(self) -> None:
        self._closed = True
        if self._mixer:
            self._mixer.close()

    def _running_mixer(self, playlist: Playlist) -> "_MixerProcess | None":
        """Start the mixer's process when it is first needed, and again if it has died."""
        mixer = self._mixer
        if self._closed or not (mixer or playlist.plays or playlist.loops or playlist.prepared):
            return None
        if mixer and mixer.is_alive:
            return mixer
        try:
            if mixer:
                mixer.close()
                self._restarts += 1
                if not mixer.opened or self._restarts > _MOST_RESTARTS:
                    raise ChildProcessError("the mixer's process ended")
            self._mixer = _MixerProcess()
        except OSError as error:
            self._closed = True
            _warn_of_silence(str(error))
            return None
        if mixer:
            self._mixer.take(Playlist(prepared=mixer.sounds))
        return self._mixer


class _MixerProcess:
    """One mixer's process, and the sounds that it knows."""

    def __init__(self) -> None:
        self.opened = self._has_no_device = False
        self._priorities = weakref.WeakKeyDictionary[Sound, int]()
        # A sound is here once it has been made. Its serial is None if that failed.
        self._serials = weakref.WeakKeyDictionary[Sound, int | None]()
        self._turns = count()
        self._unmade = PriorityQueue[tuple[int, int, Sound | None]]()
        self._outbox = SimpleQueue[Message | None]()
        self._process = subprocess.Popen(
            python_command("ecs.sound.device"),
            env=os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_VIDEODRIVER": "dummy"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA writes a page there when it finds no card
            start_new_session=True,  # Ctrl-C is for the game, which then closes this
        )
        self._sender = Thread(target=self._send, daemon=True)
        self._sender.start()

    @property
    def is_alive(self) -> bool:
        return self._sender.is_alive()

    @property
    def sounds(self) -> list[Sound]:
        return list(self._priorities)

    def take(self, playlist: Playlist) -> list[Play]:
        """Send what is ready, and return the plays that must wait for their sounds."""
        plays, late, loops = [], [], {}
        for play in playlist.plays:
            if not self._is_made(play.sound, _PLAYED):
                late.append(play)
            elif (serial := self._serials[play.sound]) is not None:
                plays.append((serial, *play[1:]))
        for layers, loop in playlist.loops.items():
            made = [self._serials[each] for each in layers if self._is_made(each, _LOOPED)]
            if len(serials := tuple(each for each in made if each is not None)) == len(layers):
                loops[serials] = loop
        for sound in playlist.prepared:
            self._is_made(sound, _PREPARED)
        if self.opened and self._outbox.qsize() < _MOST_WAITING:
            self._outbox.put(Frame(plays, loops, dict(playlist.groups)))
        return [] if self._has_no_device else late

    def close(self) -> None:
        self._unmade.put((_STOP, next(self._turns), None))
        self._outbox.put(None)
        self._process.kill()
        self._sender.join()

    def _is_made(self, sound: Sound, priority: int) -> bool:
        """Whether the sound's samples are ready. If not, queue them to be made."""
        if sound in self._serials:
            return True
        if priority < self._priorities.get(sound, _PREPARED + 1):
            self._priorities[sound] = priority
            self._unmade.put((priority, next(self._turns), sound))
        return False

    def _send(self) -> None:
        process = self._process
        assert process.stdin
        assert process.stdout
        with suppress(OSError), process:
            for line in process.stdout:
                if (answer := line.decode(errors="replace").strip()) == OPENED:
                    self.opened, self._has_no_device = True, False
                    Thread(target=self._make, daemon=True).start()
                    for message in iter(self._outbox.get, None):
                        send(message, process.stdin)
                elif not self._has_no_device:
                    self._has_no_device = True
                    _warn_of_silence(answer)

    def _make(self) -> None:
        serials = count()
        while (sound := self._unmade.get()[2]) is not None:
            if sound not in self._serials:
                self._serials[sound] = self._upload(sound, next(serials))

    def _upload(self, sound: Sound, serial: int) -> int | None:
        try:
            if stream := sound.stream:
                self._outbox.put(LoadStream(serial, stream.file, stream.rate, stream.frames))
            else:
                self._outbox.put(LoadSound(serial, sound.samples))
        except Exception as error:  # a recipe is a mod's own Python
            logger.warning("sound %r cannot be made, and stays silent: %r", sound.name, error)
            return None
        weakref.finalize(sound, self._outbox.put, UnloadSound(serial))
        return serial


def _warn_of_silence(cause: str) -> None:
    logger.warning("no audio device, so the game is silent (%s)", cause)
