import numpy as np
import pytest

from ecs.sound import RATE, synth


def spectrum(wave):
    """Amplitudes by whole hertz."""
    return np.abs(np.fft.rfft(wave, RATE)) * 2 / len(wave)


def pitch(wave):
    return spectrum(wave).argmax()


@pytest.mark.parametrize(("name", "hertz"), [("A4", 440), ("C#5", 554.37), ("Bb2", 116.54)])
def test_notes_are_in_equal_temperament(name, hertz):
    assert synth.note(name) == pytest.approx(hertz, abs=0.01)


@pytest.mark.parametrize("make", [synth.sine, synth.saw, synth.square, synth.supersaw, synth.bell])
def test_an_oscillator_has_its_length_and_pitch(make):
    wave = make(300, 0.5)
    assert (len(wave), pitch(wave)) == (RATE // 2, pytest.approx(300, abs=3))


def test_a_pair_of_frequencies_glides():
    wave = synth.sine((200, 800), 1)
    pitches = [pitch(wave[at : at + 1000]) for at in (0, RATE // 2 - 500, RATE - 1000)]
    assert pitches == pytest.approx([200, 400, 800], rel=0.04)


def test_a_high_saw_hardly_aliases():
    levels = spectrum(synth.saw(5000, 1))
    assert levels[RATE - 8 * 5000] < levels[5000] / 100  # a naive one has an eighth there


def test_a_band_pass_keeps_only_its_band():
    chord = synth.mix(*(synth.sine(hertz, 1) for hertz in (30, 1000, 20000)))
    levels = spectrum(synth.band_pass(chord, 300, 3000))
    assert levels[[30, 1000, 20000]] == pytest.approx([0, 1, 0], abs=0.03)


def test_noise_is_repeatable_and_in_its_band():
    wave = synth.noise(1, 2000, 4000)
    assert np.array_equal(wave, synth.noise(1, 2000, 4000))
    assert spectrum(wave)[2000:4000].mean() > 10 * spectrum(wave)[:500].mean()


@pytest.mark.parametrize(("envelope", "peak"), [(synth.decay, 0), (synth.swell, 0.5)])
def test_an_envelope_peaks_in_its_place_and_has_silent_ends(envelope, peak):
    wave = envelope(np.ones(RATE))
    assert (wave[0], wave[-1], wave.argmax() / RATE) == (0, 0, pytest.approx(peak, abs=0.01))


def test_an_echo_repeats_ever_more_softly():
    wave = synth.echo(np.ones(1), gap=0.1, feedback=0.5)
    assert wave[:: RATE // 10].tolist() == [1, 0.5, 0.25, 0.125]


def test_a_melody_plays_its_notes_in_turn():
    wave = synth.melody("A4 A5", 0.5, lambda hertz: synth.sine(hertz, 0.5))
    assert [pitch(half) for half in np.split(wave, 2)] == [440, 880]


@pytest.mark.parametrize(("volume", "rms"), [(0.01, 0.3), (50, 0.3), (0, 0)])
def test_normalize_sets_the_loudness(volume, rms):
    assert synth.normalize(volume * synth.sine(440, 1)).std() == pytest.approx(rms, abs=0.005)


def test_normalize_never_clips():
    assert np.abs(synth.normalize(synth.sine(440, 0.005))).max() == pytest.approx(0.95)


@pytest.mark.parametrize(
    "call",
    [
        lambda: synth.note("H4"),
        lambda: synth.saw(0, 1),
        lambda: synth.sine((440, -1), 1),
        lambda: synth.sine(440, 0),
        lambda: synth.noise(-1, 0, 100),
        lambda: synth.delay(-1, np.ones(1)),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(ValueError, match=r"must be finite|a note is written"):
        call()
