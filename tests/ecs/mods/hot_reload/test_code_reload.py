import pytest

from ecs import Position, Prefab
from ecs.mods import leave_out, run_only_if, smoke_test
from ecs.saves import SaveFormat
from tests.ecs.mods.hot_reload.test_watcher import Watched
from tests.ecs.mods.toy import scene_of
from tests.ecs.rig import Rig

PARTS = """
from dataclasses import dataclass
from ecs import Component

USUAL = 1.0

class Walker(Component):
    "It walks."
    pace: float = USUAL

@dataclass(slots=True)
class Ping:
    def weight(self):
        return weigh()

def weigh():
    return 1
"""
CODE = """
from ecs import Clock, Position, system
from .parts import Ping, Walker

@system(clock=Clock.SIM)
def walk(walker: Walker, at: Position) -> None:
    at.x = walker.pace * 10

@system(clock=Clock.SIM)
def hear(tick) -> None:
    tick.world.resource(list).extend(each.weight() for each in tick.read(Ping))

@system(clock=Clock.SIM, after=walk)
def climb(at: Position) -> None:
    at.y = 1

def begin(scene):
    scene.world.add_resource([])
    scene.add_system(climb)
    scene.send(Ping())

def setup(mod):
    mod.component(Walker)
    mod.system(walk, hear, stage="own")
    mod.on_scene(begin)
"""
FILES = {"mod.py": CODE, "parts.py": PARTS}
IMP = 'enemy.imp = { extend = "enemy.orb", walker = {} }'


@pytest.fixture
def play(mod, loaded):
    folder = mod("a", IMP, FILES)
    play = Watched(smoke_test(loaded(folder), try_out), folder)
    play.imp = play.spawn()
    play.wait()
    return play


def try_out(content):
    rig = Rig()
    content.install(rig.scene)
    rig.world.catalog(Prefab)["enemy.imp"].spawn(rig.world)
    rig.run(frames=2)


def place(play):
    at = play.world.get(play.imp, Position)
    return at.x, at.y


def test_edited_systems_run_on_the_same_world_and_read_no_event_twice(play, tmp_path):
    for pace in 20, 30:
        play.save(CODE.replace("* 10", f"* {pace}").replace("y = 1", f"y = {pace}"), "mod.py")
        play.wait()
        assert (place(play), play.text) == ((pace, pace), "")
    assert play.world.resource(list) == [1]
    saves, later = SaveFormat("toy"), scene_of(play.watcher.content)
    saves.write(play.scene, tmp_path / "slot.save")
    assert saves.read(tmp_path / "slot.save").load(later) == []


def test_a_kept_class_calls_the_edited_helper(play):
    ping = play.scene.core.schedule.entries["hear"].processor.function.__globals__["Ping"]
    play.save(PARTS.replace("return 1", "return 5").replace("It walks", "It strolls"), "parts.py")
    play.scene.send(ping())
    play.wait()
    assert play.world.resource(list) == [1, 5]


def test_systems_and_components_may_be_added_and_systems_taken_away(play):
    more = """
from ecs import Component
class Jumper(Component): ...
@system(clock=Clock.SIM)
def jump(_: Jumper, at: Position) -> None:
    at.x = -1
"""
    code = CODE.replace("walk, hear, stage", "walk, jump, stage").replace(
        "(Walker)", "(Walker, Jumper)"
    )
    play.save(code + more, "mod.py")
    play.save(IMP.replace("walker", "jumper = {}, walker"))
    play.wait()
    assert (place(play), "hear" in play.scene.systems) == ((-1, 1), False)


@pytest.mark.parametrize(
    "stop",
    [lambda scene: leave_out(scene, "own"), lambda scene: run_only_if(scene, "walk", callable)],
)
def test_what_the_scene_left_out_stays_out(play, stop):
    stop(play.scene)
    play.save(CODE.replace("* 10", "* 20"), "mod.py")
    play.wait()
    assert (place(play), play.text) == ((10, 1), "")


@pytest.mark.parametrize(
    ("file", "old", "new", "shown"),
    [
        ("mod.py", "at.y = 1", "at.y = (1", "mod.py: line 15: SyntaxError"),
        ("parts.py", "return 1", "return 5\n1 / 0", "parts.py: line 18: ZeroDivisionError"),
        ("mod.py", "pace * 10", "pase * 10", "pase"),
        (
            "parts.py",
            "= USUAL",
            "= USUAL\n    legs: int = 2",
            "Walker has changed, which needs a restart",
        ),
        ("parts.py", "USUAL = 1.0", "USUAL = 2.0", "Walker has changed, which needs a restart"),
        (
            "parts.py",
            "class Ping:",
            "class Pong: ...\nPing = Pong\nclass X:",
            "Ping has moved or gone",
        ),
        ("mod.py", "resource([])", "resource([0])", "on_scene has changed, which needs a restart"),
    ],
)
def test_an_edit_that_cannot_apply_says_why_and_the_old_code_runs_on(play, file, old, new, shown):
    ping = play.scene.core.schedule.entries["hear"].processor.function.__globals__["Ping"]
    play.save(FILES[file].replace(old, new), file)
    play.world.add(play.imp, Position())
    play.scene.send(ping())
    play.wait()
    assert shown in play.text
    assert (place(play), play.world.resource(list)) == ((10, 1), [1, 1])
    play.save(FILES[file], file)
    play.save(CODE.replace("* 10", "* 20"), "mod.py")
    play.wait()
    assert (place(play), play.text) == ((20, 1), "")


def test_a_mod_follows_the_code_of_one_that_it_requires(mod, loaded):
    follower = """
from ecs import Clock, system
from ..a.parts import weigh
def setup(mod):
    mod.system(system(clock=Clock.SIM)(lambda tick: tick.world.add_resource({weigh()})))
"""
    folder = mod("a", IMP, FILES)
    play = Watched(loaded(folder, mod("b", files={"mod.py": follower}, requires=["a"])), folder)
    play.save(PARTS.replace("return 1", "return 5"), "parts.py")
    play.wait()
    assert play.world.resource(set) == {5}


def test_a_fresh_load_of_the_first_code_does_not_get_the_edited(play, mod, loaded):
    play.save(CODE.replace("* 10", "* 20"), "mod.py")
    fresh = Watched(loaded(mod("a", IMP, FILES)), play.folder)
    fresh.imp = fresh.spawn()
    fresh.wait()
    assert place(fresh) == (10, 1)
