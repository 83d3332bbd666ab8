from collections import Counter

import numpy as np
import pytest

from components.happenings import Happening, HappeningDef, HappeningRules, Surveyed
from components.run_definition import Knobs
from components.terrain import Site
from ecs import Position, teleport
from systems.happenings.placement import happening_for
from tests.systems.happenings.rig import Visit

ROLLS = np.linspace(0, 1, 1000, endpoint=False).tolist()


def dealt(visit):
    kinds = (happening_for(visit.world, roll) for roll in ROLLS)
    return Counter(kind.name for kind in kinds if kind)


def test_all_thirteen_stand_on_their_share_of_the_sites_by_weight():
    visit = Visit(sector=2)
    weights = {kind.name: kind.weight for kind in visit.world.catalog(HappeningDef)}
    each = len(ROLLS) * visit[HappeningRules].share / sum(weights.values())
    assert len(weights) == 13
    assert dealt(visit) == pytest.approx({name: each * w for name, w in weights.items()}, abs=1)


def test_a_reliquary_waits_for_the_first_artifact_and_a_boss_has_no_events():
    first = dealt(Visit())
    assert (len(first), "happening.artifact" in first) == (12, False)
    assert not dealt(Visit(sector=3))


def test_a_site_gets_one_happening_which_uses_it_up():
    visit = Visit()
    used = visit.world.spawn(Site(roll=0.0, radius=100), Position(20, 0))
    bare = visit.world.spawn(Site(roll=0.999, radius=100), Position(-20, 0))
    visit.run(0.3)
    (ring,) = visit.all(Happening)
    visit.world.get(ring, Happening).charge = 0.99
    visit.until_completed(within=0.5)
    assert (visit.world.exists(used), visit.world.exists(bare)) == (False, True)


def test_the_terrain_has_events_and_only_a_completed_one_is_gone_on_coming_back():
    def standing_after_a_jump(x):
        teleport(visit.world, [visit.ship], x, 0)
        visit.run(0.3)
        rings = visit.world.each(Happening, Position)
        return {(ring.kind.name, at.x, at.y): entity for entity, (ring, at) in rings}

    visit = Visit(knobs=Knobs(enemy_count=0))
    visit.tune(HappeningRules, share=1)
    visit.world.remove_batch(visit.all(Surveyed), Surveyed)
    visit.world.despawn_batch(visit.all(Happening))
    before = standing_after_a_jump(0)
    (_, x, y), ring = done = next(iter(before.items()))
    visit.world.add(ring, Happening(visit.kind("station"), charge=0.99))
    teleport(visit.world, [visit.ship], x, y)
    visit.until_completed(within=0.5)
    assert not standing_after_a_jump(9000).keys() & before.keys()
    assert standing_after_a_jump(0).keys() == before.keys() - {done[0]} != set()
