import pytest

from components.actions import Boost, Reinforce, Repair
from components.combat import Armour, Health, Shield
from components.ship import Ship
from components.stats import Stats
from components.weapons import Equip, Weapon, WeaponDef
from systems.effects.upgrades import boost_stats, reinforce_ship, repair_ship
from systems.weapons.slots import equip_weapons
from tests.rig import Rig


def ship_after(*events, charge=20, weapons=()):
    rig = Rig(equip_weapons, boost_stats, reinforce_ship, repair_ship)
    shield = Shield(charge, regen_delay=4, regen_rate=6, dent_share=0.5, fill_time=2, maximum=50)
    ship = rig.world.spawn(Ship(), Stats(), Health(40, maximum=100), shield, Armour())
    for weapon in weapons:
        rig.world.catalog(WeaponDef).add(weapon)
    for event in events:
        rig.scene.send(event)
    rig.frames()
    return rig.world, ship


def test_boosts_add_up():
    world, ship = ship_after(Boost(stat="damage", amount=0.25), Boost(stat="damage", amount=0.25))
    assert world.get(ship, Stats) == Stats(damage=1.5)


@pytest.mark.parametrize(("charge", "after"), [(20, 35), (0, 0)])
def test_reinforcing_adds_what_it_says_but_mends_no_broken_shield(charge, after):
    world, ship = ship_after(Reinforce(hull=25, shield=15, armour=2), charge=charge)
    assert world.get(ship, Health) == Health(65, maximum=125)
    assert (world.get(ship, Shield).charge, world.get(ship, Shield).maximum) == (after, 65)
    assert world.get(ship, Armour).amount == 2


@pytest.mark.parametrize(("amount", "hull"), [(50, 90), (500, 100)])
def test_repair_stops_at_the_maximum(amount, hull):
    world, ship = ship_after(Repair(hull=amount))
    assert world.get(ship, Health).hull == hull


def test_equipping_mounts_a_weapon_and_then_levels_it(run):
    pulse, seeker = (run.world.catalog(WeaponDef)[f"weapon.{n}"] for n in ("pulse", "seeker"))
    world, ship = ship_after(Equip(pulse), Equip(seeker), Equip(pulse), weapons=[pulse, seeker])
    mounted = [world.get(child, Weapon) for child in world.children(ship)]
    assert mounted == [Weapon(pulse, level=2), Weapon(seeker, level=1)]
