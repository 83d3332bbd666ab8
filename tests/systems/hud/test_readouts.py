from components.combat import Health, Shield
from components.experience import Experience, Milestone, Streak
from components.hud import HudLook
from components.run import Run
from components.ship import Autopilot
from components.weapons import Weapon
from systems.hud import status, streak, vitals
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


def test_the_run_is_read_out_with_sim_time():
    rig = Rig(status.draw_progress, status.draw_run, streak.draw_streak)
    for resource in (Experience(level=4, xp=30.9, cost=200), Run(kills=1234), Streak(kills=12)):
        rig.world.add_resource(resource)
    rig.app.speed = 61
    rig.run(1)
    assert {"LEVEL 4", "30 / 200 XP", "1:01", "1,234", "STREAK 12"} <= set(rig.words())


def test_the_ships_weapons_are_listed_with_their_levels():
    rig = Rig(status.draw_weapons)
    ship, pulse, seeker = rig.ship(), weapon("pulse"), weapon("seeker")
    rig.world.spawn(Weapon(pulse, 2), parent=ship)
    rig.world.spawn(Weapon(seeker, len(seeker.levels)), parent=ship)
    rig.run()
    assert rig.words() == [pulse.title, "LV 2", seeker.title, "MAX"]
    assert len(rig.drawn("bolt") + rig.drawn("missile")) == 2


def test_the_hint_fades_but_the_autopilots_tag_stays():
    rig = Rig(status.draw_hint)
    ship = rig.ship()
    rig.run()
    assert rig.words() == [rig[HudLook].hint]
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
