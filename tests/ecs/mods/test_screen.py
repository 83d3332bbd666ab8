import json

import pytest

from ecs import App
from ecs.mods import ModsScreen, load, smoke_test
from ecs.testing import Harness
from ecs.ui import Menu
from tests.ecs.mods.toy import Health, ids, scene_of, template


class Player(Harness):
    def __init__(self, paths, base, file):
        self.start = lambda: smoke_test(load(paths, base=base, choices=file), scene_of)
        self.changes = []
        app = App(size=(1280, 720))
        app.push(Menu("Toy", {"Mods": ModsScreen(self.start(), self.changes.append)}))
        super().__init__(app)
        self.choose("Mods")

    def keys(self, *names):
        for name in names:
            self.tap(f"key:{name}")

    @property
    def text(self):
        return "\n".join(self.texts)


@pytest.fixture
def play(game, tmp_path):
    return lambda *paths: Player(paths, game, tmp_path / "user" / "mods.json")


def test_it_says_when_there_are_no_mods(play):
    player = play()
    assert "No mods are installed." in player.texts
    player.keys("escape")
    assert (player.focus, player.changes) == ("Mods", [])


def test_it_shows_the_manifest_of_the_mod_in_focus(play, mod):
    about = {
        "name": "Fire",
        "author": "Ana",
        "description": "Hot {stuff}.",
        "homepage": "example.org",
    }
    player = play(
        mod("a"), mod("b", requires=["a >=1"], conflicts=["z"], game_version="<2", **about)
    )
    assert "Version 1" in player.texts
    player.keys("down")
    shown = {
        "Version 1, by Ana",
        "Hot {stuff}.",
        "example.org",
        "Requires a >=1",
        "Conflicts with z",
    }
    assert shown | {"For game version <2"} <= set(player.texts)


def test_a_name_is_shown_as_written_but_for_control_codes(play, mod):
    manifest = 'id = "a"\nversion = "1"\nname = "Żar\\u00a0II\\u0000\\n👩\\u200d💻"'
    assert "Żar\xa0II  👩\u200d💻" in play(mod("a", files={"mod.toml": manifest})).texts


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"data.toml": "enemy.x.helth = {}"}, "data.toml: enemy.x.helth: no component"),
        ({"mod.toml": "id ="}, "mod.toml: is not valid TOML"),
        ({"mod.py": "def setup(mod): mod.on_scene(lambda _: 1 / 0)"}, "ZeroDivisionError"),
    ],
)
def test_it_says_why_a_mod_was_skipped_and_that_one_can_be_switched_off(play, mod, files, why):
    player = play(mod("bad", files=files))
    assert "Skipped" in player.texts
    assert why in player.text
    player.choose("bad")
    assert ("Skipped" in player.texts, player.start().problems) == (False, [])


def test_switching_one_off_settles_a_conflict_in_a_moment_and_for_the_next_start(play, mod):
    player = play(mod("a"), mod("b", files={"mod.py": "def setup(mod): ..."}, conflicts=["a"]))
    assert {"Conflicts with b", "Skipped"} <= set(player.texts)
    player.keys("enter")
    assert {"Off", "Skipped", "Loading the mods..."} <= set(player.texts)
    for _ in range(10):
        player.app.frame(0.1)
    assert ({"Skipped", "Loading the mods..."} & set(player.texts), player.changes) == (set(), [])
    player.choose("Back")
    assert [ids(each.mods) for each in (*player.changes, player.start())] == [["toy", "b"]] * 2


def test_the_order_decides_who_wins_and_is_stored(play, mod):
    player = play(
        *(mod(name, f"patch.enemy.orb.set.health.hull = {n}") for n, name in enumerate("ab"))
    )
    player.keys("down")
    assert "'b' loads later and wins" in player.text
    player.keys("right", "enter", "enter", "escape")
    for content in *player.changes, player.start():
        assert (ids(content.mods), template(content, "enemy.orb", Health).hull) == (
            ["toy", "b", "a"],
            0,
        )


def test_a_mod_does_not_pass_one_that_it_requires(play, mod):
    player = play(mod("a"), mod("b", requires=["a"]))
    player.keys("right", "right", "enter")
    assert "b must load after a." in player.texts
    player.keys("escape")
    assert player.changes == []


def test_no_row_moves_when_a_mod_is_switched(play, mod):
    player = play(mod("a", requires=["b"]), mod("b"))
    player.keys("enter")
    for _ in range(10):
        player.app.frame(0.1)
    player.keys("down")
    assert player.focus == "a"


def test_the_focus_goes_with_a_mod_past_the_end_of_the_view(play, mod):
    names = [f"m{number:02}" for number in range(14)]
    player = play(*map(mod, names))
    player.keys("right", "right", *["enter"] * 14)
    assert ids(player.start().mods) == ["toy", *names[1:], names[0]]


def test_choices_about_mods_that_are_not_installed_are_kept(play, mod, tmp_path):
    file = tmp_path / "user" / "mods.json"
    file.parent.mkdir()
    file.write_text('{"off": ["x", "b"], "order": ["a", "x", "b"]}', encoding="utf-8-sig")
    play(mod("a"), mod("b")).keys("enter", "right", "right", "enter")
    assert json.loads(file.read_text()) == {
        "version": 1,
        "off": ["a", "b", "x"],
        "order": ["b", "a", "x"],
    }


def test_a_choice_that_cannot_be_stored_still_applies_and_the_screen_says_so(play, mod, tmp_path):
    player = play(mod("a"))
    (tmp_path / "user").write_text("in the way")
    player.keys("enter")
    assert "Your choice of mods could not be read or saved." in player.texts
    player.keys("escape")
    assert ids(player.changes[0].off) == ["a"]
