"""Loading the chunks around the ship, and remembering what was done in those left behind."""

from copy import copy
from itertools import product

import numpy as np

from components.bosses import Arena
from components.chunks import Chunk, Landscape, Pinned, ScatterDef, Terrain, TerrainRules, Visit
from components.light import Light
from components.rocks import Rock
from components.run import Run
from components.sectors import Difficulty, PlanetDef, Sector, SectorStarted
from components.terrain import Hub, Site, Spoke
from components.terrain_hazards import RacerLane, Vent
from ecs import NO_ENTITY, Clock, Position, Sprite, Tick, World, math, system
from systems.geometry import ship_position
from systems.terrain.layout import Feature, lay_out
from systems.timing import every_nth_step


@system(clock=Clock.SIM)
def stream_chunks(tick: Tick) -> None:
    world, rules = tick.world, tick.world.resource(TerrainRules)
    if tick.read(SectorStarted):
        _reroll(tick)
    elif not every_nth_step(tick, rules.every):
        return
    load_chunks(world)


def load_chunks(world: World) -> None:
    """Those within reach of the ship, and unload those that it has left behind."""
    rules = world.resource(TerrainRules)
    if not world.resource(Terrain).density or (ship := ship_position(world)) is None:
        return
    x, y, loaded = ship.x / rules.chunk, ship.y / rules.chunk, set()
    reach, slack = rules.reach / rules.chunk, rules.slack / rules.chunk
    for entity, (chunk,) in list(world.each(Chunk)):
        loaded.add((chunk.column, chunk.row))
        is_far = _distance(x, y, chunk.column, chunk.row) > reach + slack
        if is_far and not world.has(entity, Pinned):
            _unload(world, entity, chunk)
    spans = (range(math.floor(at - reach), math.floor(at + reach) + 1) for at in (x, y))
    for column, row in product(*spans):
        if (column, row) not in loaded and _distance(x, y, column, row) <= reach:
            _load(world, column, row)


def _reroll(tick: Tick) -> None:
    world, sector = tick.world, tick.world.resource(Sector)
    world.despawn_batch(world.gather(Chunk).entities)
    walls = (
        math.hypot(at.x, at.y) + arena.radius for _, (arena, at) in world.each(Arena, Position)
    )
    terrain = Terrain(
        seed=int(tick.random(f"terrain {sector.number}").integers(2**32)),
        density=world.resource(Difficulty).terrain,
        clearing=world.resource(TerrainRules).clearing + max(walls, default=0.0),
        has_boss=sector.has_boss,
        planet=world.resource(Run).planet,
    )
    world.add_resource(terrain)


def _distance(x: float, y: float, column: int, row: int) -> float:
    """From a point to the nearest part of a chunk, in chunks."""
    return math.hypot(max(column - x, x - column - 1, 0), max(row - y, y - row - 1, 0))


def _load(world: World, column: int, row: int) -> None:
    terrain, rules = world.resource(Terrain), world.resource(TerrainRules)
    spent = []
    for visit in [each for each in terrain.visits if (each.column, each.row) == (column, row)]:
        terrain.visits.remove(visit)
        spent = visit.spent
    landscape = world.catalog(PlanetDef)[terrain.planet].terrain if terrain.planet else Landscape()
    features = lay_out(terrain, rules, landscape, world.catalog(ScatterDef), column, row)
    members = np.full(len(features), NO_ENTITY, np.int64)
    parent = world.spawn(Chunk(column, row, members))
    for place, feature in enumerate(features):
        if place not in spent or feature.prefab.try_get(Hub) is not None:
            members[place] = spawn_feature(world, feature, parent, lit=place in spent)


def spawn_feature(
    world: World, feature: Feature, parent: int | None = None, lit: bool = False
) -> int:
    prefab, angle = feature.prefab, feature.roll * math.tau
    parts: list[object] = [Position(feature.place.real, feature.place.imag)]
    own: dict[type, dict[str, float]] = {
        Rock: {"angle": angle},
        Sprite: {"angle": angle},
        Site: {"roll": feature.roll},
        Spoke: {"x": feature.way.real, "y": feature.way.imag},
        Vent: {"phase": feature.roll},
        RacerLane: {"phase": feature.roll},
        Hub: {"lit": lit},
    }
    for template in prefab.components:
        if values := own.get(type(template)):
            parts.append(copy(template))
            for name, value in values.items():
                setattr(parts[-1], name, value)
    if prefab.try_get(Hub) and not prefab.try_get(Light):
        parts.append(Light(0.0))
    return prefab.spawn(world, *parts, parent=parent)


def _unload(world: World, entity: int, chunk: Chunk) -> None:
    visits, members = world.resource(Terrain).visits, chunk.members
    spent, hubs = ~world.has_batch(members, Position), world.has_batch(members, Hub)
    spent[hubs] = world.read(members[hubs], Hub).lit
    if spent.any():
        visits.append(Visit(chunk.column, chunk.row, spent.nonzero()[0].tolist()))
        del visits[: max(len(visits) - world.resource(TerrainRules).remembered, 0)]
    world.despawn(entity)
