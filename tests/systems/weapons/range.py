"""A firing range: the game's weapons and combat, a ship that holds still, and dummies."""

from functools import cache

from components.combat import Health, Hurt, Side
from components.enemies import Enemy
from components.run_definition import RunDefinition
from components.screens import Refused
from components.ship import Controls, Ship, SlotKeys, Steering
from components.stats import Stats
from components.weapons import Arsenal, Fired, SetWeaponMode, Weapon, WeaponDef
from content import weapons
from ecs import Collider, Position, Prefab, Velocity, detect_collisions, expire, move
from hitstop.controls import bind_controls
from hitstop.game import load_content, new_run
from systems.combat.areas import land_strikes
from systems.combat.damage import apply_damage
from systems.combat.hits import land_bullets
from systems.weapons.slots import set_weapon_mode
from tests.rig import Rig

SYSTEMS = (
    *weapons.SYSTEMS["actions"],
    *weapons.SYSTEMS["weapons"],
    *(detect_collisions, move, *weapons.SYSTEMS["motion"]),
    *(land_bullets, land_strikes, expire, *weapons.SYSTEMS["hits"]),
    *(apply_damage, *weapons.SYSTEMS["menus"]),
)


@cache
def _game():
    return new_run(load_content(), RunDefinition()).world


def kinds():
    """Those that can be offered."""
    return [kind for kind in _game().catalog(WeaponDef) if kind.weight]


def kind(name):
    return _game().catalog(WeaponDef)[f"weapon.{name}"]


def prefab(name):
    return _game().catalog(Prefab)[name]


class Range(Rig):
    def __init__(self, **stats):
        super().__init__(
            *SYSTEMS,
            resources=[Arsenal(slots=4), SlotKeys(), Steering(pointer_reach=1)],
            hears=[Fired, Hurt, Refused],
        )
        self.scene.on_command(SetWeaponMode, set_weapon_mode)
        bind_controls(self.app)
        self.ship = self.world.spawn(Ship(), Controls(), Stats(**stats), Position(), Velocity())

    def mount(self, weapon, level=1, parent=None, **fields):
        mounted = Weapon(kind(weapon) if isinstance(weapon, str) else weapon, level, **fields)
        self.world.spawn(mounted, parent=parent or self.ship)
        return mounted

    def dummy(self, x, y=0, *extra, hull=1e6, radius=10):
        body = Collider(radius, layer=Side.ENEMY)
        return self.world.spawn(Enemy(xp=0), Position(x, y), body, Health(hull, hull), *extra)

    def hits(self, target):
        """The damage of each hit that it has taken."""
        return [lost for hurt in self.heard[Hurt] for lost in hurt.hull[hurt.target == target]]
