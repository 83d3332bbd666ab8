"""Spawning pickups: as drops from kills, or as fly-bys."""

from components.enemies import Killed
from components.pickups import Arrivals, DropDef, Dropped, FlybyDef
from components.sectors import Sector, SectorStarted
from ecs import Clock, Lifetime, Position, Tick, Velocity, World, math, system, teleport
from systems.geometry import ship_position


@system(clock=Clock.SIM)
def reset_arrivals(tick: Tick) -> None:
    if tick.read(SectorStarted):
        tick.world.resource(Arrivals).counts.clear()


@system(clock=Clock.SIM)
def drop_pickups(tick: Tick) -> None:
    """A step's kills leave one pickup at most, where the nearest of them fell."""
    world = tick.world
    kills = [killed for killed in tick.read(Killed) if len(killed.x)]
    if not kills or world.resource(Sector).cleared or (ship := ship_position(world)) is None:
        return
    if drop := _next_due(world):
        counts = world.resource(Arrivals).counts
        counts[drop.name] = counts.get(drop.name, 0) + 1
        drop.pickup.spawn(world, Position(*_nearest(kills[0], ship)), Dropped(drop))
    elif stray := _left_behind(world, ship):
        teleport(world, [stray], *_nearest(kills[0], ship))


@system(clock=Clock.SIM)
def launch_flybys(tick: Tick) -> None:
    world, sector = tick.world, tick.world.resource(Sector)
    if sector.has_boss or sector.cleared or sector.overtime:
        return
    counts = world.resource(Arrivals).counts
    for flyby in world.catalog(FlybyDef):
        due = _times_due(sector, flyby.after * sector.duration, flyby.every)
        if due > counts.get(flyby.name, 0) and (ship := ship_position(world)):
            counts[flyby.name] = due
            _launch(tick, flyby, ship)


def _times_due(sector: Sector, first: float, every: float) -> int:
    return math.floor((sector.elapsed - first) / every) + 1 if sector.elapsed >= first else 0


def _next_due(world: World) -> DropDef | None:
    sector, counts = world.resource(Sector), world.resource(Arrivals).counts
    for drop in world.catalog(DropDef):
        belongs = sector.number >= drop.from_sector and (drop.with_boss or not sector.has_boss)
        due = min(_times_due(sector, drop.first, drop.every), drop.most)
        if belongs and due > counts.get(drop.name, 0):
            return drop
    return None


def _left_behind(world: World, ship: Position) -> int | None:
    for entity, (dropped, at) in world.each(Dropped, Position):
        if dropped.drop and math.hypot(at.x - ship.x, at.y - ship.y) > dropped.drop.leash:
            return entity
    return None


def _nearest(killed: Killed, ship: Position) -> tuple[float, float]:
    row = math.hypot(killed.x - ship.x, killed.y - ship.y).argmin()
    return float(killed.x[row]), float(killed.y[row])


def _launch(tick: Tick, flyby: FlybyDef, ship: Position) -> None:
    """Aim it to one side, so that a ship at rest never collects it."""
    random = tick.random("flybys")
    heading = random.uniform(0, math.tau)
    beside = flyby.miss * random.uniform(0.5, 1) * random.choice((-1, 1))
    across, down = math.cos(heading), math.sin(heading)
    x = ship.x - across * flyby.distance - down * beside
    y = ship.y - down * flyby.distance + across * beside
    flight = Velocity(across * flyby.speed, down * flyby.speed)
    flyby.pickup.spawn(tick.world, Position(x, y), flight, Lifetime(flyby.life))
