"""Healing the ship, bringing it back, and flying it while the mouse is busy."""

from components.bosses import Arena
from components.run import Revival, ReviveDismissed, Run
from components.sandbox import Heal, Respawn
from components.screens import RunPhase, Screen
from components.ship import Autopilot, Controls
from ecs import Clock, Tick, World, system
from systems.run.ending import revive_is_offered
from systems.run.field import centre_ship, clear_threats, protect_ship, restore_ship
from systems.sandbox.plans import Plan, check_in_flight


def heal(world: World, _: Heal) -> Plan:
    check_in_flight(world)
    return Plan("healed", lambda _: restore_ship(world, hull=1.0))


def respawn(world: World, _: Respawn) -> Plan:
    """It costs no revive. In an arena the ship stays where it is."""

    def act(tick: Tick) -> None:
        if revive_is_offered(world):
            tick.send(ReviveDismissed(revived=True))
        screens = world.gather(Screen)
        world.despawn_batch(screens.entities[screens[Screen].phase >= RunPhase.DEAD])
        world.resource(Run).outcome = "playing"
        restore_ship(world, hull=1.0)
        protect_ship(world, world.resource(Revival).invulnerable_for)
        clear_threats(world)
        if not world.count(Arena):
            centre_ship(world)

    return Plan("respawned", act)


@system(clock=Clock.SIM)
def ignore_pointer(tick: Tick) -> None:
    """The mouse works the panel, so it does not steer."""
    for _, (controls,) in tick.world.each(Controls, without=[Autopilot]):
        controls.x, controls.y = tick.input.axis("left", "right"), tick.input.axis("up", "down")
