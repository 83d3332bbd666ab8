"""What a death or a new sector does to a stall, a charging ring and the terrain."""

import pytest

from components.chunks import Terrain
from components.combat import Damage, Invulnerable, Shield
from components.happenings import Happening
from components.heat import Heat, Stall
from components.outcomes import Vortex
from components.run import Recover, Revive
from components.run_definition import Knobs
from components.screens import RunPhase
from components.sectors import LeaveSector, Sector
from components.terrain import Site
from tests.rig import ids
from tests.systems.happenings.rig import Visit


def revive(visit):
    visit.get_offer()
    visit.do(Revive())


def recover(visit):
    visit.do(Recover())


def advance(visit):
    visit[Sector].elapsed = visit[Sector].duration
    visit.until(RunPhase.LEVEL_ADVANCE)
    visit.do(LeaveSector())


@pytest.mark.parametrize("fresh_start", [revive, recover, advance])
def test_a_fresh_start_ends_a_stall(fresh_start):
    visit = Visit()
    visit[Heat].level = 100
    visit.world.add(visit.ship, Stall())
    fresh_start(visit)
    assert visit[Heat] == Heat(0, boost=1)
    visit.world.remove(visit.ship, Invulnerable)
    visit.scene.send(Damage(ids(visit.ship), 7))
    visit.run()
    assert visit[Shield].charge == visit[Shield].maximum - 7


def test_a_ring_keeps_its_charge_through_a_death_and_pays_once_after_the_revive():
    visit = Visit()
    ring = visit.stand("station", charge=0.9)
    visit.run(0.15)
    visit.get_offer()
    charge = visit.world.get(ring, Happening).charge
    visit.run(0.5)
    assert 0.9 < visit.world.get(ring, Happening).charge == charge
    visit.do(Revive())
    visit.run(0.6)
    assert visit.completed == ["happening.station"]


def test_a_new_sector_has_other_terrain_with_its_own_events_and_nothing_of_the_last():
    visit = Visit(knobs=Knobs(enemy_count=0))
    visit.trigger("vortex")
    seed, old = visit[Terrain].seed, visit.all(Site) + visit.all(Happening) + visit.all(Vortex)
    assert visit.all(Vortex)
    advance(visit)
    visit.run(0.2)
    assert not any(map(visit.world.exists, old))
    assert (visit[Terrain].seed != seed, visit[Terrain].visits) == (True, [])
    assert visit.all(Happening)
