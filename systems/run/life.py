"""The ship's launch and its end."""

from components.combat import Health, Invulnerable
from components.rewards import RewardScreen
from components.run import DeathScreen, Launch, Run
from components.screens import RunPhase
from components.ship import Ship
from components.weapons import Weapon
from ecs import Clock, Position, Scene, Tick, system
from systems.screens import open_screen


def launch(scene: Scene) -> None:
    """Put the ship in a new scene, with its first weapons."""
    world, start = scene.world, scene.world.resource(Launch)
    ship = start.ship.body.spawn(world, Invulnerable(start.invulnerable_for))
    for weapon in start.ship.weapons:
        world.spawn(Weapon(weapon), parent=ship)


@system(clock=Clock.SIM)
def end_run(tick: Tick) -> None:
    """A ship with no hull gives way to the death screen, which freezes the world."""
    world = tick.world
    for ship, (_, health, position) in world.each(Ship, Health, Position):
        if health.hull <= 0:
            world.resource(Run).outcome = "dead"
            open_screen(world, RunPhase.DEAD, "death", DeathScreen(position.x, position.y))
            world.despawn_batch([ship, *world.gather(RewardScreen).entities])
