"""Which weapons the ship carries."""

from components.ship import Ship
from components.weapons import Equip, Weapon, WeaponDef
from ecs import Clock, Tick, system


@system(clock=Clock.SIM)
def equip_weapons(tick: Tick) -> None:
    """Mount a new weapon, or raise the level of one that is mounted."""
    world = tick.world
    for equip in tick.read(Equip):
        kind = world.catalog(WeaponDef)[equip.weapon.name]  # it may have been reloaded since
        for ship, _ in world.each(Ship):
            mounted = (world.try_get(child, Weapon) for child in world.children(ship))
            if same := next((w for w in mounted if w and w.kind is kind), None):
                same.level = min(same.level + 1, len(kind.levels))
            else:
                world.spawn(Weapon(kind), parent=ship)
