import signal
import subprocess
import sys
import threading
import zlib
from dataclasses import dataclass, field, make_dataclass
from enum import IntEnum
from pathlib import Path
from uuid import UUID

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs import App, Clock, Component, Position, Scene, Timer, Tween
from ecs._util.stored_names import stored_name
from ecs.saves import SaveError, SaveFormat, limits
from ecs.saves import file as save_file
from ecs.snapshots import migrations
from tests.ecs.rig import add
from tests.ecs.saves.garden import SAVES, Diary, Plant, Rain, Species, Stage, Weed, garden, planted
from tests.ecs.snapshots.test_snapshots import VALUES, Box, colony, digest_at

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.save"


def run(scene, steps):
    app = App()
    app.push(scene)
    for _ in range(steps):
        app.frame(1 / 60)
    return scene


def through(file, scene, target=None, writer=SAVES, reader=SAVES):
    target = target or garden()
    writer.write(scene, file)
    reader.read(file).load(target)
    return target


def test_a_child_that_is_older_than_its_parent_loads(file):
    scene = Scene()
    sword, knight = scene.world.spawn(), scene.world.spawn()
    scene.world.set_parent(sword, knight)
    assert through(file, scene, Scene()).world.children(knight) == [sword]


def test_parents_in_a_cycle_are_refused(file):
    scene = Scene()
    sword, knight = scene.world.spawn(), scene.world.spawn()
    scene.world.core.hierarchy.replace({sword: knight, knight: sword})
    with pytest.raises(SaveError, match="make no sense"):
        through(file, scene, Scene())


def test_a_loaded_scene_goes_on_as_the_saved_one_does(file):
    rig, other = colony(), colony()
    digest_at(rig, 20)
    through(file, rig.scene, other.scene)
    assert digest_at(other, 50) == digest_at(rig, 50)


def test_there_is_a_fixture_of_each_format_version():
    names = {f"format-{version + 1}.save" for version in range(save_file.FORMAT)}
    assert {each.name for each in FIXTURES.iterdir()} == names


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.save")), ids=lambda path: path.stem)
def test_a_save_of_each_format_version_loads_and_goes_on(fixture):
    """Each is `planted()` after 3 steps."""
    scene, save = garden(["rose", "moss", "fern"]), SAVES.read(fixture)
    assert (save.about, save.load(scene)) == ({"gardener": "Zoë"}, [])
    world = run(scene, 1).world
    ((bed, (position,)),) = world.each(Position)
    (rose,) = world.children(bed)
    assert (position, scene.time.scale_for(rose)) == (Position(3, 4), 0.5)
    assert world.get(rose, Plant) == Plant(Species("rose"), 5.5, Stage.BLOOM, bed, True)
    assert [plant for _, (plant, _) in world.each(Plant, Weed)] == [Plant(Species("fern"), 4)]
    diary = world.resource(Diary)
    assert (list(diary.notes), diary.rainfall.tolist()) == ([1, 2, 3], [1, 2])
    assert (scene.time.steps, diary.watering.elapsed) == (4, pytest.approx(4 / 60))
    assert scene.random("pests").random() == planted().random("pests").random()


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_plain_data_comes_back_equal(file, value):
    scene = garden()
    entity = scene.world.spawn(Box(value))
    back = through(file, scene).world.get(entity, Box).value
    assert (back, type(back)) == (value, type(value))


def test_sharing_and_cycles_are_kept(file):
    scene, shared = garden(), []
    shared.append(shared)
    a, b = scene.world.spawn(Box(shared)), scene.world.spawn(Box(shared))
    world = through(file, scene).world
    assert world.get(a, Box).value is world.get(b, Box).value is world.get(a, Box).value[0]


def test_untimed_effects_are_saved_and_raw_timed_ones_are_not(file):
    scene = garden()
    screen = scene.world.spawn(Position())
    scene.time.freeze(screen, label="reward")
    scene.time.freeze_for(9, label="hit-stop")
    loaded = run(through(file, scene), 2)
    assert (loaded.time.active_labels, loaded.time.steps) == (["reward"], 0)
    loaded.world.despawn(screen)
    assert not loaded.time.is_frozen


