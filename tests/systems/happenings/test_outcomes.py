"""Each happening, triggered by flying into it."""

import math

import numpy as np
import pytest

from components.actions import Boost
from components.combat import Damage, Health, Invulnerable, Shield
from components.enemies import Chase, Enemy
from components.experience import Experience, XpOrb
from components.outcomes import Comet, CometShower, HealingField, Vortex
from components.rewards import Family, Rewards, RewardShown
from components.run_definition import Knobs
from components.screens import RunPhase
from components.sectors import Difficulty
from components.ship import Ship
from components.stats import Stats
from components.terrain import Prop
from ecs import Collider, Lifetime, Position, Prefab, TimeScale
from systems.experience.orbs import spawn_orbs
from systems.happenings.phenomena import shower_comets
from systems.wheel.rules import wheel_screen
from tests.rig import Rig, ids
from tests.systems.happenings.rig import Visit


@pytest.fixture
def visit():
    return Visit()


def families(visit):
    return [shown.family for shown in visit.heard[RewardShown]]


def standing(visit, *places, hull=None):
    """Enemies that stay where they are put."""
    enemies = visit.summon(*places)
    visit.world.write(enemies, Chase, speed=0.0)
    if hull:
        visit.world.write(enemies, Health, hull=hull, maximum=hull)
    return enemies


def alive(visit, entities):
    return [visit.world.exists(each) for each in entities]


def run_out(visit, kind):
    """Skip to the end of a phenomenon's life."""
    visit.world.write(visit.all(kind), Lifetime, left=0.01)
    visit.run(0.05)


def test_level_up_keeps_the_share_of_the_xp_bar(visit):
    visit[Experience].xp = 0.4 * visit[Experience].cost
    visit.trigger("level_up")
    now = visit[Experience]
    assert (now.level, now.xp / now.cost) == (2, pytest.approx(0.4))
    assert families(visit) == [Family.LEVEL_UP]


def test_magnet_draws_in_far_orbs_and_gives_an_upgrade(visit):
    spawn_orbs(visit.world, np.array([900.0, -700]), np.zeros(2), np.array([3.0, 4]))
    visit.trigger("magnet")
    assert visit.world.gather(XpOrb)[XpOrb].drawn_in.tolist() == [True, True]
    visit.until(RunPhase.PLAYING)
    visit.run(2)
    assert (families(visit), visit[Rewards].taken, visit.all(XpOrb)) == ([Family.EVENT], 1, [])
    assert visit[Experience].earned >= 7


@pytest.mark.parametrize(
    ("name", "family"), [("weapon_chest", Family.WEAPON_CHEST), ("artifact", Family.ARTIFACT_BOX)]
)
def test_the_armoury_and_the_reliquary_open_their_rewards(visit, name, family):
    visit.trigger(name)
    assert (visit.phase, families(visit)) == (RunPhase.LEVELUP, [family])


def test_the_wheel_opens(visit):
    visit.trigger("wheel")
    assert wheel_screen(visit.world)


def test_a_station_mends_only_a_ship_in_its_field_and_only_for_a_while(visit):
    visit[Health].hull, visit[Shield].charge, visit[Shield].regen_rate = 10, 5, 0
    visit.trigger("station")
    hull, shield = visit[Health].hull, visit[Shield].charge
    visit.run(0.5)
    assert visit[Health].hull - hull == pytest.approx(0.06 * visit[Health].maximum / 2)
    assert visit[Shield].charge - shield == pytest.approx(0.15 * visit[Shield].maximum / 2)
    visit[Position].y = 200
    visit.run(0.05)
    hull = visit[Health].hull
    run_out(visit, HealingField)
    assert (visit[Health].hull, visit.all(HealingField)) == (hull, [])


def test_star_power_is_15_seconds_of_invulnerability_and_double_damage(visit):
    def is_hurt():
        before = visit[Shield].charge
        visit.scene.send(Damage(ids(visit.ship), np.array([5.0])))
        visit.run(0.1)
        return visit[Shield].charge < before

    visit.scene.send(Boost("damage", 0.5))
    visit.trigger("star_power")
    visit.run(14.6)
    assert (visit[Stats].damage, is_hurt()) == (3, False)
    visit.run(0.4)
    assert (visit[Stats].damage, is_hurt()) == (1.5, True)


