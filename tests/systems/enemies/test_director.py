import pytest

from components.sectors import SectorStarted
from components.spawning import Director, Pacing
from systems.enemies.director import direct_spawner
from tests.systems.enemies.rig import Field
from tests.systems.look.rig import killed

TUNING = {"least": 0.3, "most": 3, "response": 0.2, "memory": 5, "keeping_up": 0.5}


def directed():
    director = Director(**TUNING, healthy=0.6, desperate=0.2)
    return Field(direct_spawner, resources=[director, Pacing()])


@pytest.mark.parametrize(
    ("hull", "kills", "pressure"),
    [(100, 0, 1), (100, 3, 2), (100, 9, 3), (40, 0, 0.65), (20, 9, 0.3), (1, 0, 0.3)],
)
def test_pressure_follows_kills_against_arrivals_and_the_state_of_the_ship(hull, kills, pressure):
    rig = directed()
    rig.health.hull = hull
    for _ in range(120):
        rig[Pacing].arrivals += 4
        rig.scene.send(killed(kills))
        rig.frames()
    assert rig[Pacing].pressure == pytest.approx(pressure, abs=0.02)


def test_each_sector_starts_even():
    rig = directed()
    rig[Pacing].pressure, rig[Pacing].kills = 3, 50
    rig.scene.send(SectorStarted(2, None))
    rig.frames()
    assert rig[Pacing] == Pacing()


def test_a_director_with_no_range_of_health_is_refused():
    with pytest.raises(ValueError, match="desperate must be under healthy"):
        Director(**TUNING, healthy=0.5, desperate=0.5)
