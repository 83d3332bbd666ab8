"""The timers of the run's screens, which close them with commands."""

from components.run import DeathScreen, DeclineRevive, EndCinematic, Revival, Revive
from components.run_look import Showing
from components.sectors import AdvanceScreen, Course, LeaveSector, VictoryScreen
from components.ship import Autopilot, Piloting
from ecs import Clock, Tick, World, system
from systems.timing import ROUNDING


@system(clock=Clock.RAW)
def time_screens(tick: Tick) -> None:
    for screen, (showing,) in tick.world.each(Showing):
        showing.age += tick.dt
        match _ending(tick.world, screen):
            case (seconds, command) if showing.age >= seconds - ROUNDING:
                tick.scene.command(command)


def _ending(world: World, screen: int) -> tuple[float, object] | None:
    """How long a screen waits, and what it does then. The autopilot revives while it can."""
    if world.has(screen, AdvanceScreen):
        return world.resource(Course).fade_time, LeaveSector()
    if world.has(screen, VictoryScreen):
        return world.resource(Course).victory_time, LeaveSector()
    if (death := world.try_get(screen, DeathScreen)) is None:
        return None
    revival = world.resource(Revival)
    if not death.offered:
        return revival.cinematic_time, EndCinematic()
    if any(world.each(Autopilot)):
        return min(world.resource(Piloting).reading_time, revival.answer_time), Revive()
    return revival.answer_time, DeclineRevive()
