"""The real path, with SDL's drivers that need no sound card."""

import io
import os
import sys
import time
from contextlib import closing, suppress

import numpy as np
import pytest

from ecs import Clock, Scene, Sound
from ecs.sound import RATE, Audio, Playlist
from ecs.sound.speaker import Speaker
from tests.ecs.sound.files import encoded

HUM = Sound("hum", lambda: 0.5 * np.sin(2 * np.pi * 100 * np.arange(RATE) / RATE))


def play_until(speaker, done, *prepared, volume=1):
    audio = Audio(playlist := Playlist(), Scene().time)
    audio.loop(HUM, clock=Clock.RAW, fade=0, volume=volume)
    audio.prepare(*prepared)
    for _ in range(3000):
        speaker.take(playlist)
        if done():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.mark.skipif(sys.platform == "win32", reason="SDL's disk driver locks its file there")
def test_a_loop_reaches_the_device_unbroken_through_a_stalled_frame(tmp_path, monkeypatch, caplog):
    file = tmp_path / "out.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(file))

    def written():
        data = file.read_bytes() if file.exists() else b""
        return np.frombuffer(data[: len(data) // 8 * 8], np.float32)[::2]

    with closing(Speaker()) as speaker:
        play_until(speaker, lambda: written().any() and caplog.messages, Sound("bad", list))
        before = len(written())
        for _ in range(3000):
            if len(written()) > before + RATE // 4:
                break
            time.sleep(0.01)
    stalled = written()[before + 2048 :]
    assert len(stalled) > RATE // 5
    assert 0.35 < stalled.std() < 0.36
    assert np.abs(np.diff(stalled)).max() < 0.5 * 2 * np.pi * 100 / RATE * 1.01
    (message,) = caplog.messages
    assert message.startswith("sound 'bad' cannot be made")


def test_with_no_device_it_says_so_once_and_makes_no_sound(monkeypatch, caplog, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    made = []
    with closing(Speaker()) as speaker:
        play_until(speaker, lambda: caplog.messages, Sound("lazy", lambda: made.append(1)))
        play_until(speaker, lambda: True)
    (message,) = caplog.messages
    assert message.startswith("no audio device, so the game is silent")
    assert (made, *capfd.readouterr()) == ([], "", "")


class Socket:
    """A device that can be unplugged: SDL writes to a pipe, and loses it when that is closed."""

    def __init__(self, path):
        self.path, self._pipe = path, None

    def plug(self):
        self.path.parent.mkdir(exist_ok=True)
        if not self.path.exists():
            os.mkfifo(self.path)
        self._pipe = os.open(self.path, os.O_RDONLY | os.O_NONBLOCK)

    def unplug(self):
        self.path.unlink()
        self.path.parent.rmdir()
        os.close(self._pipe)

    def level(self, speaker, playlist):
        """Run frames until there is a steady sound, and return its last sample."""
        data = b""
        for _ in range(3000):
            speaker.take(playlist)
            with suppress(BlockingIOError):
                data += os.read(self._pipe, 2**20)
            samples = np.frombuffer(data[: len(data) // 8 * 8], np.float32)
            if np.count_nonzero(samples) > 8000:
                return samples[samples != 0][-1]
            time.sleep(0.01)
        raise AssertionError("nothing was heard")


@pytest.fixture
def socket(tmp_path, monkeypatch):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    socket = Socket(tmp_path / "card" / "out")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(socket.path))
    return socket


def test_streamed_music_waits_for_a_device_and_carries_on_after_losing_it(socket, caplog):
    rising = np.linspace(0.1, 0.9, 120 * 1000)[:, None]  # so its level tells where it has got to
    song = Sound.load("song", io.BytesIO(encoded(rising, 1000, "wav", "FLOAT")))
    Audio(playlist := Playlist(), Scene().time).loop(song, clock=Clock.RAW, fade=0)
    with closing(Speaker()) as speaker:
        play_until(speaker, lambda: caplog.messages)
        socket.plug()
        before = max(socket.level(speaker, playlist) for _ in range(8))
        socket.unplug()
        socket.plug()
        assert 0.1 < before < socket.level(speaker, playlist)
        socket.unplug()
    assert len(caplog.messages) == 1


def test_a_sound_played_once_before_all_is_ready_is_heard_and_so_after_a_crash(socket):
    Audio(once := Playlist(), Scene().time).play(Sound("a", [0.25] * 9000), clock=Clock.RAW)
    socket.plug()
    with closing(Speaker()) as speaker:
        speaker.take(once)
        assert socket.level(speaker, Playlist()) == pytest.approx(0.25)
        (first := speaker._mixer)._process.kill()
        play_until(speaker, lambda: not first.is_alive, volume=0)
        speaker.take(once)
        assert socket.level(speaker, Playlist()) == pytest.approx(0.25)
        socket.unplug()
