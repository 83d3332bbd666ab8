import io
import tracemalloc

import numpy as np
import pygame
import pytest
import soundfile

from ecs import Clock, Scene, Sound
from ecs.sound import RATE, Audio, Mixer, Playlist, spool
from ecs.sound import sound as sound_module
from tests.ecs.sound.files import encoded, tone


def load(data):
    return Sound.load("x", io.BytesIO(data))


def heard(ask, seconds):
    mixer, playlist = Mixer(), Playlist()
    ask(Audio(playlist, Scene().time))
    mixer.take(playlist)
    return mixer.mix(round(seconds * RATE))


@pytest.fixture
def streamed(monkeypatch):
    """Loads a file of any length as a stream."""

    def streamed(data):
        with monkeypatch.context() as patch:
            patch.setattr(sound_module, "STREAM_OVER", 0)
            return load(data)

    return streamed


@pytest.mark.parametrize("rate", [8000, 22050, 44100, 44101, 48000, 192000])
def test_a_tone_at_any_rate_is_the_same_tone(rate):
    samples = load(encoded(tone(rate, 1), rate, "wav", "FLOAT")).samples
    assert samples.shape == (RATE, 2)
    assert np.abs(samples - tone(RATE, 1))[200:-200].max() < 2e-4


@pytest.mark.parametrize(("hertz", "level"), [(17000, 0.5), (22500, 0), (40000, 0)])
def test_the_highs_stay_and_what_is_above_them_does_not_fold_down(hertz, level):
    samples = load(encoded(tone(96000, 0.2, hertz), 96000, "wav", "FLOAT")).samples
    assert np.abs(samples[200:-200]).max() == pytest.approx(level, abs=3e-4)


@pytest.mark.parametrize(
    "form", [("ogg", "VORBIS"), ("ogg", "OPUS"), ("flac", "PCM_24"), ("mp3", None)], ids=str
)
def test_a_packed_tone_at_48_khz_has_no_clicks(form):
    wave = load(encoded(tone(48000, 1), 48000, *form)).samples[:, 0]
    assert len(wave) == RATE
    # A pure tone's next sample follows from its last two.
    expected = 2 * np.cos(2 * np.pi * 1000 / RATE) * wave[1:-1] - wave[:-2]
    assert np.abs(wave[2:] - expected)[3000:-3000].max() < 0.005


@pytest.mark.parametrize("container", ["ogg", "mp3"])
def test_decoding_in_blocks_gives_what_one_read_does(container):
    data = encoded(np.random.default_rng(1).uniform(-0.3, 0.3, (RATE, 2)), RATE, container)
    assert np.allclose(load(data).samples, soundfile.read(io.BytesIO(data))[0], atol=1e-6)


@pytest.mark.parametrize("length", [1, 2, 31, 4096, 4097])
@pytest.mark.parametrize("rate", [11025, 96000])
def test_a_steady_level_stays_steady_to_both_ends(length, rate):
    samples = load(encoded(np.full((length, 1), 0.25), rate, "wav")).samples
    assert samples.shape == (max(1, round(length * RATE / rate)), 2)
    assert np.allclose(samples, 0.25, atol=1e-5)


@pytest.mark.parametrize(
    ("container", "channels", "sides"),
    [("wav", 6, "LRBBLR"), ("ogg", 6, "LBRLRB"), ("flac", 4, "LRLR"), ("wav", 9, "B" * 9)],
)
def test_each_surround_channel_is_heard_on_its_own_side(container, channels, sides):
    for channel, side in enumerate(sides):
        samples = np.zeros((4800, channels))
        samples[:, channel] = tone(48000, 0.1, 100)[:, 0]
        loud = load(encoded(samples, 48000, container)).samples.max(axis=0) > 0.04
        assert loud.tolist() == [side != "R", side != "L"]


def test_a_file_loads_while_pygames_mixer_is_open(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.init(22050)
    try:
        assert load(encoded(tone(48000, 0.1), 48000, "ogg")).seconds == 0.1
        assert pygame.mixer.get_init()[0] == 22050
    finally:
        pygame.mixer.quit()


@pytest.mark.parametrize("container", ["ogg", "flac", "mp3"])
def test_a_tag_at_the_end_is_harmless_and_a_hole_is_refused(container):
    data = encoded(np.random.default_rng(1).uniform(-0.3, 0.3, (2 * RATE, 2)), RATE, container)
    assert load(data + b"TAG".ljust(128)).seconds == 2
    half = len(data) // 2
    with pytest.raises(ValueError, match="sound 'x': it is damaged"):
        load(data[:half] + bytes(3000) + data[half + 3000 :])


@pytest.mark.parametrize(
    ("samples", "rate", "cause"),
    [
        (np.zeros((11000, 1)), 1, "limit of 3 hours"),
        (np.zeros((9, 1)), 10**9, "limit of 768000 samples a second"),
        (np.full((9, 1), np.nan), 48000, "not finite"),
    ],
)
def test_a_file_past_a_limit_is_refused(samples, rate, cause):
    with pytest.raises(ValueError, match=cause):
        load(encoded(samples, rate, "wav", "FLOAT"))


@pytest.mark.parametrize("container", ["wav", "ogg", "mp3"])
@pytest.mark.parametrize("pitch", [0.7, 16])
def test_a_stream_sounds_as_it_would_from_memory(streamed, container, pitch):
    data = encoded(tone(48000, 0.3, 313), 48000, container)

    def ask(sound):
        return lambda audio: [
            call(sound, clock=Clock.RAW, pitch=pitch) for call in (audio.play, audio.loop)
        ]

    assert np.allclose(heard(ask(streamed(data)), 1), heard(ask(load(data)), 1), atol=1e-6)


def test_a_resampled_stream_loops_with_no_seam(streamed):
    sound = streamed(encoded(np.roll(tone(48000, 0.1, 200), 50, axis=0), 48000, "flac"))
    looped = heard(lambda audio: audio.loop(sound, clock=Clock.RAW, fade=0), 0.5)[2000:, 0]
    assert np.abs(np.diff(looped, 2)).max() < 0.5 * (2 * np.pi * 200 / RATE) ** 2 * 1.5


def test_a_streamed_layer_that_comes_in_late_is_in_step(streamed):
    data = encoded(tone(48000, 0.2, 313), 48000, "flac")
    layers = {Sound("opposite", -load(data).samples): 1.0, (late := streamed(data)): 0.0}
    mixer, playlist = Mixer(), Playlist()
    for volume, loudness in (0, 0.5), (1, 0):
        Audio(playlist, Scene().time).loop(layers | {late: volume}, clock=Clock.RAW, fade=0)
        mixer.take(playlist)
        assert np.abs(mixer.mix(RATE // 3)[-4000:]).max() == pytest.approx(loudness, abs=1e-3)


def test_long_music_takes_little_memory_and_outlives_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 2**16)
    (file := tmp_path / "song.wav").write_bytes(encoded(tone(RATE, 30), RATE, "wav"))
    mixer, playlist = Mixer(), Playlist()
    audio = Audio(playlist, Scene().time)
    tracemalloc.start()
    audio.loop(song := Sound.load("song", file), clock=Clock.RAW, pitch=10)
    file.unlink()
    mixer.take(playlist)
    loudness = [mixer.mix(4410).std() for _ in range(40)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (song.seconds, peak < 2**20) == (30, True)
    assert loudness[10:] == pytest.approx([0.354] * 30, abs=0.01)
