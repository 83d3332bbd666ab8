import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from components.combat import Health, Invulnerable, Shield
from components.enemies import Enemy
from components.run import Run
from components.run_definition import Knobs, RunDefinition
from components.ship import Ship
from components.weapons import Weapon
from ecs import App, Image, Position, Prefab, Sprite
from hitstop import cli
from hitstop.game import load_content, new_run

MODS = Path(__file__).parents[2] / "examples" / "mods"


def start(name, weapons=None, **options):
    content = load_content([MODS / name])
    assert content.problems == []
    app, scene = (
        App(),
        new_run(content, RunDefinition(seed=1, weapons=weapons, knobs=Knobs(terrain=0)), **options),
    )
    app.push(scene)
    return app, scene


def frames(app, count):
    for _ in range(count):
        app.frame(1 / 60)


def test_all_three_play_together_from_folders_and_from_zips(tmp_path, monkeypatch):
    def simulate(*options):
        arguments = ["simulate", "--seed", "1", "--steps", "420", "--god", "--json", *options]
        result = CliRunner().invoke(cli.app, arguments)
        assert result.stderr == ""
        return json.loads(result.stdout)

    unmodded = simulate()
    from_folders = simulate(*(f"--mod={folder}" for folder in MODS.iterdir()))
    for folder in MODS.iterdir():
        shutil.make_archive(tmp_path / "mods" / folder.name, "zip", MODS, folder.name)
    monkeypatch.setenv("HITSTOP_HOME", str(tmp_path))
    assert simulate() == from_folders != unmodded


def test_darters_adds_an_enemy_and_rebalances_the_rest():
    app, scene = start("darters", picture=False)
    orb = scene.world.catalog(Prefab)["enemy.orb"]
    assert (orb.try_get(Health).hull, orb.try_get(Enemy).xp) == (28.5, 10)
    frames(app, 600)
    assert len(scene.world.gather(Weapon)) == 2
    kinds = scene.world.gather(Enemy)[Enemy].kind
    assert scene.world.catalog(Prefab).index(scene.world.catalog(Prefab)["enemy.darter"]) in kinds


def test_the_sawblade_flies_with_its_own_picture_and_cuts_through_a_row():
    app, scene = start("sawblade", weapons=("weapon.sawblade",))
    world = scene.world
    row = Position.columns(x=[100, 140, 180])
    world.catalog(Prefab)["enemy.orb"].spawn_batch(world, 3, row, Health(10))
    frames(app, 60)
    assert world.resource(Run).kills == 3
    picture = world.catalog(Image)["sawblade"]
    assert picture.pixels.shape == (80, 80, 4)
    assert any(sprite.image is picture for _, (sprite,) in world.each(Sprite))


class TestLeech:
    @pytest.fixture(autouse=True)
    def _one_leech_on_an_unarmed_ship(self):
        self.app, scene = start("leech", weapons=(), picture=False)
        world, self.time = scene.world, scene.time
        ((ship, (_, self.shield)),) = world.each(Ship, Shield)
        world.remove(ship, Invulnerable)
        self.leech = world.catalog(Prefab)["enemy.leech"].spawn(world, Position(60, 0))

    def drained_in_a_second(self):
        before = self.shield.charge
        frames(self.app, 60)
        return pytest.approx(before - self.shield.charge)

    def test_it_drains_at_its_rate(self):
        assert self.drained_in_a_second() == 6

    def test_it_stops_for_a_hit_stop(self):
        self.time.freeze_for(0.51)
        assert self.drained_in_a_second() == 3

    def test_it_stops_for_a_pause(self):
        with self.time.pause():
            assert self.drained_in_a_second() == 0
        assert self.drained_in_a_second() == 6

    def test_it_follows_slow_motion(self):
        self.time.scale_by(0.25)
        assert self.drained_in_a_second() == 1.5

    def test_it_follows_its_own_time(self):
        self.time.scale_entity_by(self.leech, 0.5)
        assert self.drained_in_a_second() == 3


def test_the_whole_leech_mod_is_under_forty_lines():
    files = [file for file in (MODS / "leech").iterdir() if file.is_file()]
    assert sum(len(file.read_text().splitlines()) for file in files) < 40
