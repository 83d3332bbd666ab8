"""docs/modding/game-api.md is a promise, so it is held to the code."""

import inspect
import re

import pytest

import components
import systems
from components import Enemy, Health, Side, Weapon, WeaponDef
from components.enemy_shots import EnemyShot
from components.run_definition import Knobs, RunDefinition
from content.mod import STAGES
from ecs import App, Collider, Position, Prefab, Velocity
from hitstop.game import load_content, new_run
from tests.test_docs import ROOT, blocks

PAGE = ROOT / "docs/modding/game-api.md"
TEXT = PAGE.read_text("utf-8")
NAMES = dict(re.findall(r"^\| `([A-Z]\w+)` \|(.*?)\|", TEXT, re.MULTILINE))
CALLS = dict(re.findall(r"^\| `(\w+)\((.*?)\)` \|", TEXT, re.MULTILINE))


def test_the_page_lists_exactly_what_is_public():
    assert (sorted(NAMES), sorted(CALLS)) == (sorted(components.__all__), systems.__all__)


def test_each_name_has_its_fields_and_a_docstring_of_its_own():
    for name in NAMES.keys() - {"Potency"}:
        kind = getattr(components, name)
        assert not (kind.__doc__ or name + "(").startswith(name + "("), name  # a dataclass's own
        fields = {*inspect.get_annotations(kind), *dir(kind)}
        assert set(re.findall(r"`(\w+)`", NAMES[name])) <= fields, name


def test_each_function_has_its_arguments_and_a_docstring():
    for name, arguments in CALLS.items():
        function = getattr(systems, name)
        assert function.__doc__, name
        assert list(inspect.signature(function).parameters) == re.findall(r"\w+", arguments)


def test_the_stages_are_listed_in_order():
    section = TEXT.partition("## Stages")[2].partition("Animate")[0]
    table, _, rest = section.partition("The rest run")
    listed = re.findall(r"^\| `(\w+)`", table, re.MULTILINE) + re.findall(r"`(\w+)`", rest)
    assert tuple(listed) == STAGES


def test_no_two_systems_share_a_name(stillfire):
    names = new_run(stillfire, RunDefinition()).systems
    assert len(set(names)) == len(names)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    (folder / "mod.toml").write_text('id = "example"\nversion = "1"')
    (folder / "mod.py").write_text("".join(blocks(PAGE, "python")))
    (folder / "example.toml").write_text("".join(blocks(PAGE, "toml")))
    content = load_content([folder])
    assert content.problems == []
    return content


class Play:
    def __init__(self, content):
        definition = RunDefinition(weapons=(), knobs=Knobs(enemy_count=0, terrain=0))
        self.app, self.scene = App(), new_run(content, definition, picture=False)
        self.world = self.scene.world
        self.app.push(self.scene)

    def spawn(self, name, x, *parts):
        return self.world.catalog(Prefab)[name].spawn(self.world, Position(x, 0), *parts)

    def steps(self, count):
        for _ in range(count):
            self.app.frame(1 / 60)


def test_the_examples_hive_fires_at_the_ship_and_hatches_when_a_bomb_kills_it(example):
    play = Play(example)
    hive = play.spawn("enemy.hive", 300)
    play.steps(2)
    assert (play.world.gather(EnemyShot, Velocity)[Velocity].x < 0).tolist() == [True]
    play.spawn("pickup.bomb", 0)
    play.steps(3)
    assert (play.world.exists(hive), play.world.count(Enemy)) == (False, 2)


def test_the_examples_boomerang_hits_on_the_way_out_and_on_the_way_back(example):
    play = Play(example)
    dummy = play.world.spawn(Enemy(0), Position(90, 0), Collider(9, Side.ENEMY), Health(100))
    (ship,) = play.world.gather(components.Ship).entities
    play.world.spawn(Weapon(play.world.catalog(WeaponDef)["weapon.boomerang"]), parent=ship)
    play.steps(90)
    assert play.world.get(dummy, Health).hull == 60


def test_a_rock_stops_a_shot_that_a_mod_steers_into_it(example):
    play = Play(example)
    play.spawn("feature.cobble", 100)
    shot = play.spawn("bullet.boomerang", 140, Velocity())
    [boomerang] = [
        kind
        for kind in play.world.catalog(Prefab)["bullet.boomerang"].components
        if hasattr(kind, "pull")
    ]
    play.world.get(shot, type(boomerang)).pull = 80 * 60 * 60  # 80 units in its first step
    play.steps(1)
    assert not play.world.exists(shot)
