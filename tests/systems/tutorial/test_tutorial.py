from functools import partial
from typing import get_args

import pytest

from components.affixes import Elite
from components.combat import ShieldBroke
from components.enemies import Enemy
from components.experience import XpOrb
from components.happenings import Happening
from components.heat import Overheating, Stalled
from components.hud import HudLook
from components.pickups import DropDef, FlybyDef, Gives
from components.run_definition import RunDefinition
from components.screens import RunPhase
from components.sectors import Charging, Sector
from components.settings import Settings
from components.terrain import Tailwind
from components.tutorial import Learnt, LessonDef, Moment, Prompt, Sight
from ecs import Position, Prefab
from ecs.draw.items import Rect
from hitstop.profile import Profile
from systems.bosses import notices
from systems.hud import hint
from systems.look import markers
from systems.screens import open_screen
from systems.tutorial.look import draw_prompt
from systems.tutorial.prompts import teach
from tests.systems.look.rig import Rig
from tests.systems.menus.player import Player

NO_CHEST = RunDefinition(seed=5, chests=())


@pytest.fixture
def rig():
    rig = Rig(teach, draw_prompt)
    rig.world.add_resource(Learnt())
    rig[Prompt].glance_in = 0
    return rig


def place(rig, name, x=100.0):
    prefab = rig.world.catalog(Prefab)[name]
    entity = prefab.spawn(rig.world, Position(x, 0))
    if rig.world.has(entity, Enemy):
        rig.world.get(entity, Enemy).kind = prefab
    return entity


def titles(rig, seconds):
    """Of the prompts that come up, in order."""
    seen = [None]
    for _ in range(round(seconds * 10)):
        rig.app.frame(0.1)
        if (title := next(iter(rig.words()), None)) != seen[-1]:
            seen.append(title)
    return [title for title in seen if title]


def test_each_new_thing_on_screen_is_explained_once_and_in_turn(rig):
    for name in "enemy.charger", "enemy.charger", "pickup.weapon_chest":
        place(rig, name)
    place(rig, "enemy.sniper", x=2000)
    assert titles(rig, 25) == ["WEAPON CHEST", "CHARGER"]
    assert rig[Learnt].lessons == {"lesson.weapon_chest", "lesson.charger"}


def test_a_prompt_points_at_the_nearest_example_and_outlives_it(rig):
    place(rig, "enemy.brute", x=200)
    near = place(rig, "enemy.brute", x=-50)
    rig.run(0.5)
    assert (rig[Prompt].about, len(rig.drawn("brute"))) == (near, 1)
    rig.world.despawn(near)
    rig.run()
    assert ("BRUTE" in rig.words(), len(rig.drawn("brute"))) == (True, 1)


@pytest.mark.parametrize(
    ("component", "title"),
    [(XpOrb(1), "XP ORB"), (Happening(None), "EVENT"), (Elite(hull=1, xp=1), "ELITE")],
)
def test_a_sight_brings_its_lesson(rig, component, title):
    rig.world.spawn(component, Position(0, 50))
    assert titles(rig, 1) == [title]


@pytest.mark.parametrize("name", ["hub", "puddle", "orb_trap", "crate", "crag"])
def test_a_feature_of_the_terrain_is_pointed_out(rig, name):
    feature = place(rig, f"feature.{name}")
    assert (len(titles(rig, 1)), rig[Prompt].about) == (1, feature)


def test_heat_a_stall_and_a_spoke_are_explained_in_the_order_that_they_come(rig):
    rig.run()
    for event in Overheating(), Stalled():
        rig.scene.send(event)
        rig.run()
    rig.world.spawn(Tailwind(speed=1.5))
    assert titles(rig, 8) == ["HEAT", "STALLED", "SPOKE"]


def test_what_is_left_of_a_tailwind_long_after_a_spoke_brings_no_lesson(rig):
    rig.world.spawn(Tailwind(speed=1.001))
    assert titles(rig, 1) == []


