import subprocess
import sys

import numpy as np
import pytest

from ecs import App, Clock, Phase, Scene, Sound, system
from ecs.sound import RATE, Mixer, record, save_wav
from ecs.sound.audio import MOST_PLAYS
from ecs.sound.filters import CEILING
from ecs.sound.voices import Voice

RAW, SIM = Clock.RAW, Clock.SIM


def sine(hertz=440, seconds=1.0, level=0.5):
    return Sound(f"{hertz}", level * np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE))


def game(first=lambda audio: None, always=lambda audio: None):
    app, scene, waiting = App(), Scene(), [first]

    @system(clock=RAW, phase=Phase.RENDER)
    def ask(tick):
        if waiting:
            waiting.pop()(tick.audio)
        always(tick.audio)

    scene.add_system(ask)
    app.push(scene)
    return app


def hertz_of(samples):
    return np.abs(np.fft.rfft(samples[:, 0])).argmax() * RATE / len(samples)


def peak(samples):
    return float(np.abs(samples).max())


def test_a_sound_comes_out_as_it_went_in_and_then_ends():
    sound = sine(seconds=0.1)
    heard = record(game(lambda audio: audio.play(sound, clock=RAW)), 0.2)
    assert heard.shape == (8820, 2)
    assert np.allclose(heard[128 : 128 + 4410], sound.samples, atol=1e-6)
    assert not heard[128 + 4410 :].any()


def test_pitch_pan_and_the_volumes_multiply():
    def ask(audio):
        audio.group("effects", volume=0.5)
        audio.group("master", volume=0.5)
        audio.group("music", volume=0)
        audio.play(sine(), clock=RAW, volume=0.5, pan=-1, pitch=1.5)

    heard = record(game(ask), 0.5)
    assert hertz_of(heard) == 660
    assert peak(heard[:, 0]) == pytest.approx(0.5**4 * 2**0.5, rel=0.01)
    assert peak(heard[:, 1]) == 0


@pytest.mark.parametrize(
    ("clock", "scale", "hertz"), [(SIM, 0.75, 330), (SIM, 0.1, 220), (SIM, 8, 880), (RAW, 0.5, 440)]
)
def test_only_sim_sounds_follow_the_time_scale(clock, scale, hertz):
    app = game(lambda audio: audio.play(sine(), clock=clock))
    app.scenes[0].time.scale = scale
    assert hertz_of(record(app, 0.5)) == hertz


@pytest.mark.parametrize("stop", [lambda time: time.pause(), lambda time: time.freeze_for(9)])
@pytest.mark.parametrize(
    ("clock", "looped", "level"), [(SIM, 0, 0.5), (RAW, 1, 0.5), (SIM, 1, 0.0)]
)
def test_all_but_a_sim_loop_plays_on_while_time_stands_still(stop, clock, looped, level):
    sound, mixer = sine(), Mixer()
    if looped:
        app = game(always=lambda audio: audio.loop(sound, clock=clock, fade=0.05))
    else:
        app = game(lambda audio: audio.play(sound, clock=clock))
    assert peak(record(app, 0.2, mixer)) == pytest.approx(0.5, abs=0.01)
    stop(app.scenes[0].time)
    assert peak(record(app, 0.3, mixer)[-2000:]) == pytest.approx(level, abs=0.01)


def test_a_loop_fades_in_wraps_and_fades_out_without_a_click():
    sound, wanted, mixer = sine(100, 0.1), [True], Mixer()
    app = game(always=lambda audio: wanted and audio.loop(sound, clock=RAW, pitch=1.1, fade=0.1))
    playing = record(app, 0.5, mixer)
    wanted.clear()
    heard = np.concatenate([playing, record(app, 0.3, mixer)])
    assert peak(playing[-1000:]) == pytest.approx(0.5, abs=0.01)
    assert peak(np.diff(heard, axis=0)) < 0.5 * 2 * np.pi * 110 / RATE * 1.05
    assert not heard[-1000:].any()


