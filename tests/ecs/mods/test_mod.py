import pytest

from ecs import Image
from tests.ecs.mods.toy import only, scene_of, world_of

IMPORTS = """
import numpy as np
from msgspec import Struct
from ecs import Clock, Component, Image, system
from tests.ecs.mods.toy import Item, Rules

def named(name):
    def run(tick): ...
    run.__name__ = run.__qualname__ = name
    return system(clock=Clock.SIM)(run)

def setup(mod):
"""


@pytest.fixture
def coded(mod):
    def write(mod_id, *lines):
        return mod(mod_id, files={"mod.py": IMPORTS + "".join(f"    {x}\n" for x in lines)})

    return write


def test_a_system_runs_after_the_last_of_its_stage(coded, loaded):
    first = coded("a", "mod.system(named('aim'), stage='think')", "mod.system(named('fly'))")
    second = coded("b", "mod.system(named('last'))", "mod.system(named('dodge'), stage='think')")
    assert scene_of(loaded(first, second)).systems == ["aim", "dodge", "fly", "last"]


def test_a_misspelt_stage_is_a_warning(coded, loaded):
    first = coded("a", "mod.system(named('aim'), stage='behaviour')")
    content = loaded(first, coded("b", "mod.system(named('dodge'), stage='behavior')"))
    assert "did you mean 'behaviour'?" in only(content.problems).cause
    assert content.errors == []


def test_on_scene_sees_everything_installed(coded, loaded):
    line = "mod.on_scene(lambda scene: scene.world.resource(Rules).waves[0].spawn(scene.world))"
    assert len(world_of(loaded(coded("a", line)))) == 1


def test_a_fault_in_on_scene_names_its_mod(coded, loaded):
    with pytest.raises(ZeroDivisionError, match="in on_scene of mod 'a'"):
        scene_of(loaded(coded("a", "mod.on_scene(lambda scene: 1 / 0)")))


def test_art_can_be_made_by_code(coded, loaded):
    content = loaded(coded("a", "mod.image(Image('bar', np.zeros((1, 5, 4), np.uint8)))"))
    assert world_of(content).catalog(Image)["bar"].pixels.shape == (1, 5, 4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mod.component(int)", "expected a Component subclass or a dataclass"),
        ("mod.action(Item)", "expected a subclass of Action"),
        ("mod.definitions('law', Rules)", "needs a field `name: str`"),
        ("mod.settings('law', dict)", "expected a msgspec Struct"),
        ("mod.settings('law', Rules)", "Rules is already [rules]"),
        ("mod.prefabs('enemy')", "mod 'toy' already has a kind of this name"),
        ("mod.prefabs('patch')", "is taken"),
        ("mod.prefabs('a.b')", "one word with no dot"),
        ("mod.image('dot.png')", "expected an Image"),
        ("mod.system(named('aim'), after='nothing')", "nothing"),
    ],
)
def test_a_wrong_call_skips_the_mod_and_says_why(coded, loaded, line, cause):
    problem = only(loaded(coded("a", line)).errors)
    assert (problem.mod, problem.file) == ("a", "mod.py")
    assert cause in problem.cause
