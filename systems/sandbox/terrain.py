"""Placing, moving and removing terrain, and laying it out afresh."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components.bosses import Boss
from components.chunks import Chunk, Pinned, Terrain
from components.enemies import Enemy
from components.happenings import Happening, HappeningDef
from components.pickups import Pickup
from components.rocks import Rock, RockIndex
from components.sandbox import Move, Place, Placed, Regenerate, Remove
from components.sectors import Difficulty
from components.ship import Ship
from components.terrain import Hub, Prop, Puddle, Site, Spoke, Trap
from ecs import Collider, Position, Prefab, Tick, World, math, teleport
from ecs.spatial.vectors import angle_of, unit_at
from systems.geometry import ship_position
from systems.happenings.placement import spawn_happening
from systems.sandbox.enemies import dismiss_boss, prefabs_of
from systems.sandbox.plans import (
    BadArgumentError,
    Plan,
    check_place,
    check_range,
    resolve_name,
    short_name,
)
from systems.terrain.chunks import load_chunks, spawn_feature
from systems.terrain.layout import Feature, extent_of

SEEDS = 2**32
SPOKE_LENGTH = 400
# For what has no size of its own, and for what is too small to point at.
LEAST_RADIUS = 12.0
_KINDS: dict[type, str] = {
    Rock: "rock",
    Hub: "hub",
    Spoke: "spoke",
    Puddle: "puddle",
    Trap: "trap",
    Prop: "prop",
    Happening: "event",
    Pickup: "pickup",
}


class Piece(NamedTuple):
    """A piece of terrain: its `kind`, such as "rock" or "trap", and where it is."""

    entity: int
    kind: str
    x: float
    y: float
    radius: float


def placeable(world: World) -> dict[str, Prefab | HappeningDef]:
    """A site is left out, since it is only an empty place that an event may stand on."""
    features = prefabs_of(world, "feature").items()
    pickups = prefabs_of(world, "pickup").items()
    return {
        **{name: each for name, each in features if each.try_get(Site) is None},
        **{each.name: each for each in world.catalog(HappeningDef)},
        **{name: each for name, each in pickups if each.try_get(Pickup) is not None},
    }


def pieces(world: World) -> list[Piece]:
    """All the terrain that is loaded, oldest first."""
    found = {child for chunk, _ in world.each(Chunk) for child in world.children(chunk)}
    for kind in (Placed, Happening, Pickup):
        found.update(world.gather(kind).entities.tolist())
    return [
        Piece(entity, _kind_of(world, entity), at.x, at.y, _radius_of(world, entity))
        for entity in sorted(found)
        if (at := world.try_get(entity, Position)) and not world.has(entity, Site)
    ]


def piece_at(world: World, x: float, y: float) -> Piece | None:
    """The smallest that covers the point, so that a crate in a hub can be picked."""
    under = (each for each in pieces(world) if math.hypot(each.x - x, each.y - y) <= each.radius)
    return min(under, key=lambda each: each.radius, default=None)


def place(world: World, order: Place) -> Plan:
    known = placeable(world)
    kind = known[resolve_name(order.name, known, "terrain, event or pickup")]
    check_place(order.x, order.y)

    def act(tick: Tick) -> list[int]:
        entity = _make(tick, kind, complex(order.x, order.y))
        world.add(entity, Placed())
        return [entity]

    return Plan(f"placed {short_name(kind.name)}", act)


def move(world: World, order: Move) -> Plan:
    entity, kind = order.entity, _kind_to_edit(world, order.entity)
    check_place(order.x, order.y)

    def act(_: Tick) -> None:
        _pin_chunk_of(world, entity)
        teleport(world, [entity], order.x, order.y)
        world.resource(RockIndex).outdated |= world.has(entity, Rock)

    return Plan(f"moved {kind} {entity} to {order.x:.0f} {order.y:.0f}", act)


def remove(world: World, order: Remove) -> Plan:
    entity, kind = order.entity, _kind_to_edit(world, order.entity)
    if kind == "ship":
        raise BadArgumentError("the ship cannot be removed")

    def act(tick: Tick) -> None:
        _pin_chunk_of(world, entity)
        if world.has(entity, Boss):
            dismiss_boss(tick)
        world.despawn(entity)

    return Plan(f"removed {kind} {entity}", act)


def regenerate(world: World, order: Regenerate) -> Plan:
    """What was placed goes too."""
    check_range("seed", order.seed or 0, 0, SEEDS - 1)

    def act(tick: Tick) -> None:
        seed = int(tick.random("sandbox").integers(SEEDS)) if order.seed is None else order.seed
        for kind in (Chunk, Placed):
            world.despawn_batch(world.gather(kind).entities)
        density = world.resource(Difficulty).terrain
        world.add_resource(replace(world.resource(Terrain), seed=seed, density=density, visits=[]))
        load_chunks(world)

    return Plan("regenerated the terrain", act)


def _make(tick: Tick, kind: Prefab | HappeningDef, at: complex) -> int:
    """A spoke runs away from the ship."""
    world, ship = tick.world, ship_position(tick.world) or Position()
    if isinstance(kind, HappeningDef):
        return spawn_happening(world, kind, at.real, at.imag)
    if kind.name.startswith("pickup."):
        return kind.spawn(world, Position(at.real, at.imag))
    way = SPOKE_LENGTH * unit_at(angle_of(at - complex(ship.x, ship.y)))
    return spawn_feature(world, Feature(kind, at, tick.random("sandbox").random(), way))


def _kind_to_edit(world: World, entity: int) -> str:
    if not (0 < entity < 2**63 and world.exists(entity)):
        raise BadArgumentError(f"there is no entity {entity}")
    if world.has(entity, Ship) or world.has(entity, Enemy):
        return "ship" if world.has(entity, Ship) else "enemy"
    for piece in pieces(world):
        if piece.entity == entity:
            return piece.kind
    raise BadArgumentError(f"entity {entity} is not terrain, an enemy or the ship")


def _pin_chunk_of(world: World, entity: int) -> None:
    """Or the chunk would take the piece with it when it unloads, and load it back as it was."""
    for ancestor in _ancestors(world, entity):
        if world.has(ancestor, Chunk):
            world.add(ancestor, Pinned())


def _ancestors(world: World, entity: int) -> Iterator[int]:
    if parent := world.parent(entity):
        yield parent
        yield from _ancestors(world, parent)


def _kind_of(world: World, entity: int) -> str:
    return next((name for kind, name in _KINDS.items() if world.has(entity, kind)), "feature")


def _radius_of(world: World, entity: int) -> float:
    if happening := world.try_get(entity, Happening):
        return happening.kind.radius if happening.kind else LEAST_RADIUS
    parts = (world.try_get(entity, kind) for kind in (Rock, Hub, Spoke, Puddle, Trap, Collider))
    return max(float(extent_of(parts)), LEAST_RADIUS)
