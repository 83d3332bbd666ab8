import pytest

from components.happenings import EventStarted, Happening, HappeningRules
from components.rewards import Family, RewardShown
from components.screens import RunPhase
from components.sectors import Charging, Sector
from ecs import Position
from systems.run.results import results_so_far
from tests.systems.happenings.rig import Visit


@pytest.fixture
def visit():
    return Visit()


def run_down_the_clock(visit):
    visit.run(0.1)
    visit[Sector].elapsed = visit[Sector].duration
    visit.run(0.1)


def test_a_ring_completes_once_after_its_charge_time(visit):
    ring = visit.stand("station", x=70)
    visit.run(visit.kind("station").charge_time - 0.05)
    assert visit.completed == []
    visit.run(0.3)
    assert (visit.completed, visit.world.exists(ring)) == (["happening.station"], False)
    assert visit.heard[EventStarted] == [EventStarted(70, 0)]
    assert results_so_far(visit.world).exploration.events == 1


def test_the_charge_drains_outside_and_stands_still_in_a_freeze(visit):
    ring = visit.stand("pulse", charge=0.25)
    happening = visit.world.get(ring, Happening)
    visit.run(0.1)
    charge = happening.charge
    visit.time.freeze_for(0.5)
    visit.run(0.4)
    assert happening.charge == charge > 0.25
    visit[Position].x = 81
    visit.run(0.5)
    assert happening.charge == pytest.approx(charge - 0.1, abs=0.01)
    visit.run(0.8)
    assert (happening.charge, visit.all(Charging)) == (0, [])


def test_a_charging_ring_holds_the_sector_open_and_its_reward_comes_first(visit):
    visit.stand("weapon_chest", charge=0.9)
    run_down_the_clock(visit)
    assert (visit[Sector].overtime > 0, visit[Sector].cleared) == (True, False)
    visit.until(RunPhase.LEVEL_ADVANCE)
    families = [shown.family for shown in visit.heard[RewardShown]]
    assert families == [Family.WEAPON_CHEST, Family.END_OF_LEVEL]


def test_no_ring_starts_in_overtime_so_it_ends_when_the_charge_has_drained(visit):
    visit.stand("pulse", charge=0.1)
    second = visit.stand("pulse", x=400)
    run_down_the_clock(visit)
    visit[Position].x = 400
    visit.run(0.8)
    assert (visit[Sector].cleared, visit.world.get(second, Happening).charge) == (True, 0)


def test_dipping_in_and_out_cannot_hold_overtime_for_good(visit):
    visit.stand("pulse", charge=0.5)
    run_down_the_clock(visit)
    visit[Sector].elapsed += visit[HappeningRules].most_overtime
    visit.run(0.05)
    assert (visit[Sector].cleared, visit.completed) == (True, [])
