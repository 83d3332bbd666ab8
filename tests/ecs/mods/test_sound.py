import io
import struct
import tracemalloc
import wave
import zipfile

import numpy as np
import pytest

from ecs import Sound
from ecs.mods import Mod
from ecs.mods.disk import limits
from ecs.sound import spool
from tests.ecs.mods.toy import Item, only, world_of
from tests.ecs.sound.files import encoded, tone


def wav(samples=2205, rate=22050):
    """Mono at half of full scale."""
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.full(samples, 16384, np.int16).tobytes())
    return data.getvalue()


def test_a_file_is_named_by_its_stem_and_decoded_to_the_mixers_rate(mod, loaded):
    content = loaded(mod("a", '[item.bell]\nsound = "ding"', {"sounds/ding.WAV": wav()}))
    sound = world_of(content).catalog(Item)["item.bell"].sound
    assert (sound.name, sound.seconds) == ("ding", pytest.approx(0.1, abs=0.002))
    assert sound.samples[2000].tolist() == pytest.approx([0.5, 0.5], abs=0.01)


@pytest.mark.parametrize("suffix", ["wav", "ogg", "flac", "mp3"])
def test_each_format_is_read_from_a_zip(tmp_path, loaded, suffix):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mod.toml", 'id = "a"\nversion = "1"')
        archive.writestr(f"ding.{suffix}", encoded(tone(48000, 0.5), 48000, suffix))
    sound = world_of(loaded(tmp_path / "a.zip")).catalog(Sound)["ding"]
    assert np.allclose(sound.samples, tone(44100, 0.5), atol=0.05)


def test_a_wav_is_played_in_place_of_a_flac_of_the_same_name(mod, loaded):
    content = loaded(mod("a", files={"masters/ding.flac": b"never read", "ding.wav": wav()}))
    assert (content.problems, world_of(content).catalog(Sound)["ding"].seconds) == ([], 0.1)


def test_a_mod_keeps_no_long_music_in_memory(mod, loaded, monkeypatch):
    monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 2**16)
    folder = mod("a", files={"song.wav": wav(60 * 44100, 44100)})
    loaded(mod("b", files={"ding.wav": wav()}))  # imports all that is needed
    tracemalloc.start()
    content = loaded(folder)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert world_of(content).catalog(Sound)["song"].seconds == 60
    assert held < 2**20


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is no WAV, Ogg, FLAC or MP3 file"),
        (b"ID3 a song", "it is no WAV, Ogg, FLAC or MP3 file"),
        (b"OggS", "it is no WAV, Ogg, FLAC or MP3 file"),
        (wav()[:36], "cannot read sound 'ding'"),
        (wav(samples=0), "cannot read sound 'ding': it has no samples"),
        (wav()[:44], "it has no samples"),
        (wav()[:45], "it has no samples"),
    ],
    ids=["empty", "mp3", "stub", "cut short", "no samples", "header", "half"],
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
    content = loaded(mod("a", '[item.bell]\nsound = "ding"', {"ding.m4a": b"a song"}))
    cause = "no sound is named 'ding'; only .wav, .ogg, .flac and .mp3 files are read"
    assert only(content.problems).cause == cause


@pytest.mark.parametrize(
    ("data", "limit"), [(wav(601, rate=1), "1200 seconds"), (wav(), "4000 samples")], ids=["s", "n"]
)
def test_too_much_sound_is_refused_before_it_is_decoded(mod, loaded, monkeypatch, data, limit):
    monkeypatch.setattr(limits, "MOD_SOUND_SAMPLES", 4000)
    monkeypatch.setattr(Sound, "load", lambda *_: pytest.fail("it was decoded"))
    problem = only(loaded(mod("a", files={"one.wav": data, "two.wav": data})).problems)
    assert f"over the limit of {limit}" in problem.cause


def test_a_sound_made_by_code_is_not_made_at_load_and_a_later_file_replaces_it(mod, loaded):
    code = b"from ecs import Sound\ndef setup(mod):\n    mod.sound(Sound('ding', lambda: 1 / 0))"
    maker = mod("a", '[item.bell]\nsound = "ding"', {"mod.py": code})
    assert loaded(maker).problems == []
    content = loaded(maker, mod("b", files={"ding.wav": wav()}))
    assert world_of(content).catalog(Sound)["ding"].seconds == pytest.approx(0.1, abs=0.002)


def test_only_sounds_can_be_added():
    with pytest.raises(TypeError, match="expected a Sound, not ndarray"):
        Mod("a").sound(np.zeros(4))
