"""The end of a run."""

from components.results import GameOver, Outcome
from components.run import Abandon, DeathScreen, ResultsScreen, ReviveDismissed, Run
from components.screens import Refused, RunPhase
from components.sectors import Sector
from ecs import Tick, World
from systems.run.phases import replace_screens
from systems.run.results import results_so_far
from systems.screens import phase_of


def revive_is_offered(world: World) -> bool:
    """Whether `Revive` and `DeclineRevive` would be carried out."""
    return any(death.offered for _, (death,) in world.each(DeathScreen))


def end_run(tick: Tick, outcome: Outcome) -> None:
    """Once the last sector is cleared, the run is won however it ends."""
    world, sector = tick.world, tick.world.resource(Sector)
    if revive_is_offered(world):
        tick.send(ReviveDismissed(revived=False))
    world.resource(Run).outcome = "won" if sector.last and sector.cleared else outcome
    replace_screens(world, RunPhase.RESULTS, "results", ResultsScreen())
    tick.send(GameOver(results_so_far(world)))


def abandon(tick: Tick, command: Abandon) -> None:
    if phase_of(tick.world) is RunPhase.RESULTS:
        tick.send(Refused(command, "the run is already over"))
    else:
        end_run(tick, "abandoned")