def test_a_resource_is_as_it_was_saved_unless_the_game_has_gained_it_since(file):
    scene, later = run(garden(), 1), garden()
    scene.world.remove_resource(Diary)
    later.world.add_resource(Box("new"))
    run(later, 1).world.add_resource(Timer(1, clock=Clock.SIM))
    world = through(file, scene, later).world
    assert [world.try_resource(kind) for kind in (Diary, Box, Timer)] == [None, Box("new"), None]


# Changes to the game


def column_class(name, **defaults):
    hints = {field: type(default) for field, default in defaults.items()}
    return type(Component)(name, (Component,), {"__annotations__": hints, **defaults})


def object_class(name, **defaults):
    fields = [(name, object, field(default=default)) for name, default in defaults.items()]
    return make_dataclass(name, fields)


def changed(file, old, new, *renames):
    """Save `old` in one version of the game, and read it as a `new` in a later one."""
    scene = garden()
    entity = scene.world.spawn(old)
    writer = SaveFormat("garden", types=[type(old)])
    reader = SaveFormat("garden", types=[new], migrations=renames)
    return through(file, scene, None, writer, reader).world.try_get(entity, new)


@pytest.mark.parametrize("made", [column_class, object_class])
class TestChanges:
    def test_a_field_added_later_takes_its_default(self, file, made):
        old, new = made("Pot", size=1), made("Pot", cracks=7, size=1)
        assert changed(file, old(size=3), new) == new(cracks=7, size=3)

    def test_renames_are_applied_in_order_from_the_version_of_the_save(self, file, made):
        old, new = made("Pot", size=1, hue=1), made("Tub", litres=1, size=9)
        pot = stored_name(old)
        first = {f"{pot}.size": "volume", f"{pot}.hue": None}
        second = {pot: stored_name(new), f"{pot}.volume": "litres"}
        assert changed(file, old(size=3), new, first, second) == new(litres=3, size=9)

    def test_a_field_that_is_gone_with_no_migration_is_named(self, file, made):
        with pytest.raises(SaveError, match="Pot has no field 'size' any more"):
            changed(file, made("Pot", size=1)(), made("Pot", litres=1))

    def test_members_go_by_name(self, file, made):
        before, after = IntEnum("Clay", "RED GREY"), IntEnum("Clay", "WHITE RED ASH")
        scene, old, new = garden(), made("Pot", clay=before.RED), made("Pot", clay=after.RED)
        red, grey = scene.world.spawn(old()), scene.world.spawn(old(before.GREY))
        renames = {f"{stored_name(before)}.GREY": "ASH"}
        writer = SaveFormat("garden", types=[old, before])
        reader = SaveFormat("garden", types=[new, after], migrations=[renames])
        world = through(file, scene, None, writer, reader).world
        assert [world.get(each, new).clay for each in (red, grey)] == [after.RED, after.ASH]


def test_a_migration_that_a_save_has_had_is_not_applied_again(file):
    saves = SaveFormat("garden", migrations=[{"rose": "fern", "fern": "rose"}])
    swapped = through(file, planted(), None, SAVES, saves)
    again = through(file, swapped, None, saves, saves)
    assert [plant.species.name for _, (plant, _) in again.world.each(Plant, Weed)] == ["rose"]


def test_a_name_that_is_held_as_text_follows_its_rename_and_other_text_stays(file):
    def notes(name):
        return {name: [name, "rose", "my seed.old"]}

    scene, later = garden(), garden()
    entity = scene.world.spawn(Box(notes("seed.old")))
    SAVES.write(scene, file, about=notes("seed.old"))
    save = SaveFormat("garden", migrations=[{"seed.old": "seed.new", "rose": "fern"}]).read(file)
    save.load(later)
    assert later.world.get(entity, Box).value == save.about == notes("seed.new")


