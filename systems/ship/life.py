"""The ship's launch and its end."""

from components.combat import Health, Invulnerable
from components.rewards import RewardScreen
from components.run import DeathScreen, Run
from components.ship import Ship
from components.tuning import Launch
from components.weapons import Weapon
from ecs import Clock, Position, Scene, Tick, TimeEffect, system


def launch(scene: Scene) -> None:
    """Put the ship in a new scene, with its first weapons."""
    world, start = scene.world, scene.world.resource(Launch)
    scene.time.scale = start.time_scale
    ship = start.ship.spawn(world, Invulnerable(start.invulnerable_for))
    for weapon in start.weapons:
        world.spawn(Weapon(weapon), parent=ship)


@system(clock=Clock.SIM)
def end_run(tick: Tick) -> None:
    """A ship with no hull gives way to the death screen, which freezes the world."""
    world = tick.world
    for ship, (_, health, position) in world.each(Ship, Health, Position):
        if health.hull <= 0:
            world.resource(Run).outcome = "dead"
            world.spawn(DeathScreen(position.x, position.y), TimeEffect(factor=0, label="death"))
            world.despawn_batch([ship, *world.gather(RewardScreen).entities])
