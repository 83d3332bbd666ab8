import os
import shutil
from itertools import count

import pytest

from ecs import Image, Prefab, Sprite
from ecs.draw.items import Text
from ecs.i18n import tr
from ecs.mods import Watcher
from ecs.mods.hot_reload.watcher import POLL_PERIOD
from ecs.ui import Settings
from tests.ecs.mods.toy import Badge, Chase, Drops, Health, Item, Label, Rules, png, write_files
from tests.ecs.rig import Rig

IMP = '[enemy.imp]\nextend = "enemy.orb"\n'


class Watched(Rig):
    """The toy game and one mod, running."""

    def __init__(self, content, folder):
        super().__init__()
        self.watcher, self.folder, self._seconds = Watcher(content), folder, count(1)
        content.install(self.scene)
        self.watcher.install(self.scene)

    def save(self, data, file="data.toml"):
        write_files(self.folder, {file: data})
        os.utime(self.folder / file, (0, next(self._seconds)))  # quicker than a disk's clock ticks
        self.wait()

    def wait(self):
        self.run(frames=5, dt=POLL_PERIOD / 4)

    def spawn(self, name="enemy.imp"):
        return self.world.catalog(Prefab)[name].spawn(self.world)

    @property
    def text(self):
        return "".join(item.text for item in self.app.canvas.items() if isinstance(item, Text))


@pytest.fixture
def watch(mod, loaded):
    def start(data=IMP, files=None):
        folder = mod("a", data, files)
        return Watched(loaded(folder), folder)

    return start


def test_an_edit_reaches_live_and_new_entities_but_keeps_values_changed_in_play(watch):
    game = watch()
    fresh, hurt, orb = game.spawn(), game.spawn(), game.spawn("enemy.orb")
    game.world.get(hurt, Health).hull = 3
    game.save(IMP + "health = { hull = 50, armour = 9 }")
    healths = [game.world.get(each, Health) for each in (fresh, hurt, orb, game.spawn())]
    assert healths == [Health(50, 9), Health(3, 9), Health(20, 2), Health(50, 9)]
    assert game.text == ""


def test_a_translation_shows_as_it_is_saved_and_so_does_its_fault(watch):
    game = watch(files={"de.po": 'msgid "Play"\nmsgstr "Spiel"'})
    game.wait()
    Settings.of(game.app)["language"] = "de"
    game.save('msgid "Play"\nmsgstr "Spielen"\nmsgid "Quit"\nmsgstr "{Ende}"', "de.po")
    assert tr("Play") == "Spielen"
    assert game.text.startswith(
        "These texts are skipped. Fix them and save.\nerror: a: de.po: line 3"
    )
    game.save('msgid "Quit"\nmsgstr "Ende"', "de.po")
    assert (tr("Quit"), game.text) == ("Ende", "")


def test_edit_follows_edit_for_a_batch(watch):
    game = watch()
    imps = game.world.catalog(Prefab)["enemy.imp"].spawn_batch(game.world, 2)
    for speed in (0.1, 0.7):
        game.save(IMP + f"chase.speed = {speed}")
        assert game.world.read(imps, Chase).speed.tolist() == pytest.approx([speed] * 2)


def test_live_entities_gain_and_lose_components(watch):
    game = watch()
    first, second = game.spawn(), game.spawn()
    game.save(IMP + "label.tags = ['hot']\n[patch.enemy.imp]\nremove.chase = true")
    game.world.get(second, Label).tags.clear()
    assert (game.world.get(first, Label).tags, game.world.has(first, Chase)) == (["hot"], False)


def test_plain_and_frozen_components_and_references_follow(watch):
    game = watch(IMP + 'label.text = "a"\nbadge.rank = 1\ndrops.loot = "enemy.orb"')
    imp = game.spawn()
    game.save(IMP + 'label.text = "b"\nbadge.rank = 2\ndrops.loot = "enemy.bat"')
    assert (game.world.get(imp, Label), game.world.get(imp, Badge)) == (Label("b"), Badge(2))
    assert game.world.get(imp, Drops).loot is game.world.catalog(Prefab)["enemy.bat"]


def test_an_image_reaches_the_sprites_that_show_it(watch):
    game = watch(IMP + 'sprite.image = "imp"', {"imp.png": png((9, 9, 9))})
    imp, dot = game.spawn(), game.world.catalog(Image)["dot"]
    game.save(png((0, 255, 0)), "imp.png")
    assert game.world.get(imp, Sprite).image.pixels[0, 0].tolist() == [0, 255, 0, 255]
    assert game.world.catalog(Image)["dot"] is dot


def test_settings_definitions_and_added_files_arrive_while_paused(watch):
    game = watch()
    game.time.pause()
    game.save("patch.rules.set.most = 5\npatch.item.potion.set.price = 3", "more/new.toml")
    assert game.world.resource(Rules).most == 5
    assert game.world.catalog(Item)["item.potion"].price == 3


@pytest.mark.parametrize(
    ("file", "bad", "good", "shown"),
    [
        ("data.toml", IMP + "helth.hull = 1", IMP, "enemy.imp.helth: no component is named"),
        ("data.toml", "[enemy.imp", IMP, "is not valid TOML"),
        ("mod.toml", "", 'id = "a"\nversion = "2"', "id: is missing"),
        ("dot.png", png()[:40], png(), "cannot read image 'dot'"),
    ],
)
def test_a_bad_edit_shows_its_error_and_keeps_the_last_good_version(watch, file, bad, good, shown):
    game = watch()
    game.save("patch.enemy.imp.set.health.hull = 50", "more.toml")
    game.save(bad, file)
    game.save("patch.enemy.imp.set.health.hull = 70", "more.toml")
    assert shown in game.text
    assert game.world.get(game.spawn(), Health).hull == 50
    game.save(good, file)
    assert (game.text, game.world.get(game.spawn(), Health).hull) == ("", 70)


def test_a_mod_that_vanishes_plays_on(watch):
    game = watch()
    shutil.rmtree(game.folder)
    game.wait()
    assert "there is no such folder" in game.text
    assert game.world.get(game.spawn(), Health).hull == 20


def test_a_mod_that_was_broken_at_the_start_loads_once_mended(watch):
    game = watch("[enemy.imp", {"mod.py": "def setup(mod):\n    mod.prefabs('pet')"})
    game.save("pet.cat.health.hull = 9")
    assert (game.text, game.world.get(game.spawn("pet.cat"), Health).hull) == ("", 9)


def test_a_deleted_definition_works_until_the_next_scene_and_the_screen_says_so(watch):
    game = watch('[enemy.imp]\nextend = "enemy.bat"')
    game.save("patch.enemy.orb.set.health.hull = 4")
    assert game.text == "Deleted, but in use until you restart: enemy.imp"
    assert game.world.get(game.spawn(), Drops).loot.try_get(Health).hull == 4

    later = Watched(game.watcher.content, game.folder)
    assert "enemy.imp" not in later.world.catalog(Prefab)
    game.save(IMP)
    assert game.text == ""


def test_a_prefab_that_was_held_through_a_reload_still_spawns(watch):
    game = watch()
    catalog = game.world.catalog(Prefab)
    bat = catalog["enemy.bat"]
    game.save(png(size=(3, 3)), "dot.png")
    assert game.world.get(bat.spawn(game.world), Drops).loot is catalog["enemy.orb"]


def test_watching_changes_no_simulation_state(watch, loaded):
    game, plain = watch(), Rig()
    loaded(game.folder).install(plain.scene)
    game.spawn()
    plain.world.catalog(Prefab)["enemy.imp"].spawn(plain.world)
    assert game.world.digest() == plain.world.digest()
