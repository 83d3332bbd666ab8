"""What a chunk holds, which follows from the terrain and its place alone. Places are x + iy."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from components.chunks import Landscape, ScatterDef, Terrain, TerrainRules
from components.rocks import Rock
from components.terrain import Hub, Puddle, Site, Spoke, Trap
from components.terrain_hazards import Vent
from ecs import Array, Collider, Prefab, math
from ecs.schedule import RandomStream
from ecs.spatial.convex import offset_from_segment
from ecs.spatial.vectors import length, unit_at
from systems.geometry import GOLDEN_ANGLE

_NEIGHBOURS = (1, 0), (0, 1), (-1, 0), (0, -1)
_HUBS, _SCATTER, _LANES = range(3)
_TRIES = 16


class Feature(NamedTuple):
    """`roll` is from 0 to 1, and `way` is how far a spoke runs."""

    prefab: Prefab
    place: complex
    roll: float = 0.0
    way: complex = 0j


class _Claim(NamedTuple):
    """All within `radius` of the line that runs `way` from `place`."""

    place: complex
    radius: float
    way: complex = 0j


class _Junction(NamedTuple):
    """A chunk's hub, and whether it has spokes to the next column and to the next row."""

    place: complex
    roll: float
    spokes: tuple[bool, ...]


def lay_out(
    terrain: Terrain,
    rules: TerrainRules,
    landscape: Landscape,
    scatters: Iterable[ScatterDef],
    column: int,
    row: int,
) -> list[Feature]:
    """Scattered things keep their margins inside the chunk, so no neighbour need be asked."""
    rules = _local_rules(rules, landscape)
    features, claims = [], [_Claim(0j, terrain.clearing)]
    if not terrain.has_boss:
        hub = _junction(terrain, rules, column, row)
        for prefab in rules.hub, rules.hub_site:
            features.append(Feature(prefab, hub.place, hub.roll))
            claims.append(_Claim(hub.place, extent_of(prefab.components)))
        for way in _spokes(terrain, rules, column, row, hub):
            # The other half is the neighbour's.
            features.append(Feature(rules.spoke, hub.place, way=way * 0.5))
            claims.append(_Claim(hub.place, extent_of(rules.spoke.components), way))
        for lane in _lanes(terrain, rules, landscape, column, row):
            features.append(lane)
            claims.append(_Claim(lane.place, extent_of(lane.prefab.components), lane.way))

    random, corner = _random(terrain, column, row, _SCATTER), complex(column, row) * rules.chunk
    local = _local_scatters(scatters, landscape)
    due = [(_room(each), each) for each in local if each.with_boss or not terrain.has_boss]
    # The largest go first, while there is room for them.
    for room, scatter in sorted(due, key=lambda each: (-each[0], each[1].name)):
        groups = int(scatter.per_chunk * terrain.density + random.random())
        for _ in range(groups if 2 * room <= rules.chunk else 0):
            x, y = _tries(random, room, rules.chunk, scatter.grid)
            tries = corner + (x + 1j * y)
            places, radii, ways = map(np.array, zip(*claims, strict=True))
            gaps = length(offset_from_segment(tries[:, None] - places, ways))
            free = (gaps >= radii + room).all(axis=1)
            if free.any():
                claims.append(_Claim(complex(tries[free.argmax()]), room))
                features += _group(scatter, claims[-1].place, random)
    return features


def _local_rules(rules: TerrainRules, landscape: Landscape) -> TerrainRules:
    own = {"wander": landscape.wander, "spoke_chance": landscape.spoke_chance}
    return replace(rules, **{name: value for name, value in own.items() if value is not None})


def _local_scatters(scatters: Iterable[ScatterDef], landscape: Landscape) -> Iterator[ScatterDef]:
    """What a planet lacks draws no random numbers, so adding it to another moves nothing here."""
    own = {each.scatter.name: each.per_chunk for each in landscape.scatters}
    for scatter in scatters:
        if per_chunk := own.get(scatter.name, scatter.per_chunk):
            yield replace(scatter, per_chunk=per_chunk)


def _tries(random: np.random.Generator, room: float, side: float, grid: float) -> Array:
    """The x and y of places that are `room` inside a chunk."""
    places = random.uniform(room, side - room, (_TRIES, 2))
    if grid:
        places = (np.floor(places / grid) + 0.5) * grid
        places = places[((room <= places) & (places <= side - room)).all(axis=1)]
    return places.T


def _lanes(
    terrain: Terrain, rules: TerrainRules, landscape: Landscape, column: int, row: int
) -> Iterator[Feature]:
    """Every stretch of a lane has the same roll and runs the same way, against the next lane."""
    corner = complex(column, row) * rules.chunk
    for number, lane in enumerate(landscape.lanes):
        for axis, (line, along, aside) in enumerate([(row, 1 + 0j, 1j), (column, 1j, 1 + 0j)]):
            start, way = corner + aside * (lane.at * rules.chunk), along * rules.chunk
            if (line * len(landscape.lanes) + number) % 2:
                start, way = start + way, -way
            roll = _random(terrain, line, 2 * number + axis, _LANES).random()
            yield Feature(lane.prefab, start, roll, way)


def _random(terrain: Terrain, column: int, row: int, purpose: int) -> np.random.Generator:
    return RandomStream(np.random.PCG64([terrain.seed, column % 2**32, row % 2**32, purpose]))


def _junction(terrain: Terrain, rules: TerrainRules, column: int, row: int) -> _Junction:
    x, y, roll, *spokes = _random(terrain, column, row, _HUBS).random(5).tolist()
    middle, offset = complex(column + 0.5, row + 0.5), complex(2 * x - 1, 2 * y - 1) * rules.wander
    joined = tuple(each < rules.spoke_chance for each in spokes)
    return _Junction((middle + offset) * rules.chunk, roll, joined)


def _spokes(
    terrain: Terrain, rules: TerrainRules, column: int, row: int, hub: _Junction
) -> Iterator[complex]:
    """The way to each hub that this one is joined to."""
    for across, down in _NEIGHBOURS:
        other = _junction(terrain, rules, column + across, row + down)
        if (hub if across + down > 0 else other).spokes[abs(down)]:
            yield other.place - hub.place


def _group(scatter: ScatterDef, middle: complex, random: np.random.Generator) -> Iterator[Feature]:
    """A sunflower's spiral keeps the members apart."""
    turn = random.uniform(0, math.tau)
    for member in range(scatter.count):
        out = scatter.spread * math.sqrt((member + 0.5) / scatter.count)
        prefab = scatter.prefabs[random.integers(len(scatter.prefabs))]
        roll = math.floor(4 * random.random()) / 4 if scatter.grid else random.random()
        yield Feature(prefab, middle + out * unit_at(turn + member * GOLDEN_ANGLE), roll)


def _room(scatter: ScatterDef) -> float:
    extent = max(extent_of(prefab.components) for prefab in scatter.prefabs)
    return extent + scatter.spread + scatter.margin


def extent_of(components: Iterable[object]) -> float:
    """How far a feature reaches from its middle."""
    extent = 0.0
    for part in components:
        if isinstance(part, Hub | Site | Puddle | Trap | Vent | Collider):
            extent = max(extent, part.radius)
        elif isinstance(part, Spoke):
            extent = max(extent, part.width / 2)
        elif isinstance(part, Rock) and part.outline:
            extent = max(extent, part.outline.reach)
    return extent