def test_a_layer_that_comes_in_late_is_in_step():
    sound, mixer = sine(130, 0.1), Mixer()
    opposite = Sound("opposite", -np.tile(sound.samples, (3, 1)))
    layers = {sound: 1.0, opposite: 0.0}
    app = game(always=lambda audio: audio.loop(layers, clock=RAW, fade=0))
    assert peak(record(app, 0.25, mixer)) > 0.49
    layers[opposite] = 1.0
    assert peak(record(app, 0.25, mixer)[-4000:]) < 1e-5


@pytest.mark.parametrize(("hertz", "least", "most"), [(80, 0.95, 1), (5000, 0, 0.02)])
def test_muffling_takes_the_highs_and_leaves_the_lows(hertz, least, most):
    def ask(audio):
        audio.group("effects", muffle=1)
        audio.play(sine(hertz), clock=RAW)

    assert least <= peak(record(game(ask), 0.2)[2000:]) / 0.5 <= most


def test_a_voice_past_a_sounds_limit_replaces_the_oldest_without_a_click():
    sound, mixer = sine(50), Mixer()
    app = game(always=lambda audio: audio.play(sound, clock=RAW, voices=2, volume=0.3))
    assert peak(np.diff(record(app, 0.5, mixer), axis=0)) < 0.005
    assert mixer.playing == [sound, sound]


def test_a_full_mixer_drops_the_faintest():
    sounds, mixer = {sine(100): 0.2, sine(200): 0.9, sine(300): 0.5, sine(400): 0.1}, Mixer(2)
    app = game(lambda audio: [audio.play(s, clock=RAW, volume=v) for s, v in sounds.items()])
    record(app, 0.1, mixer)
    assert [sound.name for sound in mixer.playing] == ["200", "300"]


def test_a_flood_of_sounds_neither_clips_nor_makes_more_work(monkeypatch):
    sounds, mixer, mixed = [sine(100 + n, 0.2, level=1) for n in range(100)], Mixer(), []
    add_to = Voice.add_to
    monkeypatch.setattr(Voice, "add_to", lambda *args, **kw: mixed.append(add_to(*args, **kw)))
    app = game(always=lambda audio: [audio.play(s, clock=RAW, volume=9) for s in sounds * 10])
    heard = record(app, 0.2, mixer)
    assert CEILING * 0.9 < peak(heard) <= CEILING + 1e-6
    assert (len(app.playlist.plays), len(mixer.playing)) == (MOST_PLAYS, 32)
    assert len(mixed) <= 2 * 32 * 9


def test_the_limiter_turns_down_and_does_not_flatten():
    heard = record(game(lambda audio: audio.play(sine(), clock=RAW, volume=10)), 0.6)[-RATE // 2 :]
    power = np.abs(np.fft.rfft(heard[:, 0])) ** 2
    assert power[220] / power.sum() > 0.9999


@pytest.mark.parametrize(
    "bad",
    [
        {"volume": -1},
        {"pitch": 0},
        {"pan": np.nan},
        {"voices": 0},
        {"clock": "sim"},
        {"pan": "left"},
        {"voices": 1.5},
        {"group": None},
    ],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises((ValueError, TypeError), match=next(iter(bad))):
        game(lambda audio: audio.play(sine(), **{"clock": RAW} | bad)).frame(0)


@pytest.mark.parametrize("samples", [[], 0.5, [1, 2], np.zeros((4, 3)), [0.0, np.inf]])
def test_bad_samples_are_refused(samples):
    with pytest.raises(ValueError, match="sound 'x'"):
        Sound("x", samples)


def test_a_recipe_is_followed_once_and_only_when_needed():
    calls = []
    sound = Sound("x", lambda: calls.append(1) or np.zeros(441))
    game(lambda audio: audio.play(sound, clock=RAW)).frame(0)
    assert calls == []
    assert (sound.seconds, sound.seconds, calls) == (0.01, 0.01, [1])


def test_a_saved_file_loads_again(tmp_path):
    samples = np.hstack([sine(200, 0.1).samples, sine(300, 0.1).samples])
    save_wav(samples, tmp_path / "take.wav")
    assert np.allclose(Sound.load("take", tmp_path / "take.wav").samples, samples, atol=1e-4)


def test_mixing_loads_no_pygame(displayless_env):
    code = "import sys, ecs.sound; ecs.sound.Mixer().mix(9); assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], env=displayless_env, check=True)
