import gc
import sys
from itertools import combinations

import numpy as np
import pytest
from msgspec import structs

from components.bosses import Arena
from components.chunks import Chunk, Terrain, TerrainRules
from components.rocks import HullShape, Rock, RockIndex
from components.terrain import Hub, Prop, Puddle, Site, Spoke, Trap
from ecs import Position
from ecs.saves import SaveFormat
from systems.run.field import centre_ship, clear_field
from systems.run.sectors import start_sector
from tests.systems.terrain.rig import STREAMING, Voyage

STOPS = [0j, 2500 + 0j, -1900 + 2600j, 400 - 3100j, -9e6 + 9e6j]
FAR = 50_000 + 0j


def survey(content, stops, seed=1):
    voyage, seen = Voyage(content, *STREAMING, terrain=1, seed=seed), {}
    for stop in stops:
        voyage.visit(stop)
        for key, held in voyage.chunks().items():
            assert seen.setdefault(key, held) == held
    return seen


def test_a_seed_gives_the_same_terrain_in_any_order_of_visits(stillfire):
    forward = survey(stillfire, STOPS)
    assert len(forward) > 20
    assert len({tuple(held) for held in forward.values()}) == len(forward)
    assert survey(stillfire, [*STOPS[::-1], STOPS[2]]) == forward
    assert survey(stillfire, STOPS[:1], seed=2)[0, 0] != forward[0, 0]


def test_each_sector_has_new_terrain_and_forgets_the_last(stillfire):
    voyage = Voyage(stillfire, *STREAMING, "light_hubs", terrain=1)
    voyage.frames()
    first = voyage.chunks()
    voyage.visit(voyage.places(Hub)[0])
    voyage.visit(FAR)
    assert voyage.world.resource(Terrain).visits
    clear_field(voyage.world)
    centre_ship(voyage.world)
    start_sector(voyage.scene, 2)
    voyage.frames()
    second = voyage.chunks()
    assert second.keys() == first.keys()
    assert all(second[key] and second[key] != first[key] for key in first)
    assert not voyage.world.resource(Terrain).visits
    assert len(voyage.world.resource(RockIndex).centre) == len(voyage.places(Rock))


def test_the_knob_scales_what_is_scattered_and_0_is_open_space(stillfire):
    counts = []
    for knob in (0, 0.5, 2):
        voyage = Voyage(stillfire, *STREAMING, terrain=knob)
        voyage.frames()
        counts.append(len(voyage.places(Rock)))
        assert (len(voyage.places(Position)) == 1) == (knob == 0)
    assert 0 == counts[0] < counts[1] < counts[2]


@pytest.mark.parametrize("seed", range(6))
def test_even_the_densest_rocks_leave_the_start_the_lanes_and_a_way_between(stillfire, seed):
    voyage = Voyage(stillfire, *STREAMING, terrain=10, seed=seed, sector=1 + seed % 2)
    voyage.frames()
    chart, world = voyage.world.resource(RockIndex), voyage.world
    assert len(chart.centre) > 10

    def room(places):
        return (abs(np.atleast_1d(places)[:, None] - chart.centre) - chart.reach).min(axis=1)

    assert room(voyage.place()) > abs(voyage.get(HullShape).outline.points).max()
    for kind in (Site, Hub, Puddle, Trap):
        assert (room(voyage.places(kind)) >= world.gather(kind, Position)[kind].radius).all()
    assert not voyage.in_rocks(voyage.places(Prop)).any()
    for _, (spoke, at) in world.each(Spoke, Position):
        lane = complex(at.x, at.y) + complex(spoke.x, spoke.y) * np.linspace(0, 1, 30)
        assert room(lane).min() >= spoke.width / 2
    for (a, a_reach), (b, b_reach) in combinations(zip(chart.centre, chart.reach, strict=True), 2):
        assert abs(a - b) - a_reach - b_reach >= 60 - 1e-9


def test_the_halves_of_a_spoke_meet_between_their_hubs(stillfire):
    voyage = Voyage(stillfire, *STREAMING, terrain=1)
    voyage.tune(TerrainRules, spoke_chance=1)
    voyage.frames()
    spokes, hubs = voyage.world.gather(Spoke, Position)[Spoke], voyage.places(Hub)
    far_ends = voyage.places(Spoke) + 2 * (spokes.x + 1j * spokes.y)
    assert len(hubs) == 4
    assert (abs(far_ends[:, None] - hubs) < 1e-6).sum(axis=0).tolist() == [2] * 4