def test_a_second_star_renews_the_first_and_does_not_stack(visit):
    visit.trigger("star_power")
    visit.trigger("star_power")
    assert visit[Stats].damage == 2


def test_the_forager_scatters_orbs_worth_more_than_a_level(visit):
    cost = visit[Experience].cost
    visit.trigger("forager")
    orbs = visit.world.gather(XpOrb)[XpOrb].value
    assert len(orbs) > 40
    assert orbs.sum() + visit[Experience].earned == pytest.approx(1.2 * cost)


def test_the_horde_pays_an_upgrade_and_surrounds_the_ship():
    visit = Visit(knobs=Knobs(enemy_count=2, terrain=0))
    count = visit[Difficulty].enemy_count
    visit.trigger("horde")
    visit.until(RunPhase.PLAYING)
    visit.until_step(visit.time.steps + 2)
    at = visit.world.gather(Enemy, Position)[Position]
    gap = at.x - visit[Position].x + 1j * at.y
    assert (len(gap), visit[Rewards].taken) == (round(36 * count) + round(4 * count), 1)
    assert np.abs(gap).min() > 150
    assert set(np.floor(np.angle(gap) / (math.pi / 2)) % 4) == {0, 1, 2, 3}


def test_comets_fall_on_near_enemies_and_spare_the_ship(visit):
    enemies = standing(visit, (30, 40), (0, -200), (0, 450))
    visit.trigger("comet_shower")
    visit.run(1)
    assert alive(visit, enemies) == [False, False, True]
    assert visit[Shield].charge == visit[Shield].maximum
    run_out(visit, CometShower)
    assert visit.all(CometShower) == []


def test_a_pulse_blasts_every_enemy_in_its_range(visit):
    enemies = standing(visit, (-200, 0), (85, 450), (85, -560))
    visit.trigger("pulse")
    assert alive(visit, enemies) == [False, False, True]


@pytest.mark.parametrize("time_scale", [1, 0])
def test_a_vortex_drags_enemies_in_and_grinds_them_down(visit, time_scale):
    near, far = standing(visit, (85, 200), (85, -400), hull=500.0)
    visit.world.add(near, TimeScale(time_scale))
    visit.trigger("vortex")
    assert visit[Invulnerable].left > 2
    visit[Position].x = -300
    visit.run(1.5)
    caught, free = (visit.world.get(each, Position) for each in (near, far))
    assert math.hypot(caught.x - 85, caught.y) < 50
    assert (free.x, free.y) == pytest.approx((85, -400), abs=5)
    assert visit.world.get(near, Health).hull < visit.world.get(far, Health).hull == 500
    run_out(visit, Vortex)
    assert visit.all(Vortex) == []


def test_a_cascade_sows_props_and_blows_them_up_from_the_middle_out(visit):
    def whole():
        return len(visit.all(Prop))

    enemies = standing(visit, (85, 240), (85, -450))
    visit.world.catalog(Prefab)["feature.crate"].spawn(visit.world, Position(-270, 0))
    visit.trigger("cascade")
    assert whole() == 23
    visit.run(1.2)
    assert (0 < whole() < 23, alive(visit, enemies)) == (True, [True, True])
    visit[Position].y = 600  # out of the way of the orbs
    visit.run(2)
    assert (whole(), alive(visit, enemies)) == (0, [False, True])


def test_comets_keep_their_period_and_none_is_wasted_on_what_has_phased_out():
    rig = Rig(shower_comets)
    rig.world.spawn(Ship(), Position())
    rig.world.spawn(Enemy(0), Position(50, 0), Collider(layer=0))
    rig.world.spawn(CometShower(period=0.2, reach=99, fall_time=9, radius=1, damage=1))
    rig.frames(121)
    places = rig.world.gather(Comet, Position)[Position]
    assert (len(places.x), 50 in places.x) == (11, False)