def test_a_system_that_is_renamed_reads_no_event_twice(file):
    scene, later, heard = garden(), garden(), []

    def soak(tick):
        tick.read(Rain)

    def drink(tick):
        heard.extend(tick.read(Rain))

    add(scene, soak)
    add(later, drink)
    saves = SaveFormat("garden", migrations=[{"soak": "drink"}])
    run(through(file, run(scene, 3), later, SAVES, saves), 1)
    assert heard == [Rain(4)]


def test_a_save_says_which_version_of_the_game_wrote_it(file):
    saves = [SaveFormat("garden", migrations=[{}] * count) for count in range(3)]
    saves[1].write(garden(), file)
    assert [each.read(file).version for each in saves[1:]] == [2, 2]


@pytest.mark.parametrize("give", ["spawn", "add_resource", "send"])
def test_a_class_that_is_gone_from_the_game_is_an_error_until_it_is_dropped(file, give):
    pot = make_dataclass("Pot", [])
    pot.__module__ = "ecs"
    scene = garden()
    getattr(scene if give == "send" else scene.world, give)(pot())
    SaveFormat("garden", types=[pot]).write(scene, file)
    with pytest.raises(SaveError, match=r"needs ecs\.Pot, which is not loaded"):
        SAVES.read(file).load(garden())
    assert SaveFormat("garden", migrations=[{"ecs.Pot": None}]).read(file).load(garden()) == []


def test_a_class_that_the_engine_moves_is_followed_in_any_game(file, monkeypatch):
    old = column_class("Place", x=0.0, y=0.0)
    scene = garden()
    entity = scene.world.spawn(old(3, 4))
    SaveFormat("garden", types=[old]).write(scene, file)
    with monkeypatch.context() as later:
        later.setattr(migrations, "ENGINE_MIGRATIONS", [{stored_name(old): stored_name(Position)}])
        assert SAVES.read(file).load(scene) == []
        SAVES.write(scene, file)
    assert scene.world.get(entity, Position) == Position(3, 4)
    with pytest.raises(SaveError, match="from a newer version of the game"):
        SAVES.read(file)


def test_a_column_may_widen_but_not_lose_its_fractions(file):
    whole, fraction = column_class("Pot", size=1), column_class("Pot", size=1.0)
    assert changed(file, whole(3), fraction) == fraction(3.0)
    with pytest.raises(SaveError, match=r"Pot\.size is a column of int64"):
        changed(file, fraction(3.5), whole)


# What is refused


def test_what_cannot_be_saved_is_named_and_the_last_save_stands(file):
    @dataclass
    class Local:
        pass

    SAVES.write(garden(), file)
    before = file.read_bytes()
    causes = {"Box.value: a lock": Box(threading.Lock()), "Local would not be found": Local()}
    causes["uuid.UUID would not be found"] = Box(UUID(int=1))
    for cause, component in causes.items():
        scene = garden()
        scene.world.spawn(component)
        with pytest.raises(SaveError, match=cause):
            SAVES.write(scene, file)
    assert file.read_bytes() == before


def test_what_would_not_be_read_back_is_not_written(file):
    with pytest.raises(SaveError, match=r"cannot be written: .*about"):
        SAVES.write(garden(), file, about={1: "gold"})
    scene = garden()
    scene.world.spawn(Box(np.zeros(1, [(f"field_number_{n}", "f4") for n in range(500)])))
    with pytest.raises(SaveError, match="more fields than numpy would read back"):
        SAVES.write(scene, file)


def test_a_long_text_that_is_shared_is_stored_once(file):
    scene, text = garden(), "x" * 100_000
    boxes = [scene.world.spawn(Box(text)) for _ in range(700)]
    loaded = through(file, scene)
    assert loaded.world.get(boxes[0], Box).value is loaded.world.get(boxes[-1], Box).value
    assert loaded.world.digest() == scene.world.digest()


def test_a_function_from_outside_the_game_is_not_handed_out(file):
    scene, target = garden(), garden()
    scene.world.resource(Diary).sun = Tween(0, 1, 1, clock=Clock.SIM, ease=zlib.crc32)
    with pytest.raises(SaveError, match=r"needs zlib\.crc32, which is not loaded"):
        through(file, scene, target, SaveFormat("garden", types=[zlib.crc32]))