@pytest.mark.parametrize("sector", [3, 5])
def test_an_arena_is_empty_with_only_rocks_outside(stillfire, sector):
    voyage = Voyage(stillfire, "start_fights", *STREAMING, terrain=10, sector=sector)
    voyage.frames()
    ((_, (arena,)),) = voyage.world.each(Arena)
    chart = voyage.world.resource(RockIndex)
    assert (abs(chart.centre) - chart.reach).min() > arena.radius
    assert sum(map(len, voyage.chunks().values())) == len(chart.centre)


def test_what_was_used_up_or_lit_stays_so_over_many_unloadings(stillfire):
    voyage = Voyage(stillfire, *STREAMING, "light_hubs", terrain=1)
    voyage.frames()
    fresh, world = voyage.chunks(), voyage.world
    world.get(world.gather(Hub).entities[0], Hub).lit = True
    for kind in (Site, Prop, Prop):
        world.despawn(world.gather(kind).entities[-1])
        left = voyage.chunks()
        voyage.visit(FAR)
        assert not voyage.chunks().keys() & left.keys()
        voyage.visit(0j)
        assert voyage.chunks() == left != fresh


def test_a_save_keeps_the_terrain_and_what_is_remembered_of_it(stillfire, tmp_path):
    first, later = (Voyage(stillfire, *STREAMING, terrain=1) for _ in range(2))
    for place in 0j, FAR:
        first.visit(place)
        first.world.despawn_batch(first.world.gather(Site).entities)
    saves = SaveFormat("terrain")
    saves.write(first.scene, tmp_path / "save")
    saves.read(tmp_path / "save").load(later.scene)
    for place in 0j, FAR:
        first.visit(place)
        later.visit(place)
        assert later.world.digest() == first.world.digest()
        assert not len(later.places(Site))


def test_a_site_takes_its_children_when_it_unloads(stillfire):
    voyage = Voyage(stillfire, *STREAMING, terrain=1)
    voyage.frames()
    ring = voyage.world.spawn(Position(), parent=voyage.world.gather(Site).entities[0])
    voyage.visit(FAR)
    assert not voyage.world.exists(ring)


def test_the_memory_drops_the_chunk_that_was_left_longest_ago(stillfire):
    voyage = Voyage(stillfire, *STREAMING, terrain=1)
    voyage.tune(TerrainRules, remembered=2, reach=0, slack=0)
    for column in (0, 1, 0, 2, 3):
        voyage.visit(900 * column + 450 + 450j)
        voyage.world.despawn_batch(voyage.world.gather(Site).entities)
    assert [visit.column for visit in voyage.world.resource(Terrain).visits] == [0, 2]
    voyage.visit(1350 + 450j)
    assert len(voyage.places(Site))


def test_a_border_can_be_crossed_to_and_fro_without_reloading(stillfire):
    voyage = Voyage(stillfire, *STREAMING, terrain=1)
    voyage.visit(150 + 0j)
    loaded = voyage.world.gather(Chunk).entities.tolist()
    for x in (130, 150, 130):
        voyage.visit(x + 0j)
    assert voyage.world.gather(Chunk).entities.tolist() == loaded


def test_flying_straight_leaves_entities_and_memory_flat(stillfire):
    """Forty chunks, in four hops each, using up every site on the way."""
    voyage, entities, blocks = Voyage(stillfire, *STREAMING, terrain=1), [], []
    voyage.tune(TerrainRules, remembered=8, every=1)
    for leg in range(160):
        voyage.visit(225 * leg + 0j)
        voyage.world.despawn_batch(voyage.world.gather(Site).entities)
        entities.append(len(voyage.world))
        if leg in (79, 159):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert 0 < max(entities[80:]) < 1.25 * max(entities[:80]) < 250
    # The second half loaded about 900 entities, of several blocks each.
    assert blocks[1] - blocks[0] < 600
    assert len(voyage.world.resource(Terrain).visits) == 8


def test_rules_that_would_load_a_multitude_of_chunks_are_refused(run):
    with pytest.raises(ValueError, match="over 4 chunks"):
        TerrainRules(**structs.asdict(run.world.resource(TerrainRules)) | {"reach": 50_000})
