"""Which happening stands on which site."""

from components.happenings import Happening, HappeningDef, HappeningRules, Surveyed
from components.sectors import Sector
from components.terrain import Site
from ecs import Clock, Position, Tick, World, math, system
from systems.timing import every_nth_step


@system(clock=Clock.SIM)
def survey_sites(tick: Tick) -> None:
    world = tick.world
    if not every_nth_step(tick, world.resource(HappeningRules).every):
        return
    for entity, (site, at) in list(world.each(Site, Position, without=[Surveyed])):
        if kind := happening_for(world, site.roll):
            spawn_happening(world, kind, at.x, at.y, site=entity)
        world.add(entity, Surveyed())


def happening_for(world: World, roll: float) -> HappeningDef | None:
    """It follows from a site's roll and the sector alone, so no order of visiting changes it."""
    sector, share = world.resource(Sector), world.resource(HappeningRules).share
    if sector.has_boss or roll >= share:
        return None
    due = [kind for kind in world.catalog(HappeningDef) if kind.from_sector <= sector.number]
    left = roll / share * math.fsum(kind.weight for kind in due)
    for kind in sorted(due, key=lambda kind: kind.name):
        left -= kind.weight
        if left < 0:
            return kind
    return None


def spawn_happening(
    world: World, kind: HappeningDef, x: float, y: float, site: int | None = None
) -> int:
    """Completing it uses up its `site`."""
    return world.spawn(Happening(kind), Position(x, y), parent=site)
