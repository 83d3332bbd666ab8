import pytest

from components.combat import Health, Shield
from components.effects import Artifact, ArtifactDef
from components.experience import Experience, Milestone, Streak
from components.hud import HudLook
from components.run import Run
from components.screens import RunPhase
from components.sectors import Sector
from components.ship import Autopilot
from components.weapons import Weapon
from systems.hud import gear, hint, status, streak, vitals
from systems.screens import open_screen
from systems.weapons.offers import icon_of
from tests.systems.look.rig import Rig, weapon


def shield(charge):
    return Shield(charge, 4, 6, 0.5, 2, maximum=50)


def test_bars_round_up_and_read_empty_once_the_ship_is_gone():
    rig = Rig(vitals.track_vitals, vitals.draw_vitals)
    ship = rig.ship(Health(0.2, 100), shield(30))
    rig.run()
    assert rig.words() == ["SHIELD", "30 / 50", "HULL", "1 / 100"]
    rig.world.despawn(ship)
    rig.run()
    assert rig.words() == ["SHIELD", "0 / 50", "HULL", "0 / 100"]


def test_the_warning_lasts_while_the_shield_is_broken():
    rig = Rig(vitals.track_vitals, vitals.draw_hull_warning)
    ship = rig.ship(Health(100, 100), shield(0))
    rig.run(2)
    assert rig.words() == ["SHIELD DOWN"]
    rig.world.get(ship, Shield).charge = 50
    rig.run()
    assert rig.canvas.items() == []


def test_a_ship_built_with_no_shield_has_no_bar_for_it_and_no_warning():
    rig = Rig(vitals.track_vitals, vitals.draw_vitals, vitals.draw_hull_warning)
    rig.ship(Health(100, 100))
    rig.run()
    assert rig.words() == ["HULL", "100 / 100"]


def test_level_kills_and_streak_are_read_out():
    rig = Rig(status.draw_progress, status.draw_kills, streak.draw_streak)
    for resource in (Experience(level=4, xp=30.9, cost=2000), Run(kills=1234), Streak(kills=12)):
        rig.world.add_resource(resource)
    rig.run()
    assert {"LEVEL 4", "30 / 2,000 XP", "1,234", "STREAK 12"} <= set(rig.words())


def test_the_ships_weapons_are_listed_with_their_levels():
    rig = Rig(gear.draw_weapons)
    ship, pulse, seeker = rig.ship(), weapon("pulse"), weapon("seeker")
    rig.world.spawn(Weapon(pulse, 2, manual=True), parent=ship)
    rig.world.spawn(Weapon(seeker, len(seeker.levels)), parent=ship)
    rig.run()
    assert rig.words() == [pulse.title, "MANUAL", "LV 2", seeker.title, "AUTO", "MAX"]
    assert len(rig.drawn(icon_of(pulse).name) + rig.drawn(icon_of(seeker).name)) == 2


def test_the_hint_fades_but_the_autopilots_tag_stays():
    rig = Rig(hint.draw_hint)
    ship = rig.ship()
    rig.run()
    assert rig.words()[0].startswith("Fly with W A S D")
    rig.run(rig[HudLook].hint_time)
    assert rig.words() == []
    rig.world.add(ship, Autopilot())
    rig.run()
    assert rig.words() == ["AUTOPILOT"]


def test_a_milestone_pops_up_and_goes_even_in_a_freeze():
    rig = Rig(streak.pop_up_milestones, streak.draw_milestone)
    rig.scene.time.freeze_for(10)
    rig.scene.send(Milestone(25, 30.0))
    rig.run()
    assert rig.words() == ["25 KILL STREAK", "+30 XP"]
    rig.run(3)
    assert rig.words() == []


def test_the_hint_follows_the_bindings_and_the_device():
    rig = Rig(hint.draw_hint)
    rig.ship()
    rig.app.input.bind("pause", "key:q")
    rig.app.input.bind("switch_modes")
    rig.run()
    assert rig.words()[0].endswith("Q pauses")
    assert "switches" not in rig.words()[0]
    rig.tap("pad:a")
    assert rig.words()[0].startswith("Fly with LS  ·")


@pytest.mark.parametrize(
    ("sector", "title", "time"),
    [
        (Sector(2, elapsed=0.5), "The Long Drift", "4:00"),
        (Sector(2, elapsed=61), "The Long Drift", "2:59"),
        (Sector(2, elapsed=252.5), "OVERTIME", "+0:12"),
        (Sector(2, elapsed=252.5, cleared=True), "The Long Drift", "0:00"),
        (Sector(2, elapsed=300, has_boss=True), "The Long Drift", "5:00"),
    ],
)
def test_the_clock_counts_down_but_up_in_overtime_and_for_a_boss(sector, title, time):
    rig = Rig(status.draw_sector)
    rig.world.add_resource(sector)
    rig.run()
    assert rig.words() == ["SECTOR 2 / 5", title, time]


def test_artifacts_show_their_tiers():
    rig = Rig(gear.draw_artifacts)
    ship, kinds = rig.ship(), list(rig.world.catalog(ArtifactDef))
    rig.world.spawn(Artifact(kinds[0], tier=3), parent=ship)
    rig.world.spawn(Artifact(kinds[1]), parent=ship)
    rig.run()
    assert rig.words() == ["3", "1"]


def test_spent_revives_are_hollow_and_many_are_a_number():
    rig = Rig(status.draw_revives)
    rig[Run].revives_left = 1
    rig.run()
    assert [pip.width for pip in rig.canvas.items()[-3:]] == [0, 1, 1]
    rig[Run].revives_left = 12
    rig.run()
    assert rig.words() == ["REVIVES", "12"]


def test_the_hud_stays_under_a_reward_but_gives_way_to_a_death():
    rig = Rig(status.draw_kills)
    open_screen(rig.world, RunPhase.LEVELUP, "reward")
    rig.run()
    assert rig.words() == ["KILLS", "0"]
    open_screen(rig.world, RunPhase.DEAD, "death")
    rig.run()
    assert rig.words() == []
