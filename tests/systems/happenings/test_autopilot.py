import pytest

from components.combat import Health
from components.sectors import Charging, Sector
from ecs import Position, Prefab
from systems.happenings.autopilot import seek_happening
from tests.systems.happenings.rig import Visit


def test_the_autopilot_flies_to_a_ring_and_stays_until_it_is_done():
    visit = Visit(autopilot=True)
    visit.stand("pulse", x=200, y=-150)
    visit.until_completed(within=visit.kind("pulse").charge_time + 2)
    assert visit.completed == ["happening.pulse"]


@pytest.mark.parametrize(
    ("name", "x", "hull", "way"),
    [
        ("pulse", 300, 100, 1),
        ("pulse", -40, 100, -0.5),
        ("pulse", 600, 100, None),
        ("station", 300, 100, None),
        ("station", 300, 40, 1),
        ("horde", 300, 100, 1),
        ("horde", 300, 40, None),
    ],
)
def test_it_wants_what_is_near_and_suits_its_hull(name, x, hull, way):
    visit = Visit()
    visit.stand(name, x)
    visit[Health].hull = hull
    assert seek_happening(visit.world, 0j) == way


def test_it_stays_in_a_healing_field_until_it_is_whole():
    visit = Visit()
    visit.world.catalog(Prefab)["phenomenon.healing_field"].spawn(visit.world, Position(0, 200))
    assert seek_happening(visit.world, 0j) is None
    visit[Health].hull = 90
    assert seek_happening(visit.world, 0j) == 1j


def test_in_overtime_it_wants_only_the_ring_that_is_charging():
    visit = Visit()
    visit.stand("pulse", x=100)
    visit[Sector].elapsed = visit[Sector].duration + 1
    assert seek_happening(visit.world, 0j) is None
    visit.world.add(visit.stand("pulse", x=-300), Charging())
    assert seek_happening(visit.world, 0j) == -1
