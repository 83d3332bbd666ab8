"""Overriding the run's normal progression in the sandbox, and resetting it."""

from components.rewards import Family, Rewards
from components.sandbox import InitialState, Reset, SandboxRules
from components.screens import PhaseChanged
from components.sectors import Course
from components.spawning import Pacing
from ecs import Clock, Tick, World, system
from systems.run.field import centre_ship, clear_field, cool_ship, protect_ship
from systems.run.sectors import start_sector
from systems.sandbox.enemies import dismiss_boss
from systems.sandbox.plans import Plan
from systems.sandbox.traps import forget_sprung
from systems.screens import phase_of
from systems.terrain.surroundings import surroundings_due


def clock_runs(tick: Tick) -> bool:
    return tick.world.resource(SandboxRules).clock


@system(clock=Clock.SIM, run_if=surroundings_due)
def meter_spawner(tick: Tick) -> None:
    """Scale the spawn rate, just after `light_hubs` has set `Pacing.calm`."""
    tick.world.resource(Pacing).calm *= tick.world.resource(SandboxRules).spawn_rate


@system(clock=Clock.SIM)
def skip_level_ups(tick: Tick) -> None:
    if not tick.world.resource(SandboxRules).level_ups:
        waiting = tick.world.resource(Rewards).waiting
        waiting[:] = (family for family in waiting if family is not Family.LEVEL_UP)


def go_to_sector(tick: Tick, number: int) -> None:
    """Its terrain and its boss come with the next step."""
    world = tick.world
    dismiss_boss(tick)
    clear_field(world)
    forget_sprung(world)
    centre_ship(world)
    cool_ship(world)
    protect_ship(world, world.resource(Course).invulnerable_for)
    start_sector(tick.scene, number)


def reset(world: World, _: Reset) -> Plan:
    """A restore runs no hook, and would drop the commands that were given after this one."""

    def act(tick: Tick) -> None:
        was, later = phase_of(world), tick.scene.pending_commands
        tick.scene.restore(world.resource(InitialState).snapshot)
        for command in later:
            tick.scene.command(command)
        if was is not phase_of(world):
            tick.send(PhaseChanged(was, phase_of(world)))

    return Plan("started over", act)
