from itertools import combinations

import numpy as np
import pytest

from components.areas import Strike
from components.bosses import Arena
from components.chunks import Terrain
from components.combat import Health, Invulnerable, Shield
from components.enemies import Enemy, Killed
from components.rocks import Rock, RockIndex
from components.sectors import Difficulty, Sector
from components.spawning import Spawner
from components.terrain import Puddle, Spoke, Tailwind
from components.terrain_hazards import RacerLane, Traffic, Vent
from ecs import Position
from systems.run.sectors import start_sector
from tests.systems.terrain.rig import STREAMING, Voyage

ROCKS = {
    "meridian": {"crag", "slab", "wedge", "boulder", "flint", "cobble"},
    "cinder": {"basalt", "basalt_stump"},
    "rime": {"floe", "shard", "splinter"},
    "lumen": {"tower", "block"},
}
TRAFFIC = ("send_traffic", "dismiss_traffic", "notice_ship", "race", "move")


def over(content, planet, *only, **options):
    voyage = Voyage(content, *only, planet=f"planet.{planet}", **{"terrain": 1} | options)
    voyage.frames()
    return voyage


def rocks_of(voyage):
    return {rock.outline.name.removeprefix("outline.") for _, (rock,) in voyage.world.each(Rock)}


@pytest.mark.parametrize("planet", ROCKS)
def test_each_planet_has_its_own_rocks_and_hazards(stillfire, planet):
    voyage = over(stillfire, planet, *STREAMING)
    assert rocks_of(voyage) == ROCKS[planet]
    has = [bool(voyage.world.count(kind)) for kind in (Vent, RacerLane, Puddle)]
    assert has == [planet == "cinder", planet == "lumen", planet in ("meridian", "rime")]


@pytest.mark.parametrize("planet", ["cinder", "rime", "lumen"])
def test_the_densest_rocks_of_any_planet_leave_the_lanes_and_a_way_between(stillfire, planet):
    voyage = over(stillfire, planet, *STREAMING, terrain=10)
    chart = voyage.world.resource(RockIndex)
    for (a, a_reach), (b, b_reach) in combinations(zip(chart.centre, chart.reach, strict=True), 2):
        assert abs(a - b) - a_reach - b_reach >= 60 - 1e-9
    for _, (spoke, at) in voyage.world.each(Spoke, Position):
        lane = complex(at.x, at.y) + complex(spoke.x, spoke.y) * np.linspace(0, 1, 60)
        assert (abs(lane[:, None] - chart.centre) - chart.reach).min() >= spoke.width / 2


@pytest.mark.parametrize("planet", ["cinder", "lumen"])
def test_a_boss_is_fought_with_no_vents_or_lanes(stillfire, planet):
    voyage = over(stillfire, planet, "start_fights", *STREAMING, sector=3)
    assert voyage.world.count(Arena) == 1
    assert rocks_of(voyage) == ROCKS[planet]
    assert voyage.world.count(Vent) == voyage.world.count(RacerLane) == 0


def test_towers_stand_square_on_their_grid(stillfire):
    voyage = over(stillfire, "lumen", *STREAMING)
    places, angles = voyage.places(Rock), voyage.world.gather(Rock)[Rock].angle
    assert len(places) > 30
    assert {*places.real % 150, *places.imag % 150} == {75}
    assert np.sin(2 * angles) == pytest.approx(0)


def test_a_sector_that_was_laid_out_for_no_planet_keeps_that_layout_to_its_end(stillfire):
    """As in a save from 0.1.0, whose visits are places in that layout."""
    usual, older = (over(stillfire, each, *STREAMING) for each in ("meridian", "cinder"))
    older.world.resource(Terrain).planet = None
    for voyage in usual, older:
        voyage.visit(5000 + 0j)
    assert older.chunks() == usual.chunks()
    start_sector(older.scene, 2)
    older.frames()
    assert rocks_of(older) == ROCKS["cinder"]


