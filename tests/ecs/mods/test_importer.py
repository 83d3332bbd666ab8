import pytest

from ecs import Prefab
from tests.ecs.mods.toy import ids, only, values, world_of

SETUP = "from . import components\ndef setup(mod):\n    mod.component(components.Burn)\n"


def burn(field):
    component = f"from ecs import Component\nclass Burn(Component):\n    {field}: float\n"
    return {"components.py": component, "mod.py": SETUP}


@pytest.fixture
def fire_and_acid(mod):
    return (
        mod("fire", "[patch.enemy.orb]\nset.burn = { heat = 1 }", burn("heat")),
        mod("acid", "[patch.enemy.orb]\nset.burn = { bite = 2 }", burn("bite")),
    )


def test_two_mods_may_share_the_names_of_a_module_and_a_component(loaded, fire_and_acid):
    content = loaded(*fire_and_acid)
    world = world_of(content)
    orb = world.catalog(Prefab)["enemy.orb"]
    acid, fire = (type(each) for each in orb.components if type(each).__name__ == "Burn")
    orb.spawn_batch(world, 3)
    (batch,) = world.batches(acid, fire)
    assert (batch[acid].bite.tolist(), batch[fire].heat.tolist()) == ([2] * 3, [1] * 3)
    assert content.problems == []


def test_a_shared_name_means_that_of_a_dependency(mod, loaded, fire_and_acid):
    user = mod("user", "[patch.enemy.orb]\nadd.burn.heat = 4", requires=["fire"])
    assert values(loaded(*fire_and_acid, user), "enemy.orb")["fire:burn.heat"] == 5


def test_an_ambiguous_name_is_refused_until_it_names_its_mod(mod, loaded, fire_and_acid):
    vague = mod("user", "[patch.enemy.orb]\nadd.burn.heat = 4")
    assert 'write "acid:burn" or "fire:burn"' in only(loaded(*fire_and_acid, vague).errors).cause
    exact = mod("user", '[patch.enemy.orb]\nadd."fire:burn".heat = 4')
    assert values(loaded(*fire_and_acid, exact), "enemy.orb")["fire:burn.heat"] == 5


def test_a_mod_imports_from_one_that_it_requires(mod, loaded):
    code = "from ..wild_fire.lib.heat import HEAT\ndef setup(mod):\n    assert HEAT == 7"
    library = mod("wild-fire", files={"lib/heat.py": "HEAT = 7"})
    content = loaded(library, mod("a", files={"mod.py": code}, requires=["wild-fire"]))
    assert (ids(content.mods), content.problems) == (["toy", "wild-fire", "a"], [])


def test_a_mod_with_no_mod_py_runs_no_code(mod, loaded, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    files = dict.fromkeys(["__init__.py", "setup.py", "components.py", "sub/mod.py"], code)
    assert ids(loaded(mod("a", files=files)).mods) == ["toy", "a"]
    assert not (tmp_path / "ran").exists()


def test_a_mod_whose_dependency_is_missing_runs_no_code(mod, loaded):
    content = loaded(mod("a", files={"mod.py": "1 / 0"}, requires=["absent"]))
    assert only(content.errors).key == "requires"


def test_loading_writes_nothing_into_a_mod(mod, loaded):
    folder = mod("a", files=burn("heat"))
    before = sorted(folder.rglob("*"))
    assert (loaded(folder).problems, sorted(folder.rglob("*"))) == ([], before)


def test_edited_python_is_used_by_the_next_load(mod, loaded):
    loaded(mod("a", files=burn("heat")))
    content = loaded(mod("a", "[patch.enemy.orb]\nset.burn.glow = 1", burn("glow")))
    assert values(content, "enemy.orb")["burn.glow"] == 1


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({"mod.py": "x = 1"}, "mod.py: must define setup(mod)"),
        ({"mod.py": "\ndef setup(mod:\n"}, "mod.py: line 2: SyntaxError"),
        ({"mod.py": "def setup(mod):\n    1 / 0"}, "mod.py: line 2: ZeroDivisionError"),
        ({"mod.py": "raise SystemExit(3)"}, "mod.py: line 1: SystemExit"),
        ({"mod.py": "from . import b", "b.py": "\n\nnope"}, "b.py: line 3: NameError"),
        ({"mod.py": b"\xff\xfe"}, "mod.py: line 1: SyntaxError"),
    ],
)
def test_a_fault_in_python_names_its_file_and_line(mod, loaded, files, start):
    assert str(only(loaded(mod("a", files=files)).errors)).startswith(f"error: a: {start}")


def test_an_absolute_import_of_its_own_module_gets_the_right_form(mod, loaded):
    content = loaded(mod("a", files={"mod.py": "import my_burns", "my_burns.py": ""}))
    assert "`from . import my_burns`" in only(content.errors).cause
