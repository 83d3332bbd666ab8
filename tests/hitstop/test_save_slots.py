import pytest

from ecs.saves import SaveError
from hitstop.save_slots import SaveSlot, free_slot


def test_a_released_slot_leaves_no_lock_file(tmp_path):
    (tmp_path / "run.save").touch()
    (tmp_path / ".run.save.lock").touch()  # as a killed game leaves it
    free_slot(tmp_path).release()
    assert [file.name for file in tmp_path.iterdir()] == ["run.save"]


def test_releasing_twice_spares_the_lock_of_the_next_game(tmp_path):
    file = tmp_path / "run.save"
    (first := SaveSlot(file)).release()
    second = SaveSlot(file)
    first.release()
    with pytest.raises(SaveError, match="another window"):
        SaveSlot(file)
    second.release()


def test_a_game_that_opened_the_lock_file_just_before_its_removal_locks_a_new_one(
    tmp_path, monkeypatch
):
    fcntl = pytest.importorskip("fcntl")
    file, flock = tmp_path / "run.save", fcntl.flock
    first = SaveSlot(file)

    def release_then_lock(*arguments):
        monkeypatch.undo()
        first.release()
        flock(*arguments)

    monkeypatch.setattr(fcntl, "flock", release_then_lock)
    second = SaveSlot(file)
    with pytest.raises(SaveError, match="another window"):
        SaveSlot(file)
    second.release()
