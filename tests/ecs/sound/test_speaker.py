"""The real path, with SDL's drivers that need no sound card."""

import time
from contextlib import closing

import numpy as np

from ecs import Clock, Scene, Sound
from ecs.sound import RATE, Audio, Playlist
from ecs.sound.speaker import Speaker

HUM = Sound("hum", lambda: 0.5 * np.sin(2 * np.pi * 100 * np.arange(RATE) / RATE))


def play_until(speaker, done, *prepared):
    audio = Audio(playlist := Playlist(), Scene().time)
    audio.loop(HUM, clock=Clock.RAW, fade=0)
    audio.prepare(*prepared)
    for _ in range(3000):
        speaker.take(playlist)
        if done():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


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
