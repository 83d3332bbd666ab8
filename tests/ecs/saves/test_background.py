import threading

import pytest

from ecs import Position
from ecs.saves import SaveError
from ecs.saves import file as save_file
from tests.ecs.saves.garden import SAVES, garden
from tests.ecs.snapshots.test_snapshots import Box


def test_the_state_is_that_of_the_call_and_writes_land_in_order(tmp_path, monkeypatch):
    disk, write = threading.Event(), save_file.write_atomically

    def slow_write(file, data):
        disk.wait(10)
        write(file, data)

    monkeypatch.setattr(save_file, "write_atomically", slow_write)
    scene, later, about = garden(), garden(), {"laps": [0]}
    runner, futures = scene.world.spawn(Position()), []
    for _ in range(5):
        futures.append(SAVES.write_in_background(scene, tmp_path / "a.save", about))
        scene.world.get(runner, Position).x += 1
        about["laps"][0] += 1
    assert not any(future.done() for future in futures)
    disk.set()
    save = SAVES.read(tmp_path / "a.save")
    save.load(later)
    assert (later.world.get(runner, Position).x, save.about) == (4, {"laps": [4]})


def test_the_future_holds_what_went_wrong(tmp_path):
    scene = garden()
    (tmp_path / "a file").touch()
    with pytest.raises(SaveError, match="cannot be written"):
        SAVES.write_in_background(scene, tmp_path / "a file" / "a.save").result()
    scene.world.spawn(Box(threading.Lock()))
    assert "a lock" in str(SAVES.write_in_background(scene, tmp_path / "a.save").exception())
