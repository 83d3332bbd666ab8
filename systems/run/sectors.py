"""A sector's start, its end, and the advance to the next."""

from components.bosses import BossDefeated
from components.rewards import Rewards
from components.run_look import Showing
from components.screens import Refused, RunPhase
from components.sectors import (
    AdvanceScreen,
    Charging,
    Course,
    Difficulty,
    LeaveSector,
    Sector,
    SectorCleared,
    SectorStarted,
    VictoryScreen,
)
from ecs import Clock, Scene, Tick, World, system
from systems.run.difficulty import duration_knob, sector_of, set_difficulty
from systems.run.ending import end_run
from systems.run.field import centre_ship, clear_field, cool_ship, protect_ship
from systems.screens import open_screen, phase_of
from systems.timing import LONG_ROUNDING


def start_sector(scene: Scene, number: int) -> None:
    world = scene.world
    sector = world.add_resource(Sector(number, last=number >= len(world.resource(Course).sectors)))
    definition = sector_of(world)
    sector.has_boss = definition.boss is not None
    sector.duration = definition.duration * duration_knob(world)
    world.add_resource(Difficulty())
    set_difficulty(world)
    scene.time.scale = definition.time_scale
    scene.send(SectorStarted(number, definition))


def fit_course(world: World) -> None:
    """A mod may have added or taken away sectors or bosses since the run was saved."""
    if not (sector := world.resource(Sector)).cleared:
        sector.last = sector.number >= len(world.resource(Course).sectors)
    if not sector.elapsed:
        sector.has_boss = sector_of(world).boss is not None


@system(clock=Clock.SIM)
def run_sector(tick: Tick) -> None:
    """The advance waits for a step after the clearing, so that the rewards for it come first."""
    world, sector = tick.world, tick.world.resource(Sector)
    boss_fell = bool(tick.read(BossDefeated))
    if sector.cleared:
        _open_advance(tick, sector)
        return
    sector.elapsed += tick.dt
    time_is_up = not sector.has_boss and sector.elapsed >= sector.duration - LONG_ROUNDING
    if time_is_up and any(world.each(Charging)):
        set_difficulty(world)
    elif time_is_up or (boss_fell and sector.has_boss):
        sector.cleared = True
        tick.send(SectorCleared(sector.number, sector.last))


def leave_sector(tick: Tick, command: LeaveSector) -> None:
    world, phase = tick.world, phase_of(tick.world)
    if phase is RunPhase.COMPLETE:
        end_run(tick, "won")
    elif phase is RunPhase.LEVEL_ADVANCE:
        clear_field(world)
        centre_ship(world)
        cool_ship(world)
        protect_ship(world, world.resource(Course).invulnerable_for)
        start_sector(tick.scene, world.resource(Sector).number + 1)
        world.despawn_batch(world.gather(AdvanceScreen).entities)
    else:
        tick.send(Refused(command, "the sector is not ending"))


def _open_advance(tick: Tick, sector: Sector) -> None:
    world = tick.world
    if phase_of(world) is not RunPhase.PLAYING or world.resource(Rewards).waiting:
        return
    if sector.last:
        open_screen(world, RunPhase.COMPLETE, "victory", VictoryScreen(), Showing())
    else:
        open_screen(world, RunPhase.LEVEL_ADVANCE, "next sector", AdvanceScreen(), Showing())
