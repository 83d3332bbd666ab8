"""Which weapons the ship carries, and which of them the pilot fires by hand."""

from copy import copy

from components.cards import Show
from components.screens import Refused, RunPhase
from components.ship import Ship, SlotKeys, Steering
from components.weapons import Arsenal, Equip, SetWeaponMode, Stowed, Weapon
from ecs import Clock, Phase, Tick, World, system
from systems.screens import phase_of
from systems.weapons.offers import mounted, plan_equip, slots

SLOT_ACTIONS = ("pick_1", "pick_2", "pick_3", "pick_4")


@system(clock=Clock.SIM)
def equip_weapons(tick: Tick) -> None:
    """Mount a weapon, raise its level, or merge it into the slot of its first part."""
    world = tick.world
    for equip in tick.read(Equip):
        if (fitting := plan_equip(world, equip)) is None:
            continue
        kind, level, bonus, replaces = fitting
        if replaces:
            weapon = world.get(replaces[0], Weapon)
            weapon.kind, weapon.level, weapon.bonus, weapon.volleys_left = kind, level, bonus, 0
            world.despawn_batch(replaces[1:])
            _mount_stowed(world)
        else:
            for ship, _ in world.each(Ship):
                world.spawn(Weapon(kind, bonus=bonus), parent=ship)


def fit_slots(world: World) -> None:
    """Stow the newest weapons that have no slot, or mount stowed ones where there is room."""
    for entity, weapon in list(slots(world).items())[world.resource(Arsenal).slots :]:
        world.add(entity, Stowed(copy(weapon)))
        world.remove(entity, Weapon)
    _mount_stowed(world)


def _mount_stowed(world: World) -> None:
    room = max(world.resource(Arsenal).slots - len(slots(world)), 0)
    for entity, (stowed,) in sorted(world.each(Stowed))[:room]:
        world.add(entity, copy(stowed.weapon))
        world.remove(entity, Stowed)


def set_weapon_mode(tick: Tick, order: SetWeaponMode) -> None:
    weapons, phase = mounted(tick.world), phase_of(tick.world)
    if phase is not RunPhase.PLAYING:
        tick.send(Refused(order, f"weapon modes are set in play, not in {phase.name.lower()}"))
    elif not isinstance(order.slot, int) or not 0 <= order.slot < len(weapons):
        tick.send(Refused(order, f"there is no weapon in slot {order.slot!r}"))
    else:
        weapons[order.slot].manual = bool(order.manual)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def toggle_weapon_modes(tick: Tick) -> None:
    """A slot's key flips it. The switch makes all automatic, or all manual if they already are."""
    picked = [slot for slot, action in enumerate(SLOT_ACTIONS) if tick.input.pressed(action)]
    switched = tick.input.pressed("switch_modes")
    keys, in_play = tick.world.resource(SlotKeys), phase_of(tick.world) is RunPhase.PLAYING
    # A player who taps a card's key to hurry it along goes on for a tap or two.
    if not in_play or any(tick.world.each(Show)) or (picked and keys.wait):
        keys.wait, picked = tick.world.resource(Steering).settle_time, []
    else:
        keys.wait = max(keys.wait - tick.dt, 0.0)
    if not (in_play and (picked or switched)):
        return
    modes = [weapon.manual for weapon in mounted(tick.world)]
    for slot, manual in enumerate(modes):
        if switched or slot in picked:
            tick.scene.command(SetWeaponMode(slot, not (any(modes) if switched else manual)))