def newer_format(data):
    return data[:13] + (save_file.FORMAT + 1).to_bytes(2) + b"anything"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is cut short"),
        (lambda data: data[:7], "is cut short"),
        (lambda data: data[: len(data) // 2], "is cut short"),
        (lambda data: data[:-1], "is cut short"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "is damaged"),
        (lambda data: data[:15] + zlib.compress(b"\x01"), "is damaged"),
        (lambda data: b"\x89PNG" + data, "is not a save"),
        (newer_format, "is from a newer version"),
    ],
)
def test_a_bad_file_is_named_with_its_fault_and_left_as_it_is(file, spoil, cause):
    SAVES.write(planted(), file)
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    with pytest.raises(SaveError, match=f"a.save {cause}"):
        SAVES.read(file)
    assert file.read_bytes() == spoilt


def test_a_save_makes_its_folders(tmp_path):
    SAVES.write(Scene(), tmp_path / "new" / "slots" / "a.save", about={"level": 2})
    assert SAVES.read(tmp_path / "new" / "slots" / "a.save").about == {"level": 2}


def test_other_games_newer_games_and_missing_files_are_told_apart(file):
    with pytest.raises(SaveError, match="cannot be read: No such file"):
        SAVES.read(file)
    SaveFormat("farm").write(Scene(), file)
    with pytest.raises(SaveError, match="cannot be written"):
        SAVES.write(Scene(), file / "b.save")
    with pytest.raises(SaveError, match="is a save of 'farm', not of 'garden'"):
        SAVES.read(file)
    SaveFormat("garden", migrations=[{}]).write(Scene(), file)
    with pytest.raises(SaveError, match="from a newer version"):
        SAVES.read(file)


def test_the_size_limit_holds_both_ways(file, monkeypatch):
    scene = garden()
    scene.world.spawn(Box(np.zeros(2**17)))
    SAVES.write(scene, file)
    monkeypatch.setattr(limits, "SIZE_LIMIT", 2**20)
    for attempt in lambda: SAVES.read(file), lambda: SAVES.write(scene, file):
        with pytest.raises(SaveError, match="more than the 1 MiB"):
            attempt()


@settings(max_examples=60)
@given(place=st.integers(0, 10**6), byte=st.integers(0, 255))
def test_a_save_that_is_wrong_inside_loads_whole_or_not_at_all(tmp_path_factory, place, byte):
    data, file = (FIXTURES / "format-1.save").read_bytes(), tmp_path_factory.getbasetemp() / "x"
    body = bytearray(zlib.decompress(data[15:]))
    body[place % len(body)] = byte
    file.write_bytes(data[:15] + zlib.compress(body))
    scene = planted()
    before = scene.world.digest()
    try:
        SAVES.read(file).load(scene)
    except SaveError:
        assert scene.world.digest() == before
    else:
        assert scene.world.digest() != before


KILLED = """
import os, signal, sys
from tests.ecs.rig import add
from tests.ecs.saves.garden import SAVES, garden

def die_at(function):
    def profile(frame, event, called):
        if event == "c_call" and called.__name__ == function:
            os.kill(os.getpid(), signal.SIGKILL)
    sys.setprofile(profile)

scene = garden()
die_at(sys.argv[2])
SAVES.write(scene, sys.argv[1])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("call", ["flush", "replace"])
def test_a_process_that_is_killed_during_a_save_leaves_the_last_whole(file, displayless_env, call):
    scene, loaded = planted(), garden()
    SAVES.write(scene, file)
    killed = subprocess.run([sys.executable, "-c", KILLED, file, call], env=displayless_env)
    assert killed.returncode == -signal.SIGKILL
    assert len(list(file.parent.iterdir())) == 2, "the new save had been begun"
    SAVES.read(file).load(loaded)
    assert loaded.world.digest() == scene.world.digest()