def test_a_moment_cuts_short_a_prompt_that_has_been_read_and_comes_only_once(rig):
    place(rig, "enemy.racer")
    rig.run(0.5)
    rig.scene.send(ShieldBroke())
    rig.scene.send(ShieldBroke())
    assert titles(rig, 2) == ["RACER"]
    assert titles(rig, 2) == ["RACER", "SHIELD DOWN"]
    rig.scene.send(ShieldBroke())
    assert titles(rig, 15) == ["SHIELD DOWN"]
    rig.scene.send(ShieldBroke())
    assert titles(rig, 1) == []


def test_overtime_is_explained_only_if_a_ring_holds_the_sector_open(rig):
    rig[Sector].elapsed = rig[Sector].duration + 0.01
    assert titles(rig, 0.5) == []
    rig.world.spawn(Charging())
    assert titles(rig, 0.5) == ["OVERTIME"]


def test_a_prompt_waits_behind_a_screen_and_is_not_learnt_unseen(rig):
    place(rig, "enemy.mortar")
    rig.run(0.5)
    screen = open_screen(rig.world, RunPhase.LEVELUP, "cards")
    assert (titles(rig, 10), rig[Learnt].lessons) == ([], set())
    rig.world.despawn(screen)
    assert titles(rig, 1) == ["MORTAR"]


def test_a_prompt_keeps_above_the_hint_and_then_below_a_bosss_card_and_the_markers(rig):
    def plate():
        rig.run(0.5)
        return next(item for item in rig.canvas.items() if isinstance(item, Rect))

    height = rig.canvas.size[1]
    rig.scene.send(ShieldBroke())
    assert (early := plate()).y + early.h < height - hint.ABOVE_FOOT - 26
    rig.run(rig[HudLook].hint_time)
    rig.scene.send(Stalled())
    card_foot = height - notices.CARD_RISE + notices.CARD_HEIGHT
    assert plate().y > max(card_foot, height - markers.INSET[1] + markers.ARROW[0][1])


def test_the_setting_turns_it_off(rig):
    rig.world.add_resource(Settings(tutorial=False))
    place(rig, "enemy.orb")
    assert (titles(rig, 5), rig[Learnt].lessons) == ([], set())


def test_every_enemy_pickup_sight_and_moment_has_a_lesson(rig):
    lessons, prefabs = rig.world.catalog(LessonDef), rig.world.catalog(Prefab)
    taught = {each.moment or each.sight or (each.enemy or each.gift).name for each in lessons}
    arrivals = *rig.world.catalog(DropDef), *rig.world.catalog(FlybyDef)
    things = {each.pickup.try_get(Gives).gift.name for each in arrivals}
    things |= {each.name for each in prefabs if each.name.startswith("enemy.")}
    assert taught >= things | {*get_args(Sight), *get_args(Moment)}


def test_a_lesson_is_about_exactly_one_thing():
    with pytest.raises(ValueError, match="exactly one of moment, sight"):
        LessonDef(name="lesson.x", title="X", text="", color=0, sight="orb", moment="streak")


def test_a_profile_remembers_its_lessons_until_the_player_asks_for_them_again(stillfire, tmp_path):
    def is_taught(player):
        player.scene.send(ShieldBroke())
        player.run(3, 0.1)
        return "SHIELD DOWN" in player.words()

    start_game = partial(Player, stillfire, tmp_path, first=NO_CHEST)
    assert not is_taught(start_game(counted=False))
    first = start_game()
    assert is_taught(first)
    first[Prompt].age = 3
    first.run(2, 0.1)
    second = start_game()
    assert not is_taught(second)
    second.pause()
    second.choose("Settings", "Tutorial", "Repeat the tutorial")
    saved = Profile(tmp_path)
    assert (saved.learnt.lessons, saved.file.document["settings"]["tutorial"]) == (set(), True)


def test_it_changes_no_digest(stillfire, tmp_path):
    def digest(tutorial):
        player = Player(stillfire, tmp_path / str(tutorial), first=NO_CHEST)
        player[Settings].tutorial = tutorial
        player.scene.send(ShieldBroke())
        player.run(5, 0.1)
        assert ("SHIELD DOWN" in player.words()) == tutorial
        return player.scene.world.digest()

    assert digest(True) == digest(False)
