import io
import os
import struct
import wave

import numpy as np
import pytest

from ecs import Sound
from ecs.mods import Mod
from tests.ecs.mods.toy import Item, only, world_of


def wav(samples=2205, rate=22050):
    """Mono at half of full scale."""
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.full(samples, 16384, np.int16).tobytes())
    return data.getvalue()


def ogg_headers(seconds):
    first = b"OggS" + bytes(24) + b"\x01vorbis" + struct.pack("<IBI", 0, 2, 44100)
    return first + b"OggS\0\4" + struct.pack("<q", seconds * 44100) + bytes(20)


def test_a_file_is_named_by_its_stem_and_decoded_to_the_mixers_rate(mod, loaded):
    before = dict(os.environ)
    content = loaded(mod("a", '[item.bell]\nsound = "ding"', {"sounds/ding.WAV": wav()}))
    sound = world_of(content).catalog(Item)["item.bell"].sound
    assert (sound.name, sound.seconds) == ("ding", pytest.approx(0.1, abs=0.002))
    assert sound.samples[2000].tolist() == pytest.approx([0.5, 0.5], abs=0.01)
    assert os.environ.get("SDL_AUDIODRIVER") == before.get("SDL_AUDIODRIVER")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is neither a WAV nor an Ogg Vorbis file"),
        (b"ID3 a song", "is neither a WAV nor an Ogg Vorbis file"),
        (b"OggS", "is neither a WAV nor an Ogg Vorbis file"),
        (wav()[:36], "cannot read sound 'ding'"),
        (wav(samples=0), "cannot read sound 'ding': it has no samples"),
        (wav()[:44], "it has no samples"),
        (wav()[:45], "it has no samples"),
        (wav(samples=1, rate=96000), "it has no samples"),
        (ogg_headers(1), "cannot read sound 'ding'"),
    ],
    ids=[
        "empty",
        "mp3",
        "stub",
        "cut short",
        "no samples",
        "header",
        "half",
        "instant",
        "no music",
    ],
)
def test_a_bad_file_is_one_error_that_names_it(mod, loaded, data, cause):
    problem = only(loaded(mod("a", '[item.bell]\nsound = "ding"', {"ding.ogg": data})).problems)
    assert (problem.file, cause in problem.cause) == ("ding.ogg", True)


def test_a_file_with_tags_ahead_of_its_samples_reads_like_a_clean_one():
    tagged = wav()[:36] + b"LIST\5\0\0\0data!\0" + wav()[36:]
    clean = Sound.load("a", io.BytesIO(wav()))
    assert np.array_equal(Sound.load("b", io.BytesIO(tagged)).samples, clean.samples)


def test_a_recorders_notes_ahead_of_the_format_may_say_anything(mod, loaded):
    notes = b"my fmt notes".ljust(602, b"\0")
    body = b"WAVEbext" + struct.pack("<I", len(notes)) + notes + wav()[12:]
    content = loaded(mod("a", files={"ding.wav": b"RIFF" + struct.pack("<I", len(body)) + body}))
    assert world_of(content).catalog(Sound)["ding"].seconds == pytest.approx(0.1, abs=0.002)


def test_a_sound_in_another_format_is_missed_with_the_reason(mod, loaded):
    content = loaded(mod("a", '[item.bell]\nsound = "ding"', {"ding.mp3": b"ID3 a song"}))
    cause = "no sound is named 'ding'; only .wav and .ogg files are read"
    assert only(content.problems).cause == cause


@pytest.mark.parametrize("data", [wav(rate=1), ogg_headers(1201)], ids=["wav", "ogg"])
def test_too_much_sound_is_refused_before_it_is_decoded(mod, loaded, data):
    problem = only(loaded(mod("a", files={"long.wav": data})).problems)
    assert "over the limit of 1200 seconds" in problem.cause


def test_a_sound_made_by_code_is_not_made_at_load_and_a_later_file_replaces_it(mod, loaded):
    code = b"from ecs import Sound\ndef setup(mod):\n    mod.sound(Sound('ding', lambda: 1 / 0))"
    maker = mod("a", '[item.bell]\nsound = "ding"', {"mod.py": code})
    assert loaded(maker).problems == []
    content = loaded(maker, mod("b", files={"ding.wav": wav()}))
    assert world_of(content).catalog(Sound)["ding"].seconds == pytest.approx(0.1, abs=0.002)


def test_only_sounds_can_be_added():
    with pytest.raises(TypeError, match="expected a Sound, not ndarray"):
        Mod("a").sound(np.zeros(4))
