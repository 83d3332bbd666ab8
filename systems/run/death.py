"""The ship's end, and its return."""

from components.areas import Strike
from components.combat import Health, Side
from components.results import Tally
from components.run import (
    DeathScreen,
    DeclineRevive,
    EndCinematic,
    Revival,
    Revive,
    ReviveDismissed,
    ReviveOffered,
    Run,
)
from components.run_look import Showing
from components.screens import Refused, RunPhase
from components.ship import Ship
from components.shots import ShipShot
from ecs import Clock, Position, Tick, system
from systems.run.ending import end_run, revive_is_offered
from systems.run.field import clear_threats, protect_ship, restore_ship
from systems.run.phases import replace_screens
from systems.screens import phase_of

_NO_OFFER = "no revive is on offer"


@system(clock=Clock.SIM)
def wreck_ship(tick: Tick) -> None:
    """The entity stays, with its weapons and artifacts, for a revive to bring back."""
    world = tick.world
    for _, (ship, health, position) in world.each(Ship, Health, Position):
        if health.hull <= 0 and phase_of(world) < RunPhase.DEAD:
            ship.throttle = 0.0
            replace_screens(world, RunPhase.DEAD, "death", DeathScreen(position.x, position.y))


def end_cinematic(tick: Tick, command: EndCinematic) -> None:
    world, left = tick.world, tick.world.resource(Run).revives_left
    if phase_of(world) is not RunPhase.DEAD or revive_is_offered(world):
        tick.send(Refused(command, "the death cinematic is not playing"))
    elif not left:
        end_run(tick, "lost")
    else:
        for _, (death, showing) in world.each(DeathScreen, Showing):
            death.offered, showing.age = True, 0.0
        tick.send(ReviveOffered(left, world.resource(Revival).answer_time))


def revive(tick: Tick, command: Revive) -> None:
    world, tuning = tick.world, tick.world.resource(Revival)
    if not revive_is_offered(world):
        tick.send(Refused(command, _NO_OFFER))
        return
    world.resource(Run).revives_left -= 1
    world.resource(Tally).revives += 1
    restore_ship(world, tuning.hull)
    protect_ship(world, tuning.invulnerable_for)
    clear_threats(world)
    tick.send(ReviveDismissed(revived=True))
    wave = tuning.shockwave
    for screen, (death,) in world.each(DeathScreen):
        strike = Strike(wave.radius, wave.damage, Side.ENEMY, shove=wave.shove, color=wave.color)
        world.spawn(Position(death.x, death.y), strike, ShipShot())
        world.despawn(screen)


def decline_revive(tick: Tick, command: DeclineRevive) -> None:
    if revive_is_offered(tick.world):
        end_run(tick, "lost")
    else:
        tick.send(Refused(command, _NO_OFFER))
