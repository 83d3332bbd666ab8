"""Vents, which erupt under the ship and enemies alike."""

from components.areas import Strike
from components.combat import Side
from components.sectors import Difficulty
from components.terrain_hazards import Vent
from ecs import Clock, Ids, Position, Tick, system
from systems.combat.causes import caused_by
from systems.geometry import distances, ship_position
from systems.limits import TINY


def _erupt(tick: Tick, due: Ids) -> None:
    world, difficulty = tick.world, tick.world.resource(Difficulty)
    if (ship := ship_position(world)) is None:
        return
    vents = due[distances(ship, world.read(due, Position)) <= world.read(due, Vent).reach]
    vent, at = world.read(vents, Vent), world.read(vents, Position)
    for side, damage, cause in (
        (Side.SHIP, vent.damage * difficulty.enemy_damage, "feature.vent"),
        (Side.ENEMY, vent.enemy_damage * difficulty.enemy_hull, ""),  # it is no weapon
    ):
        eruptions = Strike.columns(
            radius=vent.radius, damage=damage, harms=side, delay=vent.warning, color=vent.color
        )
        world.spawn_batch(
            len(vents), Position.columns(x=at.x, y=at.y), eruptions, caused_by(world, cause)
        )


@system(clock=Clock.SIM, then=_erupt)
def erupt_vents(vent: Vent, _: Position, dt: float) -> bool:
    phase = vent.phase + dt / max(vent.period, TINY)
    vent.phase = phase % 1
    return phase >= 1