def test_a_vent_warns_and_then_harms_both_sides_by_the_difficulty(stillfire):
    voyage = over(stillfire, "meridian", "erupt_vents", "land_strikes", "apply_damage", terrain=0)
    world = voyage.world
    world.remove(voyage.ship, Invulnerable)
    world.add_resource(Difficulty(enemy_hull=2, enemy_damage=3))
    vent = world.get(voyage.spawn("feature.vent", 30 + 0j), Vent)
    distant = world.get(voyage.spawn("feature.vent", 2000 + 0j), Vent)
    brute = voyage.spawn("enemy.brute", 70 + 0j)
    vent.phase = distant.phase = 0.999

    def lost():
        shield, hull = voyage.get(Shield), world.get(brute, Health)
        return shield.maximum - shield.charge, hull.maximum - hull.hull

    voyage.frames(round(60 * vent.warning) - 2)
    assert (voyage.places(Strike).tolist(), lost()) == ([30, 30], (0, 0))
    voyage.frames(4)
    assert lost() == pytest.approx((3 * vent.damage, 2 * vent.enemy_damage))


def test_a_lane_is_unbroken_and_neighbours_run_opposite_ways(stillfire):
    lines = {}
    for _, (lane, spoke, at) in over(stillfire, "lumen", *STREAMING).world.each(
        RacerLane, Spoke, Position
    ):
        line = ("across", at.y) if spoke.x else ("down", at.x)
        lines.setdefault(line, []).append((spoke.x + spoke.y, lane.phase))
    assert [len(each) for each in lines.values()] == [2] * 4
    assert all(first == second for first, second in lines.values())
    assert [each[0][0] for _, each in sorted(lines.items())] == [-900, 900] * 2


def test_a_lane_speeds_the_ship_up(stillfire):
    voyage = over(stillfire, "lumen", *STREAMING, "ride_spokes")
    assert voyage.get(Tailwind).speed == 1
    voyage.visit(300 + 75j)
    assert voyage.get(Tailwind).speed > 1.1


def through_a_period(voyage):
    for _ in range(9):
        voyage.world.resource(Sector).elapsed += 1
        voyage.frames(6)
        if voyage.world.count(Traffic):
            return


def test_one_convoy_runs_the_lane_from_off_screen_and_leaves_as_no_kill(stillfire):
    voyage = over(stillfire, "lumen", *STREAMING, *TRAFFIC, hears=[Killed])
    voyage.visit(500 + 0j)
    through_a_period(voyage)
    start = voyage.places(Traffic)
    assert start.imag == pytest.approx([75] * 3, abs=0.1)
    assert (start.real < 500 - 450).all()
    voyage.frames(150)
    assert voyage.places(Traffic) - start == pytest.approx([313 * 2.5] * 3, abs=6)
    voyage.frames(120)
    assert (voyage.world.count(Enemy), voyage.heard[Killed]) == (0, [])


@pytest.mark.parametrize(("place", "most"), [(500 + 500j, 3000), (500 + 0j, 0)])
def test_no_convoy_is_sent_far_from_the_ship_or_past_the_cap(stillfire, place, most):
    voyage = over(stillfire, "lumen", *STREAMING, *TRAFFIC)
    voyage.tune(Spawner, most=most)
    voyage.visit(place)
    through_a_period(voyage)
    assert voyage.world.count(Enemy) == 0


@pytest.mark.parametrize("planet", ["cinder", "rime", "lumen"])
def test_the_autopilot_gets_round_each_planets_rocks(stillfire, planet):
    pilot = ("fly_autopilot", "skirt_rocks", "fly_ship", "note_departures", "move", "block_hulls")
    voyage = over(stillfire, planet, *STREAMING, *pilot, terrain=3, autopilot=True)
    goal = 825 + 675j
    voyage.spawn("enemy.orb", goal)
    voyage.frames(60 * 17)
    assert abs(voyage.place() - goal) < 200
