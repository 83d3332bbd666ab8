"""How the autopilot steers toward happenings. Vectors are complex numbers."""

from components.happenings import Happening, HappeningRules
from components.outcomes import HealingField
from components.sectors import Charging, Sector
from ecs import Position, World
from ecs.spatial.vectors import length
from systems.ship.lookup import hull_share


def seek_happening(world: World, ship: complex) -> complex | None:
    """The vector to the nearest ring that is worth charging, if any. It shrinks inside the ring."""
    rings = _rings_worth_charging(world)
    if not rings:
        return None
    centre, radius = min(rings, key=lambda ring: length(ring[0] - ship) - ring[1])
    distance = length(centre - ship)
    if distance - radius > world.resource(HappeningRules).detour or not radius:
        return None
    return (centre - ship) * (1 / max(distance, radius))


def _rings_worth_charging(world: World) -> list[tuple[complex, float]]:
    """Once the sector's time is up, no ring can start, so only one that is charging counts."""
    happenings = list(world.each(Happening, Position))
    fields = list(world.each(HealingField, Position))
    if not happenings and not fields:
        return []
    hull, sector = hull_share(world), world.resource(Sector)
    rings = [(complex(at.x, at.y), field.radius) for _, (field, at) in fields if hull < 1]
    for entity, (happening, at) in happenings:
        if kind := happening.kind:
            wanted = kind.wanted_at[0] <= hull <= kind.wanted_at[1]
            if world.has(entity, Charging) if sector.overtime else wanted:
                rings.append((complex(at.x, at.y), kind.radius))
    return rings
