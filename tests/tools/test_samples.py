from hitstop.profile import Profile
from hitstop.replays import load_replay, playback
from hitstop.saved_run import SavedRun
from tools import samples


def test_the_samples_are_written_and_open(tmp_path, monkeypatch, stillfire):
    monkeypatch.setattr(samples, "load", lambda base: stillfire)
    monkeypatch.setattr(samples, "win", lambda content, home: None)  # which takes seconds
    monkeypatch.setattr(samples, "SAVED_SECONDS", 0.2)
    samples.write_samples(tmp_path)
    kept = samples.SAMPLES / samples.release()
    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in kept.iterdir()}
    assert [run.results.outcome for run in Profile(tmp_path).history] == ["abandoned"]
    assert SavedRun.read(tmp_path / "run.save").about.definition.seed == samples.SAVED.seed
    assert playback(load_replay(tmp_path / "run.replay"), stillfire).verify() is None
